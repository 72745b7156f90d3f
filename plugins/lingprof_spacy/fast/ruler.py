"""The attribute ruler, as tests on columns."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from spacy.language import Language as Nlp
from spacy.strings import get_string_id

from lingprof import Mask, offsets, owners
from lingprof_spacy.columns import distinct
from lingprof_spacy.fast.tokenizer import LEXICAL
from lingprof_spacy.fast.work import Unknown, Work

_WRITABLE = ("TAG", "POS", "MORPH", "LEMMA", "DEP")
_READABLE = {*LEXICAL, *_WRITABLE} - {"MORPH"}


class _Tests:
    """What each step of each pattern asks of one attribute."""

    def __init__(self, conditions: Sequence[Any]) -> None:
        self._count = len(conditions)
        self._tests: list[tuple[int, str, Any]] = []
        for step, condition in enumerate(conditions):
            if condition is None:
                continue
            operators = condition if isinstance(condition, Mapping) else {"IN": [condition]}
            for operator, operand in operators.items():
                if operator in ("IN", "NOT_IN"):
                    self._tests.append((step, operator, set(map(_key, operand))))
                elif operator == "REGEX" and isinstance(operand, str):
                    self._tests.append((step, operator, operand))
                else:
                    raise Unknown
        self._named = {key for _, kind, keys in self._tests if kind != "REGEX" for key in keys}
        regexes = [f"(?:{regex})" for _, kind, regex in self._tests if kind == "REGEX"]
        self._any_regex = re.compile("|".join(regexes)).search if regexes else None
        self._rows: dict[int | None, Mask] = {}

    def passed(self, keys: list[int], work: Work) -> Mask:
        """For each of these values, which steps it satisfies."""
        strings, search = work.vocab.strings, self._any_regex
        # Most values are named by no test, and all of those fare alike.
        special = [
            i
            for i, key in enumerate(keys)
            if key in self._named or (search and search(strings[key]))
        ]
        result = np.empty((len(keys), self._count), bool)
        result[:] = self._row(None, None)
        if special:
            result[special] = [
                self._row(keys[i], strings[keys[i]] if search else None) for i in special
            ]
        return result

    def _row(self, key: int | None, text: str | None) -> Mask:
        if key in self._rows:
            return self._rows[key]
        row = np.ones(self._count, bool)
        for step, operator, operand in self._tests:
            if operator == "REGEX":
                row[step] &= text is not None and re.search(operand, text) is not None
            else:
                row[step] &= (key in operand) == (operator == "IN")
        if key is None or key in self._named:
            self._rows[key] = row
        return row


def _key(value: Any) -> int:
    return int(get_string_id(value) if isinstance(value, str) else value)


class AttributeRuler:
    """All patterns are matched first, and then applied in order, so that later ones win."""

    def __init__(self, name: str, component: Any, nlp: Nlp) -> None:
        rules = [(rule, pattern) for rule in component.patterns for pattern in rule["patterns"]]
        steps = [_named(step) for _, pattern in rules for step in pattern]
        effects = [_named(rule["attrs"]) for rule, _ in rules]
        read = {name for step in steps for name in step}
        written = {name for effect in effects for name in effect}
        self._length = np.array([len(pattern) for _, pattern in rules], np.intp)
        index = np.array([rule["index"] for rule, _ in rules], np.intp)
        inside = (index < self._length) & (index >= -self._length)
        if not (read <= _READABLE and written <= set(_WRITABLE) and inside.all()):
            raise Unknown
        if not all(isinstance(value, str) for effect in effects for value in effect.values()):
            raise Unknown
        self._target = index % self._length
        self._first_step = offsets(self._length)[:-1]
        self._steps = len(steps)
        self._tests = {name: _Tests([step.get(name) for step in steps]) for name in read}
        for effect in effects:
            if "MORPH" in effect:
                effect["MORPH"] = nlp.vocab.strings[nlp.vocab.morphology.add(effect["MORPH"])]
        self._effects = {
            name: (np.array([name in e for e in effects]), [e.get(name, "") for e in effects])
            for name in written
        }

    def __call__(self, work: Work) -> None:
        passed = np.ones((work.edges[-1], self._steps), bool)
        for name, tests in self._tests.items():
            keys, ids = distinct(work[name])
            passed &= tests.passed(keys.tolist(), work).take(ids, axis=0)
        start, pattern = np.divmod(
            np.flatnonzero(passed.take(self._first_step, axis=1)), len(self._length)
        )
        room = work.edges[1:][owners(work.sizes)][start] - start
        kept = self._length[pattern] <= room
        for step in range(1, self._length.max(initial=0)):
            longer = np.flatnonzero(kept & (self._length[pattern] > step))
            kept[longer] = passed[start[longer] + step, self._first_step[pattern[longer]] + step]
        token, pattern = (start + self._target[pattern])[kept], pattern[kept]
        for name, (sets, values) in self._effects.items():
            winner = np.full(len(passed), -1)
            np.maximum.at(winner, token, np.where(sets[pattern], pattern, -1))
            work[name] = np.where(winner >= 0, work.keys_of(values)[winner], work[name])


def _named(attributes: Mapping[Any, Any]) -> dict[str, Any]:
    names = (str(name).upper() for name in attributes)
    return {
        "ORTH" if n == "TEXT" else n: v for n, v in zip(names, attributes.values(), strict=True)
    }
