"""The things that features count: tokens, written words and runs of white space."""

from __future__ import annotations

import functools
from collections.abc import Callable
from functools import cached_property
from typing import Generic, ParamSpec, TypeVar, cast

import numpy as np

from lingprof._annotations import COLUMNS, Annotations, in_words
from lingprof._arrays import Array, Ints, Mask, frozen
from lingprof._errors import LingprofError
from lingprof._language import Language
from lingprof._strings import Strings
from lingprof._written import count_letters, fold, is_hyphenated, is_punctuation

_T = TypeVar("_T")
_P = ParamSpec("_P")


def undeclared(annotation: str) -> LingprofError:
    return LingprofError(
        f"A feature reads {in_words(annotation)} without saying so. "
        f"Add needs=[{annotation!r}] to its declaration."
    )


class Rows:
    """Things that lie in a batch's text, in order, as columns."""

    def __init__(self, token: Ints, document: Ints, start: Ints, end: Ints) -> None:
        #: The row, among the batch's tokens, of the first token of each.
        self.token = frozen(token)
        #: The number, within the batch, of the document that each lies in.
        self.document = frozen(document)
        #: Character offsets in `Batch.text`.
        self.start = frozen(start)
        self.end = frozen(end)

    def __len__(self) -> int:
        return len(self.token)

    @property
    def every(self) -> Mask:
        """The mask that selects them all."""
        return np.ones(len(self), bool)


