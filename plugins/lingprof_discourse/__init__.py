"""The discourse branch: named entities, cohesion, and how a text addresses its reader."""

from lingprof import Family, hookimpl
from lingprof_discourse.cohesion import cohesion, entitygrid
from lingprof_discourse.connectives import connectives
from lingprof_discourse.entity import avgentity, entity
from lingprof_discourse.manner import manner


@hookimpl
def lingprof_families() -> list[Family]:
    return [entity, avgentity, cohesion, entitygrid, connectives, manner]
