import numpy as np

from lingprof import WRITTEN_WORDS, Family, Floats

readformula = Family(
    "readformula",
    "The classic readability formulas for English. None is clipped to a range.",
    branch="surface",
    languages=["en"],
    pin=WRITTEN_WORDS,
)


@readformula.derive(source="Flesch 1948")
def fkre(t_word: Floats, t_sent: Floats, t_syll: Floats) -> Floats:
    """Flesch Reading Ease, from sentence length and syllables per word. Higher is easier."""
    return 206.835 - 1.015 * t_word / t_sent - 84.6 * t_syll / t_word


@readformula.derive(source="Kincaid, Fishburne, Rogers and Chissom 1975")
def fkgl(t_word: Floats, t_sent: Floats, t_syll: Floats) -> Floats:
    """Flesch-Kincaid Grade Level, from sentence length and syllables per word."""
    return 0.39 * t_word / t_sent + 11.8 * t_syll / t_word - 15.59


@readformula.derive(source="Gunning 1952")
def fogi(t_word: Floats, t_sent: Floats, t_syll2: Floats) -> Floats:
    """Gunning Fog Index, the variant in which every word of three or more syllables is hard."""
    return 0.4 * (t_word / t_sent + 100 * t_syll2 / t_word)


@readformula.derive(source="McLaughlin 1969")
def smog(t_sent: Floats, t_syll2: Floats) -> Floats:
    """SMOG grade, the regression form: words of three or more syllables, scaled to 30 sentences."""
    return 1.043 * np.sqrt(30 * t_syll2 / t_sent) + 3.1291


@readformula.derive(source="Coleman and Liau 1975")
def cole(t_word: Floats, t_sent: Floats, t_char: Floats) -> Floats:
    """Coleman-Liau Index, counting letters and digits."""
    return 5.88 * t_char / t_word - 29.6 * t_sent / t_word - 15.8


@readformula.derive(source="Smith and Senter 1967")
def auto(t_word: Floats, t_sent: Floats, t_char: Floats) -> Floats:
    """Automated Readability Index, counting letters and digits, and not rounded up."""
    return 4.71 * t_char / t_word + 0.5 * t_word / t_sent - 21.43
