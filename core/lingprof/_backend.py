"""The interface between the core and whatever annotates text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, Protocol, TypeAlias

import attrs

from lingprof._annotations import Annotations
from lingprof._language import Language
from lingprof._options import Option

#: Cuts a file's lines into documents, each after the columns that the file gives it, such as `id`.
#: The string names the file in messages.
Reader: TypeAlias = Callable[[Iterable[str], str], Iterator[tuple[Mapping[str, Any], Any]]]


@attrs.frozen
class Setup:
    """What a backend is opened for."""

    language: Language
    model: str | None
    options: Mapping[str, Any]
    #: The first documents of the run if they come parsed, and nothing if they are raw text.
    sample: Sequence[Any] = ()
    #: The annotations that the selection would like. `gives` need not look into any others.
    wanted: Set[str] = frozenset()
    #: Whether the process serves this run alone, so that nobody else relies on what it imports.
    dedicated: bool = False


class Annotator(Protocol):
    """A backend, opened for one language and model.

    One that gives `vectors` also has a method `vectors(forms)`, which returns a row for each form.
    """

    @property
    def gives(self) -> Set[str]:
        """The annotations that it can give."""

    def remedy(self, annotation: str) -> str:
        """How a user can get an annotation that it does not give."""

    def prepare(self, needs: Set[str]) -> Mapping[str, Any]:
        """Load what these annotations take, and return the backend's part of the signature."""

    def annotate(self, documents: Sequence[Any], needs: Set[str]) -> Annotations:
        """Annotate cleaned passages of text, or convert parsed documents.

        Raise TextError if one of them cannot be done: the core finds out which.
        """


@attrs.frozen(eq=False)
class Backend:
    """A source of annotations. Give all but the first three fields by keyword."""

    name: str
    description: str
    open: Callable[[Setup], Annotator]
    #: Whether it annotates raw text.
    raw: bool = True
    #: Whether an object is one of its parsed documents.
    accepts: Callable[[object], bool] = lambda _: False
    #: A reader for each file suffix that selects this backend.
    readers: Mapping[str, Reader] = attrs.field(factory=dict)
    options: Sequence[Option] = ()
    #: Whether it annotates raw text when the user names no backend.
    default: bool = False
    #: The work to cite for it.
    source: str = ""
