"""Real sentences beside sampled ones, for the grammaticality task."""

import functools
import random
from collections import Counter, defaultdict
from itertools import chain

import polars as pl

import lingprof
from support import corpus


class Trigrams:
    """An interpolated Kneser-Ney model with a discount of 0.75, to sample sentences from."""

    def __init__(self, sentences):
        self.random = random.Random(0)
        self.after = defaultdict(list)
        for sentence in sentences:
            words = ["", "", *sentence.split(), ""]
            for first, second, word in zip(words, words[1:], words[2:], strict=False):
                self.after[first, second].append(word)
        # A shorter history counts the different words that come before it.
        for length in (2, 1):
            for history in [history for history in self.after if len(history) == length]:
                self.after[history[1:]] += dict.fromkeys(self.after[history])
        self.counts = {history: Counter(words) for history, words in self.after.items()}

    def word(self, history):
        if history not in self.counts:
            return self.word(history[1:])
        word = self.random.choice(self.after[history])
        if history and self.random.random() < 0.75 / self.counts[history][word]:
            return self.word(history[1:])
        return word

    def sentence(self):
        words = ["", ""]
        while word := self.word((words[-2], words[-1])):
            words.append(word)
        return " ".join(words[2:])


def paired(real, source):
    """Real sentences, each with a sampled one of the same length."""
    model, seen, sampled = Trigrams(source), set(source), defaultdict(list)
    for _ in range(6 * len(real)):
        if (sentence := model.sentence()) not in seen:
            seen.add(sentence)
            sampled[len(sentence.split())].append(sentence)
    return [(s, sampled[len(s.split())].pop()) for s in real if sampled[len(s.split())]]


@functools.cache
def grammaticality(held_out=2500):
    """Sentences of CLEAR, and as many from a trigram model of other excerpts.

    No excerpt serves both in training and after it, so a topic cannot give a label away.
    """
    excerpts = corpus("clear")["text"].shuffle(seed=0)
    rows = lingprof.extract(excerpts, "t_word", level="sentence", lines="paragraph")
    rows = rows.filter(pl.col("t_word").is_between(8, 40)).unique("text", maintain_order=True)
    a, b, c, d = (
        rows.filter((pl.col("id") % 12).is_between(*limits))["text"].to_list()
        for limits in ((0, 3), (4, 7), (8, 8), (9, 11))
    )
    train = paired(a, b) + paired(b, a)
    random.Random(0).shuffle(train)
    train, later = (list(chain.from_iterable(pairs)) for pairs in (train, paired(c, d)))
    parts = [train, later[:held_out], later[held_out : 2 * held_out]]
    return parts, [[1, 0] * (len(part) // 2) for part in parts]
