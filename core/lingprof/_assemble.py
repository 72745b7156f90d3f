"""Turns a backend's columns into a Batch, so that the rules for values hold for every backend."""

from collections.abc import Sequence
from itertools import chain

import attrs
import numpy as np

from lingprof._annotations import Annotations
from lingprof._arrays import Ints, Mask, changes, offsets, owners
from lingprof._batch import Batch
from lingprof._clean import Lines, Text, ends_paragraph, ends_passage, normalize
from lingprof._language import Language
from lingprof._rows import Spaces, Tokens, Words
from lingprof._sentences import settle_sentences
from lingprof._strings import Strings
from lingprof._written import find_words


def from_texts(
    found: Annotations, texts: Sequence[Text], language: Language, lines: Lines
) -> Batch:
    """The batch of cleaned texts, from the annotations of all their passages."""
    passage = owners(found.sizes)
    first = changes(passage)
    opens = np.fromiter(chain.from_iterable(text.opens_paragraph for text in texts), bool)
    edges = offsets(found.sizes)[offsets(np.array([len(text.passages) for text in texts], np.intp))]
    found = attrs.evolve(
        found,
        sizes=edges[1:] - edges[:-1],
        space_after=_spaced_before(first, found.space_after),
        paragraph_start=first & opens[passage],
        sentence_start=_sentence_starts(found, first, lines),
    )
    text, tokens, words = _lay_out(found, language)

    runs = list(chain.from_iterable(text.spaces for text in texts))
    document = owners(np.array([len(text.spaces) for text in texts], np.intp))
    position = np.append(tokens.start, 0)[edges[document]] + [offset for offset, _ in runs]
    token = _within(tokens.start.searchsorted(position) - 1, document, edges)
    spaces = Spaces(Strings.of(run for _, run in runs), token, document, tokens)
    return Batch(text, tokens, words, spaces, language)


def from_parsed(found: Annotations, language: Language, lines: Lines) -> Batch:
    """The batch of documents that came parsed, whose tokens may be white space or unclean."""
    cleaned = {
        name: column.convert(normalize)
        for name in ("form", "surface", "lemma")
        if (column := getattr(found, name)) is not None
    }
    found = attrs.evolve(found, **cleaned)
    document = owners(found.sizes)
    blank = found.form.map(lambda form: not form.strip(), bool)
    rows = np.flatnonzero(blank)
    before = offsets(~blank)
    # A run of white space starts with the plain space that its previous token may own.
    owned = found.space_after[rows - 1] & ~changes(document)[rows]
    runs = Strings.of(
        " " * n + run for n, run in zip(owned.tolist(), found.form[rows], strict=True)
    )
    if len(rows):
        found = _without(found, blank, before)

    edges = offsets(found.sizes)
    first = changes(owners(found.sizes))

    def after(mask: Mask) -> Mask:
        result = np.append(first, False)
        result[before[rows[mask]]] = True
        return result[:-1]

    paragraph_start = after(runs.map(lambda run: ends_paragraph(run, lines), bool))
    if found.paragraph_start is not None:
        paragraph_start |= found.paragraph_start
    passage_start = paragraph_start | after(runs.map(lambda run: ends_passage(run, lines), bool))
    found = attrs.evolve(
        found,
        space_after=_spaced_before(passage_start | after(runs != ""), found.space_after),
        paragraph_start=paragraph_start,
        sentence_start=_sentence_starts(found, passage_start, lines),
    )
    text, tokens, words = _lay_out(found, language)

    layout = runs.map(lambda run: run.isspace() and run != " ", bool)
    rows = rows[layout]
    token = _within(before[rows] - 1, document[rows], edges)
    return Batch(text, tokens, words, Spaces(runs[layout], token, document[rows], tokens), language)


def _without(found: Annotations, blank: Mask, before: Ints) -> Annotations:
    """Drop blank tokens, handing on what they began and what hung from them."""
    kept = np.flatnonzero(~blank)
    edges = before[offsets(found.sizes)]

    def inherited(marks: Mask | None) -> Mask | None:
        return None if marks is None else np.diff(marks.cumsum()[kept], prepend=0) > 0

    head = found.head
    if head is not None:
        own = np.arange(len(head))
        for _ in range(len(head).bit_length()):
            head = np.where(blank[head], head[head], head)
        head = before[np.where(blank[head], own, head)[kept]]
    entity_start = inherited(found.entity_start)
    if entity_start is not None and found.entity is not None:
        entity_start &= found.entity[kept] != ""
    return found.take(
        kept,
        sizes=edges[1:] - edges[:-1],
        head=head,
        sentence_start=inherited(found.sentence_start),
        entity_start=entity_start,
    )


def _spaced_before(starts: Mask, space_after: Mask) -> Mask:
    result: Mask = space_after | np.append(starts, True)[1:]
    return result


def _sentence_starts(found: Annotations, passage_start: Mask, lines: Lines) -> Mask | None:
    if lines == "sentence":
        return passage_start
    return None if found.sentence_start is None else found.sentence_start | passage_start


def _within(token: Ints, document: Ints, edges: Ints) -> Ints:
    first, last = edges[document], edges[document + 1] - 1
    return np.where(last < first, -1, np.minimum(np.maximum(token, first), last))


def _lay_out(found: Annotations, language: Language) -> tuple[str, Tokens, Words]:
    """Write the tokens out as text, find its words, and fit the sentences to them."""
    written = found.form if found.surface is None else found.surface
    length = written.map(len, np.intp)
    start = offsets(length + found.space_after)[:-1]
    end = start + length
    if found.surface is not None:
        # All the pieces of a multi-word token have its span.
        piece = np.maximum.accumulate(np.where(length > 0, np.arange(len(length)), 0))
        start, end = start[piece], end[piece]
    spellings = [*written.values, *(value + " " for value in written.values)]
    spelled = written.ids + len(written.values) * found.space_after
    text = "".join(np.array(spellings, object)[spelled].tolist())

    if language.spaced:
        chunks = Strings.of(text.split(" "))
        form, word_start = find_words(chunks, offsets(chunks.map(len, np.intp) + 1)[:-1], language)
    else:
        form, word_start = find_words(written, start, language)
    first = end.searchsorted(word_start, "right")
    if found.sentence_start is not None:
        last = start.searchsorted(word_start + form.map(len, np.intp)) - 1
        found = settle_sentences(found, first, last)
    tokens = Tokens(found, owners(found.sizes), start, end)
    return text, tokens, Words(form, first, word_start, tokens, language)
