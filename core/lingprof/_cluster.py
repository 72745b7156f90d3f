"""Runs blocks on a Dask cluster. Dask itself gives a lost worker's blocks to the others."""

from __future__ import annotations

import time
from collections.abc import Sequence
from concurrent.futures import CancelledError
from typing import Any

import distributed

from lingprof._errors import LingprofError, describe
from lingprof._job import Job, Result
from lingprof._parcel import Parcel
from lingprof._runners import Runner

#: How long to wait on a cluster without workers. Dask's own setting of this name overrides it.
_PATIENCE = ("distributed.scheduler.no-workers-timeout", "60s")


class Cluster(Runner):
    def __init__(self, scheduler: Any) -> None:
        if not isinstance(scheduler, str | distributed.Client):
            raise LingprofError(f"scheduler takes an address or a Dask Client; got {scheduler!r}.")
        self._scheduler = scheduler
        self._client: Any = None if isinstance(scheduler, str) else scheduler

    def start(self, job: Job) -> int:
        try:
            if self._client is None:
                self._client = distributed.Client(self._scheduler, set_as_default=False)
            threads = self._await_workers()
            # Workers that join later are checked by their first block.
            outcomes = self._client.run(Parcel.of(job).run, [], on_error="return")
        except (OSError, ValueError) as error:
            raise LingprofError(f"Cannot use the Dask scheduler: {describe(error)}") from error
        for address, outcome in outcomes.items():
            if isinstance(outcome, Exception) and not isinstance(outcome, OSError):
                raise LingprofError(f"Refusing {address}. {describe(outcome)}")
        return 3 * threads

    def submit(self, job: Job, documents: Sequence[Any]) -> Any:
        # Bound in a closure, since Dask would look through a list of texts for its own keys.
        parcel = Parcel.of(job)
        return self._client.submit(lambda: parcel.run(documents), pure=False)

    def result(self, ticket: Any) -> Result:
        try:
            while True:
                try:
                    result: Result = ticket.result(timeout=2)
                    return result
                except TimeoutError:
                    self._await_workers()
        except (distributed.KilledWorker, CancelledError, OSError) as error:
            raise LingprofError(f"The cluster lost a batch: {describe(error)}") from error

    def _await_workers(self) -> int:
        """The cluster's number of threads, as soon as it has any."""
        import dask

        name, default = _PATIENCE
        patience = dask.utils.parse_timedelta(dask.config.get(name, None) or default)
        deadline = time.monotonic() + patience
        while not (threads := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                raise LingprofError("The cluster has no workers. Start some with `dask worker`.")
            time.sleep(0.2)
        return int(threads)

    def abandon(self, tickets: Sequence[Any], urgent: bool) -> None:
        for ticket in tickets:
            ticket.release()

    def close(self) -> None:
        if isinstance(self._scheduler, str) and self._client is not None:
            self._client.close()
            self._client = None
