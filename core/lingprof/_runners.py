"""Where a job's blocks run: in this process, in local workers, or on a Dask cluster."""

from __future__ import annotations

import numbers
import os
import signal
import threading
import time
import warnings
import weakref
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from typing import Any

from lingprof import _process
from lingprof._errors import LingprofError, LingprofWarning
from lingprof._job import Job, Result
from lingprof._parcel import Parcel

_THREAD_LIMITS = ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMBA")
_IDLE_SECONDS = 300


class Runner:
    """Runs each block here, when its result is asked for."""

    def for_job(self, job: Job) -> Runner:
        return self if job.portable else Runner()

    def start(self, job: Job) -> int:
        """Get ready for a run, and say how many blocks may be under way at once."""
        return 1

    def submit(self, job: Job, documents: Sequence[Any]) -> Any:
        return job, documents

    def result(self, ticket: Any) -> Result:
        job: Job = ticket[0]
        return job.run(ticket[1])

    def abandon(self, tickets: Sequence[Any], urgent: bool) -> None:
        """Drop the blocks of a run that has ended early."""

    def close(self) -> None:
        """Release the workers. A later run starts them again."""


class LocalWorkers(Runner):
    """Fresh processes rather than forks, which need no `__main__` guard and inherit no locks."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: Any = None
        self._lock = threading.Lock()

    def start(self, job: Job) -> int:
        from loky import ProcessPoolExecutor

        Parcel.of(job)
        with self._lock:
            if self._pool is None:
                limits = {f"{library}_NUM_THREADS": "1" for library in _THREAD_LIMITS}
                limits |= {"VECLIB_MAXIMUM_THREADS": "1", "POLARS_MAX_THREADS": "1"}
                self._pool = ProcessPoolExecutor(
                    self._count,
                    timeout=_IDLE_SECONDS,
                    initializer=_enter_worker,
                    initargs=(os.getpid(),),
                    env=limits,
                )
                self._stop = weakref.finalize(self, self._pool.shutdown, kill_workers=True)
        return 3 * self._count

    def submit(self, job: Job, documents: Sequence[Any]) -> Any:
        try:
            return self._pool.submit(Parcel.of(job).run, documents)
        except BrokenExecutor as error:
            raise _died() from error

    def result(self, ticket: Any) -> Result:
        try:
            result: Result = ticket.result()
        except (BrokenExecutor, CancelledError) as error:
            raise _died() from error
        return result

    def abandon(self, tickets: Sequence[Any], urgent: bool) -> None:
        # A stream that is merely dropped lets its few blocks finish, and keeps the workers warm.
        if urgent:
            self.close()

    def close(self) -> None:
        with self._lock:
            if self._pool is not None:
                self._pool = None
                self._stop()


def _died() -> LingprofError:
    return LingprofError(
        "A worker process died, perhaps for lack of memory. Try again with fewer workers."
    )


def _enter_worker(parent: int) -> None:
    _process.dedicated = True
    # Ctrl-C reaches every process of the terminal, but only the parent should act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore", LingprofWarning)

    def follow_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=follow_parent, daemon=True).start()


def runner_for(workers: int, scheduler: Any) -> Runner:
    if isinstance(workers, bool) or not isinstance(workers, numbers.Integral) or workers < 1:
        raise LingprofError(f"workers must be a whole number, at least 1; got {workers!r}.")
    if scheduler is None:
        return Runner() if workers == 1 else LocalWorkers(int(workers))
    if workers != 1:
        raise LingprofError("Give workers or a scheduler, not both: a cluster has its own workers.")
    try:
        from lingprof._cluster import Cluster
    except ImportError:
        raise LingprofError(
            'A scheduler needs Dask. Run `pip install "dask[distributed]"`.'
        ) from None
    return Cluster(scheduler)
