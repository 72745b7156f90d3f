"""From the names that a user gives to the columns of the table."""

import fnmatch
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

import attrs

from lingprof._catalogue import Catalogue
from lingprof._errors import LingprofError, listed, unknown
from lingprof._feature import Feature

#: The groups that are defined as whatever the settings can give.
OPEN_GROUPS = ("standard", "all")
_ENTITY_TYPE = re.compile(r" of type \w+")


@attrs.frozen
class Choice:
    """One column that a name asks for."""

    column: str
    feature: Feature
    #: The family, branch, glob or preset that brought it, or None if its key was given.
    group: str | None


def choose(catalogue: Catalogue, names: Sequence[str]) -> list[Choice]:
    """The columns that these names stand for, in order, before any is found impossible."""
    if not names:
        raise LingprofError("No features were selected. Name a key, family, branch or preset.")
    groups = catalogue.groups()
    presets = catalogue.registry.presets

    def expand(name: str, within: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        if name in presets and name not in within:
            members = presets[name].members
            if isinstance(members, Mapping):
                yield from members.items()
            else:
                for member in members:
                    yield from expand(member, (*within, name))
            return
        if name in catalogue.owners:
            keys = [name]
        elif name in OPEN_GROUPS:
            keys = [f.key for f in catalogue.usable() if name == "all" or _standard(f, catalogue)]
        else:
            keys = groups.get(name) or fnmatch.filter(catalogue.owners, name)
        if name in catalogue.registry.patterns:
            raise LingprofError(
                f"{name} is a family of patterns. Give it to --patterns, or to a PatternVectorizer."
            )
        if not keys:
            for family in (
                f for p in catalogue.registry.plugins for f in p.families if f.name == name
            ):
                needed = listed(option.name for option in family.options if not option.default)
                raise LingprofError(f"The family {name} has no features until you set {needed}.")
            valid = [*OPEN_GROUPS, *presets, *groups, *catalogue.owners]
            raise unknown("feature", name, valid, "`lingprof features` lists them.")
        yield from zip(keys, keys, strict=True)

    return [
        Choice(column, catalogue[key], None if name in catalogue.owners else name)
        for name in names
        for column, key in expand(name, ())
    ]


def _standard(feature: Feature, catalogue: Catalogue) -> bool:
    plain = feature.standard and not feature.restricted and "vectors" not in feature.needs
    return plain and catalogue.owners[feature.key].built_in


def narrow(
    choices: Sequence[Choice], obstacle: Callable[[Feature], str | None]
) -> tuple[list[Choice], dict[Choice, str]]:
    """The choices that can be computed, and the obstacle to each of the others.

    A key that was asked for by name is refused instead, and so is a group with nothing left.
    """
    obstacles = {choice: reason for choice in choices if (reason := obstacle(choice.feature))}
    kept = [choice for choice in choices if choice not in obstacles]
    served = {choice.group for choice in kept}
    for choice, reason in obstacles.items():
        if choice.group is None:
            raise LingprofError(f"{choice.column} cannot be computed: {reason}")
        if choice.group not in served:
            raise LingprofError(f"Nothing in {choice.group} can be computed: {reason}")
    return kept, obstacles


def columns_of(choices: Sequence[Choice]) -> dict[str, Feature]:
    columns: dict[str, Feature] = {}
    for choice in choices:
        other = columns.setdefault(choice.column, choice.feature)
        if other is not choice.feature:
            raise LingprofError(
                f"The column {choice.column} would hold both {other.key} and "
                f"{choice.feature.key}. Extract them separately."
            )
    return columns


def summarize(left_out: Mapping[str, str]) -> list[str]:
    """One line for each reason that features were left out."""
    reasons: dict[str, list[str]] = {}
    for column, reason in left_out.items():
        reasons.setdefault(_ENTITY_TYPE.sub(" of these types", reason), []).append(column)
    return [f"Left out {listed(keys, most=3)}: {reason}" for reason, keys in reasons.items()]
