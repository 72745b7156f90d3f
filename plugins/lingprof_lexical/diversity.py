"""Measures of vocabulary that depend little on the length of the text."""

import zlib
from typing import NamedTuple

import numpy as np

from lingprof import Family, Floats, Ints, Option, Strings, Units, Words, cached, changes, jit

diversity = Family(
    "diversity",
    "The variety of word forms, compared in lower case. N is the number of words, and V that of "
    "different forms. A text shorter than a window gets null.",
    options=[
        Option("mattr_window", 50, "The words in a window of MATTR.", minimum=1),
        Option("msttr_segment", 50, "The words in a segment of MSTTR.", minimum=1),
        Option("hdd_draws", 42, "The words in a sample of HD-D.", minimum=1, maximum=10_000),
        Option("mtld_threshold", 0.72, "The ratio that ends a factor.", minimum=0.01, maximum=0.99),
    ],
    branch="lexico-semantics",
)


class Spectrum(NamedTuple):
    """Each row says that `types` forms occur so many `times` in a `unit` of `size` words."""

    unit: Ints
    times: Ints
    types: Ints
    size: Ints
    units: int

    def total(self, values: Floats | Ints) -> Floats:
        """The sum of a value over each unit's forms."""
        return np.bincount(self.unit, values * self.types, self.units).astype(float)


