"""The discourse branch: named entities."""

from lingprof import Family, hookimpl
from lingprof_discourse.entity import avgentity, entity


@hookimpl
def lingprof_families() -> list[Family]:
    return [entity, avgentity]
