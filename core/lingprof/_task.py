"""Work on annotated batches that gives each unit something other than a row of numbers."""

from collections.abc import Callable, Sequence, Set
from typing import Any

import attrs

from lingprof._batch import Batch
from lingprof._units import Units


@attrs.frozen(eq=False)
class Task:
    """Give one to an Extractor in place of features. Its tables then have a column `result`."""

    name: str
    #: Returns one object for each of the units.
    function: Callable[[Batch, Units], Sequence[Any]]
    #: The annotations that it cannot do without.
    needs: Set[str] = frozenset()
    #: Those that it uses if the backend gives them.
    wants: Set[str] = frozenset()
