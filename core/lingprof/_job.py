"""The work on one batch, from documents to numbers, wherever it runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence, Set
from typing import Any

import attrs
import numpy as np

from lingprof._annotations import in_words
from lingprof._arrays import Floats, Ints
from lingprof._assemble import from_parsed, from_texts
from lingprof._backend import Annotator, Backend
from lingprof._batch import Batch
from lingprof._clean import Text, clean
from lingprof._errors import LingprofError, TextError, describe
from lingprof._foreign import first_foreign
from lingprof._language import ABILITIES
from lingprof._memory import Memory, Parse
from lingprof._patterns import Counting
from lingprof._plan import Plan, Step
from lingprof._request import Request
from lingprof._selection import columns_of, narrow
from lingprof._signature import sign


@attrs.frozen(eq=False)
class Result:
    """The rows for some documents."""

    #: For each row, its document's number among them.
    document: Ints
    #: The columns that place a row inside its document: paragraph, sentence and text; and a task's.
    place: dict[str, list[Any]]
    problem: list[str | None]
    #: One row for each feature, one column for each unit.
    values: Floats
    #: A document that reads like another language, and that language.
    foreign: tuple[int, str] | None = None
    #: For each reported count, the words that it counted, and under None the number of others.
    reports: dict[str, Counter[str | None]] = attrs.field(factory=dict)
    #: What was parsed for them, if that is to be remembered.
    parses: Sequence[Parse] = ()


class Job:
    """A request with its backend opened. Raises for a key that the backend cannot serve."""

    def __init__(self, request: Request, backend: Backend, sample: Sequence[Any]) -> None:
        self.request = request
        self.backend = backend
        self.sample = sample
        self.parsed = bool(sample) or not backend.raw
        #: Whether the documents are plain data. A parser's own objects are too heavy to send.
        self.portable = not (self.parsed and backend.raw)
        settings, catalogue = request.settings, request.catalogue
        self.annotator: Annotator = backend.open(request.setup(sample))
        self._gives = {*self.annotator.gives, *ABILITIES}
        self._gives |= set() if self.parsed else {"layout"}
        self._check_settings()
        if settings.lines == "sentence":
            self._gives.add("sentences")

        choices, obstacles = narrow(request.choices, lambda feature: self._lacking(feature.needs))
        self.columns = columns_of(choices)
        self.left_out = request.left_out | obstacles
        self.plan = Plan(catalogue, self.columns.values())
        self._reported = [step for step in self.plan.steps if step.feature.report]
        needs = set().union(*(feature.needs for feature in self.columns.values()))
        task, patterns = settings.task, None
        if isinstance(task, Counting):
            task, patterns = task.task(request.patterns, catalogue.options, self._lacking)
        if task:
            if reason := self._lacking(task.needs):
                raise LingprofError(f"{task.name} is impossible: {reason}")
            needs |= {*task.needs, *task.wants}
        self._task = task
        # Trees are fitted to the sentences, and must not depend on who else asks for those.
        if settings.level == "sentence" or "dependencies" in needs:
            needs.add("sentences")
        self.needs = frozenset(needs & set(self.annotator.gives))
        self.places = {
            "document": (),
            "paragraph": ("paragraph", "text"),
            "sentence": ("paragraph", "sentence", "text"),
        }[settings.level]
        #: The columns of a Result that are not numbers.
        self.others = (*self.places, "result") if task else self.places
        annotator = {"name": backend.name, **self.annotator.prepare(self.needs)}
        self.signature = sign(request, annotator, self.columns, self.plan, patterns)
        options = {option.name: catalogue.options[option.name] for option in backend.options}
        maker = {"language": request.language.code, "backend": annotator, "options": options}
        self._memory = None
        if settings.remember and not self.parsed:
            # One tagger gives both kinds of tag, and features and patterns want different ones.
            tags = {"pos", "tag"} & self._gives if self.needs & {"pos", "tag"} else set()
            self._memory = Memory(self.needs | tags, maker)

    def _check_settings(self) -> None:
        settings = self.request.settings
        if self.parsed and settings.ignore:
            raise LingprofError("`ignore` needs raw text, but the input is parsed already.")
        if settings.lines != "wrap" and "layout" not in self._gives:
            raise LingprofError(
                f"`lines` needs line breaks, which {self.backend.name} input lacks."
            )
        if settings.level == "sentence" != settings.lines and "sentences" not in self._gives:
            raise LingprofError(f"Sentence level is impossible: {self._lack('sentences')}")

    def _lacking(self, needs: Set[str]) -> str | None:
        lacking = needs - self._gives
        return self._lack(min(lacking)) if lacking else self.request.language_lacks(needs)

    def _lack(self, annotation: str) -> str:
        source = "the input has" if self.parsed else "the model gives"
        return f"{source} no {in_words(annotation)}. {self.annotator.remedy(annotation)}"

    def screen(self, documents: Sequence[Any]) -> list[Any]:
        """The documents, with an error in the place of anything that is none."""
        fits = self.backend.accepts if self.parsed else lambda item: isinstance(item, str)
        return [item if fits(item) else _not_a_document(item, self.parsed) for item in documents]

    def remembers(self, documents: Sequence[Any]) -> bool:
        """Whether this process has the parses of all these documents."""
        if self._memory is None or not all(isinstance(item, str) for item in documents):
            return False
        try:
            passages = {passage for text in self._cleaned(documents) for passage in text.passages}
        except TextError:
            return False
        return len(self._memory.find(list(passages))) == len(passages)

    def batch(self, documents: Sequence[Any]) -> Batch:
        return self._annotate(self.screen(documents))[0]

    def _cleaned(self, documents: Sequence[str]) -> list[Text]:
        settings = self.request.settings
        return [clean(document, settings.lines, settings.ignore) for document in documents]

    def _annotate(self, documents: Sequence[Any]) -> tuple[Batch, list[Parse]]:
        lines, language = self.request.settings.lines, self.request.language
        for document in documents:
            if isinstance(document, TextError):
                raise document
        if self.parsed:
            return from_parsed(self.annotator.annotate(documents, self.needs), language, lines), []
        texts = self._cleaned(documents)
        passages = [passage for text in texts for passage in text.passages]
        parses: list[Parse] = []
        if self._memory is None:
            found = self.annotator.annotate(passages, self.needs)
        else:
            found, parses = self._memory.annotate(passages, self.annotator)
        return from_texts(found, texts, language, lines), parses

    def run(self, documents: Sequence[Any]) -> Result:
        """The rows for screened documents. One that fails gets nulls and costs no other."""
        try:
            return self._compute(documents)
        except Exception as error:
            if isinstance(error, LingprofError) and not isinstance(error, TextError):
                raise
            problem = describe(error)
        if len(documents) <= 1:
            place: dict[str, list[Any]] = {name: [None] for name in self.others}
            nulls = np.full((len(self.columns), 1), np.nan)
            return Result(np.zeros(1, np.intp), place, [problem], nulls)
        half = len(documents) // 2
        return _join(self.run(documents[:half]), self.run(documents[half:]), half)

    def _compute(self, documents: Sequence[Any]) -> Result:
        batch, parses = self._annotate(documents)
        if "vectors" in self.needs:
            batch.vectors = self.annotator.vectors  # type: ignore[attr-defined]
        units = batch.units(self.request.settings.level)
        values = self.plan.run(batch, units)
        options = self.request.catalogue.options
        if options["round_decimal"] is not None:
            values = values.round(options["round_decimal"])
        if options["fill_null"] is not None:
            values[np.isnan(values)] = options["fill_null"]
        place: dict[str, list[Any]] = {}
        for name in self.places[:-1]:
            parts = getattr(batch, f"{name}s")
            first = parts.document.searchsorted(units.document)
            place[name] = (parts.of(units) - first + 1).tolist()
        if self.places:
            place["text"] = list(units.text)
        if task := self._task:
            batch.given = frozenset(
                need for need in self._gives if need.split(":")[0] in self.needs
            )
            place["result"] = list(task.function(batch, units))
        reports = {step.feature.report: _counted(step, batch) for step in self._reported}
        problems: list[str | None] = [None] * len(units)
        return Result(
            units.document, place, problems, values, first_foreign(batch), reports, parses
        )


def _counted(step: Step, batch: Batch) -> Counter[str | None]:
    rows, mask, _ = step.selection(batch, batch.documents)
    counts: Counter[str | None] = Counter(rows.lower[mask])  # type: ignore[attr-defined]
    counts[None] = len(rows) - counts.total()
    return counts


def _not_a_document(document: object, parsed: bool) -> TextError:
    if isinstance(document, TextError):
        return document
    if document is None or str(document) in ("nan", "<NA>"):
        return TextError("The text is missing.")
    wanted = "a parsed document like the first" if parsed else "text"
    return TextError(f"Expected {wanted}, not {type(document).__name__}.")


def _join(first: Result, second: Result, shift: int) -> Result:
    foreign = second.foreign and (second.foreign[0] + shift, second.foreign[1])
    return Result(
        np.concatenate([first.document, second.document + shift]),
        {name: column + second.place[name] for name, column in first.place.items()},
        first.problem + second.problem,
        np.concatenate([first.values, second.values], axis=1),
        first.foreign or foreign,
        {
            name: first.reports.get(name, Counter()) + second.reports.get(name, Counter())
            for name in first.reports | second.reports
        },
        [*first.parses, *second.parses],
    )