def cached(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Decorate a helper that several features call, so that it runs once for each batch.

    Its first argument is the batch's tokens, words or nodes, which keep the result.
    """

    @functools.wraps(function)
    def wrapper(*arguments: _P.args, **keywords: _P.kwargs) -> _T:
        memory = vars(arguments[0]).setdefault("_cached", {})
        key = (function, *arguments[1:], *keywords.items())
        if key not in memory:
            result = function(*arguments, **keywords)
            memory[key] = frozen(result) if isinstance(result, np.ndarray) else result
        return cast("_T", memory[key])

    return wrapper


class _Annotated(Generic[_T]):
    """A column that only some backends give. Its absence is an error, never zeros."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, tokens: Tokens, owner: type) -> _T:
        column = getattr(tokens.annotations, self._name)
        if column is None:
            raise undeclared(COLUMNS[self._name])
        column = frozen(column) if isinstance(column, np.ndarray) else column
        vars(tokens)[self._name] = column
        return cast("_T", column)


class Tokens(Rows):
    """The parser's tokens: punctuation and clitics included, white space not."""

    lemma = _Annotated[Strings]()
    pos = _Annotated[Strings]()
    tag = _Annotated[Strings]()
    morph = _Annotated[Strings]()
    head = _Annotated[Ints]()
    relation = _Annotated[Strings]()
    entity = _Annotated[Strings]()
    entity_start = _Annotated[Mask]()
    tree = _Annotated[Array]()

    def __init__(self, annotations: Annotations, document: Ints, start: Ints, end: Ints) -> None:
        super().__init__(np.arange(len(start)), document, start, end)
        self.annotations = annotations
        self.form = annotations.form
        self._features: dict[str, Strings] = {}

    def feature(self, name: str) -> Strings:
        """The value of one morphological feature, such as Tense, or "" where it has none."""
        if name not in self._features:
            key = f"|{name}="
            values = self.morph.convert(lambda m: f"|{m}".partition(key)[2].partition("|")[0])
            self._features[name] = values
        return self._features[name]

    @cached_property
    def base_relation(self) -> Strings:
        """The relation without its subtype: acl for acl:relcl."""
        return self.relation.convert(lambda relation: relation.partition(":")[0])

    @cached_property
    def is_root(self) -> Mask:
        return frozen(np.equal(self.head, self.token))

    def has_dependent(self, mask: Mask) -> Mask:
        """The heads of the tokens that the mask selects."""
        return self.dependents(mask) > 0

    def dependents(self, mask: Mask) -> Ints:
        """For each token, how many of its dependents the mask selects."""
        return np.bincount(self.head[mask & ~self.is_root], minlength=len(self))

    @property
    def lower(self) -> Strings:
        return self.form.lower

    @cached_property
    def is_punct(self) -> Mask:
        """Tokens made of Unicode punctuation characters, whatever their tag."""
        return frozen(self.form.map(is_punctuation, bool))


class Words(Rows):
    """Written words. With the option `punctuations`, punctuation tokens stand among them."""

    def __init__(
        self, form: Strings, token: Ints, start: Ints, tokens: Tokens, language: Language
    ) -> None:
        super().__init__(token, tokens.document[token], start, start + form.map(len, np.intp))
        self.form = form
        self._tokens = tokens
        self.language = language

    @property
    def lower(self) -> Strings:
        return self.form.lower

    @cached_property
    def is_punct(self) -> Mask:
        return frozen(self.form.map(is_punctuation, bool))

    @cached_property
    def folded(self) -> Strings:
        """The form as `lingprof.fold` spells it."""
        return self.lower.convert(fold)

    @cached_property
    def follows(self) -> Mask:
        """The words that stand right after the previous one, with no mark or break between."""
        opens = self._tokens.annotations.paragraph_start
        assert opens is not None
        result = ~opens[self.token]
        result[1:] &= self.start[1:] - self.end[:-1] <= 1
        result[1:] &= self.document[1:] == self.document[:-1]
        result[:1] = False
        return frozen(result)

    @cached_property
    def letters(self) -> Ints:
        """The number of letters and digits in each word."""
        return frozen(self.form.map(count_letters, np.intp))

    @cached_property
    def syllables(self) -> Ints:
        """At least 1 for a word, and 0 for punctuation."""
        count = self.language.syllables
        if count is None:
            raise undeclared("syllables")
        return frozen(self.lower.map(lambda w: 0 if is_punctuation(w) else count(w) or 1, np.intp))

    @cached_property
    def is_stop(self) -> Mask:
        """Stop words, and contractions made of them."""
        if self.language.stop_words is None:
            raise undeclared("stop_words")
        stops, expand = self.language.stop_words(), self.language.expand

        def test(word: str) -> bool:
            if word in stops or word.isalnum() or expand is None:
                return word in stops
            return all(part in stops for part in expand(word))

        return frozen(self.lower.map(test, bool))

    @cached_property
    def lemma(self) -> Strings:
        """The lemma of the first piece. A hyphenated compound is its own, in lower case."""
        # A token that holds several words, such as "and/or", has no lemma for any one of them.
        tokens = self._tokens
        shared = np.bincount(self.token, minlength=len(tokens))[self.token] > 1
        own = np.flatnonzero(shared | self.form.map(is_hyphenated, bool))
        lemma = tokens.lemma[self.token]
        return lemma.put(own, self.lower[own]) if len(own) else lemma

    @cached_property
    def pos(self) -> Strings:
        """The part of speech of the first piece."""
        return self._tokens.pos[self.token]

    def without_stop_words(self) -> Words:
        return self._take(self.form, self.token, self.start, ~self.is_stop)

    def with_punctuation(self) -> Words:
        marks = np.flatnonzero(self._tokens.is_punct)
        form = Strings.of([*self.form, *self._tokens.form[marks]])
        token = np.concatenate([self.token, marks])
        start = np.concatenate([self.start, self._tokens.start[marks]])
        return self._take(form, token, start, np.argsort(start, kind="stable"))

    def _take(self, form: Strings, token: Ints, start: Ints, rows: Array) -> Words:
        return Words(form[rows], token[rows], start[rows], self._tokens, self.language)


class Spaces(Rows):
    """The original's runs of white space other than one plain space.

    Each belongs to the token before it, or to its document's first; -1 where there is neither.
    """

    def __init__(self, form: Strings, token: Ints, document: Ints, tokens: Tokens) -> None:
        position = np.append(tokens.end, 0)[token]
        super().__init__(token, document, position, position)
        self.form = form
