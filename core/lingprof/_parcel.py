"""A job on its way to another process, which rebuilds it once and checks that it is the same."""

from __future__ import annotations

import functools
import json
import pickle
import threading
import weakref
from collections.abc import Sequence
from typing import Any

import attrs
import cloudpickle

from lingprof._errors import LingprofError, describe, listed
from lingprof._job import Job, Result
from lingprof._request import Request
from lingprof._signature import differences

_parcels: weakref.WeakKeyDictionary[Job, Parcel] = weakref.WeakKeyDictionary()
_lock = threading.Lock()


@attrs.frozen
class Parcel:
    #: Pickled by cloudpickle, which can send a family that a notebook defines.
    content: bytes
    signature: str

    @classmethod
    def of(cls, job: Job) -> Parcel:
        if job not in _parcels:
            try:
                content = cloudpickle.dumps((job.request.settings, job.backend.name, job.sample))
            except (pickle.PicklingError, TypeError) as error:
                raise LingprofError(
                    f"A family cannot be sent to workers: {describe(error)}"
                ) from error
            _parcels[job] = cls(content, json.dumps(job.signature))
        return _parcels[job]

    def run(self, documents: Sequence[Any]) -> Result:
        with _lock:
            job = _unpack(self)
        return job.run(documents)


@functools.lru_cache(maxsize=4)
def _unpack(parcel: Parcel) -> Job:
    try:
        settings, backend, sample = pickle.loads(parcel.content)
        request = Request(settings)
        job = Job(request, request.registry.backend(backend), sample)
    except (LingprofError, ImportError) as error:
        raise LingprofError(f"A worker cannot do this run: {describe(error)}") from error
    if found := differences(json.loads(parcel.signature), job.signature):
        shown = [f"{path} ({there} there, {here} here)" for path, here, there in found]
        raise LingprofError(
            f"A worker's signature differs in {listed(shown, 3)}. "
            f"Install the same versions, packs and models everywhere."
        )
    if list(job.signature["features"]) != list(json.loads(parcel.signature)["features"]):
        raise LingprofError("A worker's signature has the features in another order.")
    return job
