"""Makes a backend's sentences obey the rules: each holds a word, splits none, and is one tree."""

import attrs
import numpy as np

from lingprof._annotations import Annotations
from lingprof._arrays import Ints, Mask, changes, offsets, ranges
from lingprof._written import is_punctuation


def settle_sentences(found: Annotations, first: Ints, last: Ints) -> Annotations:
    """Join what is no sentence to its neighbour, given each word's first and last token."""
    assert found.sentence_start is not None and found.paragraph_start is not None
    starts = found.sentence_start.copy()
    starts[ranges(first + 1, last - first)] = False

    rows = starts.nonzero()[0]
    words_before = first.searchsorted(np.append(rows, len(starts)))
    worded = words_before[1:] > words_before[:-1]
    opens = found.paragraph_start[rows]
    # Marks that open a paragraph join its first sentence; other marks join the one before.
    follows_words = words_before[:-1] > np.maximum.accumulate(words_before[:-1] * opens)
    starts[rows[~(opens | (worded & follows_words))]] = False

    found = attrs.evolve(found, sentence_start=starts)
    return found if found.head is None else _one_tree_each(found, starts, first)


def _one_tree_each(found: Annotations, starts: Mask, first: Ints) -> Annotations:
    assert found.head is not None and found.relation is not None
    own = np.arange(len(starts))
    sentence = offsets(starts)[1:] - 1
    head = np.where(sentence[found.head] == sentence, found.head, own)
    roots = (head == own).nonzero()[0]
    if len(roots) == starts.sum() and (found.relation[roots] == "root").all():
        return attrs.evolve(found, head=head)

    # The first root that is a word keeps the sentence; the others hang from it.
    ranked = roots[np.lexsort((~np.isin(roots, first), sentence[roots]))]
    main = ranked[changes(sentence[ranked])]
    head[roots] = main[sentence[roots]]
    marks = found.form[roots].map(is_punctuation, bool)
    labels = np.where(head[roots] == roots, "root", np.where(marks, "punct", "parataxis"))
    return attrs.evolve(found, head=head, relation=found.relation.put(roots, labels.tolist()))