@cached
def spectrum(words: Words, units: Units) -> Spectrum:
    span = len(words.lower.values) + len(words) + 1
    pairs, counts = np.unique(units.of(words) * span + words.lower.ids, return_counts=True)
    # In order of count, so that sums do not depend on how the batch numbers its strings.
    rows, types = np.unique(pairs // span * span + counts, return_counts=True)
    unit, count = np.divmod(rows[rows < len(units) * span], span)
    return Spectrum(unit, count, types[: len(unit)], units.count(words)[unit], len(units))


class Repeats(NamedTuple):
    """For each word: its place in its unit, where it last stood (or -1), and the unit size."""

    place: Ints
    previous: Ints
    size: Ints


@cached
def repeats(words: Words, units: Units) -> Repeats:
    order = words.lower.ids.argsort(kind="stable")
    previous = np.full(len(words), -1)
    previous[order] = np.where(changes(words.lower.ids[order]), -1, np.roll(order, 1))
    unit = units.of(words)
    start = np.append(units.bounds(words)[0], 0)[unit]
    size = np.append(units.count(words), 0)[unit]
    return Repeats(np.arange(len(words)) - start, np.maximum(previous - start, -1), size)


@diversity.distinct(source="Lee and Lee 2023")
def t_uword_no_lem(words: Words) -> Strings:
    """Number of unique word forms, compared in lower case."""
    return words.lower


@jit
def _words_per_factor(ids: Ints, starts: Ints, stops: Ints, kinds: int, threshold: float) -> Floats:
    result = np.zeros(len(starts))
    seen_in, factor = np.full(kinds, -1), 0
    for unit in range(len(starts)):
        size = stops[unit] - starts[unit]
        for backward in range(2):
            factor += 1
            factors, length, types = 0.0, 0, 0
            for i in range(size):
                word = ids[stops[unit] - 1 - i if backward else starts[unit] + i]
                length += 1
                types += seen_in[word] != factor
                seen_in[word] = factor
                if types / length <= threshold:
                    factors, length, types, factor = factors + 1, 0, 0, factor + 1
            if length:
                factors += (1 - types / length) / (1 - threshold)
            result[unit] += size / factors / 2
    return result


@diversity.measure(source="McCarthy and Jarvis 2010")
def mtld(units: Units, words: Words, mtld_threshold: float) -> Floats:
    """MTLD: words per factor, averaged over both directions. A factor ends when its type-token
    ratio is at or below the threshold, and has no least length. Null without a repeat."""
    forms = words.lower
    return _words_per_factor(forms.ids, *units.bounds(words), len(forms.values), mtld_threshold)


@diversity.measure(source="McCarthy and Jarvis 2007")
def hdd(units: Units, words: Words, hdd_draws: int) -> Floats:
    """HD-D, scaled to 1: the expected type-token ratio of a sample drawn without replacement."""
    found = spectrum(words, units)
    unseen = np.ones(len(found.unit))
    for drawn in range(hdd_draws):
        unseen *= np.maximum(1 - found.times / np.maximum(found.size - drawn, 1), 0)
    return np.where(units.count(words) >= hdd_draws, found.total(1 - unseen) / hdd_draws, np.nan)


@diversity.measure(source="Covington and McFall 2010")
def mattr(units: Units, words: Words, mattr_window: int) -> Floats:
    """MATTR: the mean type-token ratio of a window that moves one word at a time."""
    place, previous, size = repeats(words, units)
    # A word is a new type in each window that holds it but not its previous occurrence.
    windows = np.minimum(place, size - mattr_window) - np.maximum(previous, place - mattr_window)
    count = (units.count(words) - mattr_window + 1).clip(min=0)
    result: Floats = units.sum(words, windows.clip(min=0)) / (count * mattr_window)
    return result


@diversity.measure(source="Johnson 1944")
def msttr(units: Units, words: Words, msttr_segment: int) -> Floats:
    """MSTTR: the mean type-token ratio of all the full segments."""
    place, previous, size = repeats(words, units)
    new = previous < place - place % msttr_segment
    return units.mean(words, new, place < size - size % msttr_segment)


@diversity.derive(source="Maas 1972", inputs=["t_word", "t_uword_no_lem"])
def maas(n: Floats, v: Floats) -> Floats:
    """Maas's a², with natural logarithms. Lower is richer."""
    return np.log(n / v) / np.square(np.log(n))


@diversity.derive(source="Herdan 1960")
def herdan(bilog_ttr_no_lem: Floats) -> Floats:
    """Herdan's C: log V / log N, which LFTK calls the bilogarithmic ratio."""
    return bilog_ttr_no_lem


@diversity.derive(source="Brunet 1978", inputs=["t_word", "t_uword_no_lem"])
def brunet(n: Floats, v: Floats) -> Floats:
    """Brunet's W, the variant with the exponent 0.165. Lower is richer."""
    return np.where(n > 0, n ** (v**-0.165), np.nan)


@diversity.measure(source="Yule 1944")
def yule_k(units: Units, words: Words) -> Floats:
    """Yule's K: 10,000 (Σ count² - N) / N². Lower is richer."""
    found = spectrum(words, units)
    return found.total(1e4 * found.times * (found.times - 1)) / _words(found) ** 2


@diversity.measure(source="Simpson 1949")
def simpson(units: Units, words: Words) -> Floats:
    """Simpson's D: the chance that two words drawn without replacement are the same."""
    found = spectrum(words, units)
    return found.total(found.times * (found.times - 1)) / (_words(found) * (_words(found) - 1))


def _words(found: Spectrum) -> Floats:
    return found.total(found.times)


@diversity.measure(source="Shannon 1948")
def entropy(units: Units, words: Words) -> Floats:
    """Entropy of the word forms, in bits."""
    found = spectrum(words, units)
    return found.total(found.times * np.log2(found.size / found.times)) / _words(found)


@diversity.measure(source="Tweedie and Baayen 1998")
def n_hapax(units: Units, words: Words) -> Floats:
    """Number of hapaxes: forms that occur once."""
    found = spectrum(words, units)
    return found.total(found.times == 1)


diversity.ratio(
    "a_hapax_pw",
    "n_hapax",
    "t_word",
    definition="Hapaxes per word.",
    source="Tweedie and Baayen 1998",
)


@diversity.derive(source="Honoré 1979")
def honore(t_word: Floats, t_uword_no_lem: Floats, n_hapax: Floats) -> Floats:
    """Honoré's R, with the natural logarithm. Null if every form is a hapax."""
    result: Floats = 100 * np.log(t_word) / (1 - n_hapax / t_uword_no_lem)
    return result


@diversity.measure(source="Sichel 1975")
def sichel(units: Units, words: Words) -> Floats:
    """Sichel's S: the fraction of forms that occur twice."""
    found = spectrum(words, units)
    return found.total(found.times == 2) / found.total(np.ones(len(found.times)))


@diversity.measure(source="Juola 1998")
def compressibility(units: Units, words: Words) -> Floats:
    """Compressibility: the bytes of the lower-cased words, with single spaces, divided by their
    bytes after DEFLATE at level 6. It does rise with length."""
    forms = list(words.lower)
    texts = (" ".join(forms[a:b]).encode() for a, b in zip(*units.bounds(words), strict=True))
    return np.array([len(t) / len(zlib.compress(t, 6, -15)) if t else np.nan for t in texts])
