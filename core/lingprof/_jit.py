"""Compiles a function with Numba when it is first called, and keeps the result in the cache."""

from __future__ import annotations

import functools
import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from lingprof._console import say
from lingprof._files import cache_folder

_F = TypeVar("_F", bound=Callable[..., Any])


def jit(function: _F) -> _F:
    """Decorate a loop over NumPy arrays. Compiled functions may call each other."""
    return cast("_F", _Lazy(function))


class _Lazy:
    def __init__(self, function: Callable[..., Any]) -> None:
        functools.update_wrapper(self, function)
        self._function = function
        self._called = False

    def __reduce__(self) -> tuple[Any, ...]:
        # Its name leads to this wrapper, so cloudpickle sends the function itself by value.
        return _Lazy, (self._function,)

    @functools.cached_property
    def _compiled(self) -> Any:
        import numba

        # Sums may be reordered, so that they vectorise. NaN and infinity keep their meaning.
        options: Any = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract"}}
        source = Path(inspect.getfile(self._function))
        if not source.is_file():
            return numba.njit(self._function, **options)
        config: Any = numba.config
        with _lock():
            # Numba reads this setting as it decorates, and has no argument for it.
            chosen = config.CACHE_DIR
            config.CACHE_DIR = str(
                Path(chosen or cache_folder() / "compiled", _stamp(source.parent))
            )
            try:
                return numba.njit(self._function, cache=True, **options)
            except RuntimeError:  # No folder can be written.
                return numba.njit(self._function, **options)
            finally:
                config.CACHE_DIR = chosen

    @property
    def _numba_type_(self) -> Any:
        return self._compiled._numba_type_

    def __call__(self, *arguments: Any) -> Any:
        if self._called:
            return self._compiled(*arguments)
        from numba.core import event

        with _lock(), event.install_listener("numba:compile", _announcer()):
            result = self._compiled(*arguments)
        self._called = True
        return result


def _lock() -> Any:
    """Numba's own. One in this module could come back locked from dill, which copies modules."""
    from numba.core.compiler_lock import global_compiler_lock

    return global_compiler_lock


@functools.cache
def _stamp(folder: Path) -> str:
    """Numba watches a function's own file only, but compiles in what it calls from others."""
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:16]


@functools.cache
def _announcer() -> Any:
    from numba.core import event

    class Announcer(event.Listener):
        said = False

        def on_start(self, event: object) -> None:
            if not self.said:
                self.said = True
                say("Compiling for this machine. Later runs will use the result.")

        def on_end(self, event: object) -> None:
            pass

    return Announcer()
