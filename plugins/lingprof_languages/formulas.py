"""The readability formulas that were fitted to French, Italian, German and Spanish."""

import functools
import unicodedata
from pathlib import Path

import lingprof
from lingprof import WRITTEN_WORDS, Family, Floats, Mask, Option, Words

readfrench = Family(
    "readfrench",
    "Readability formulas for French.",
    options=[Option("cognate_list", None, "Your list of cognates, for uitdenbogerd_list.", Path)],
    languages=["fr"],
    pin=WRITTEN_WORDS,
)
readitalian = Family(
    "readitalian", "Readability formulas for Italian.", languages=["it"], pin=WRITTEN_WORDS
)
readgerman = Family(
    "readgerman", "Readability formulas for German.", languages=["de"], pin=WRITTEN_WORDS
)
readspanish = Family(
    "readspanish", "Readability formulas for Spanish.", languages=["es"], pin=WRITTEN_WORDS
)


@readfrench.derive(source="Kandel and Moles 1958")
def kandel_moles(a_word_ps: Floats, a_syll_pw: Floats) -> Floats:
    """Kandel-Moles reading ease, the variant with the constants 207, 1.015 and 73.6."""
    return 207 - 1.015 * a_word_ps - 73.6 * a_syll_pw


@readfrench.derive(source="Kandel and Moles 1958")
def kandel_moles_209(a_word_ps: Floats, a_syll_pw: Floats) -> Floats:
    """Kandel-Moles reading ease, the variant with the constants 209, 1.15 and 68."""
    return 209 - 1.15 * a_word_ps - 68 * a_syll_pw


@functools.cache
def _frequent_english() -> frozenset[str]:
    import wordfreq

    return frozenset(word for word in wordfreq.top_n_list("en", 10_000, "small") if len(word) > 3)


def _unaccented(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


@readfrench.count(source="Uitdenbogerd 2005", libraries=["wordfreq"])
def n_cognate(words: Words) -> Mask:
    """Number of cognates: words of four or more letters, other than stop words, that are spelt like
    one of the 10,000 most frequent English words, accents aside."""
    return words.folded.convert(_unaccented).isin(_frequent_english()) & ~words.is_stop


@readfrench.derive(source="Uitdenbogerd 2005")
def uitdenbogerd(a_word_ps: Floats, n_cognate: Floats, t_word: Floats) -> Floats:
    """Uitdenbogerd's difficulty for English-speaking learners, with cognates found by spelling."""
    return 10 * a_word_ps - 100 * n_cognate / t_word


@readfrench.generate
def _(family: Family, cognate_list: Path | None) -> None:
    if cognate_list is not None:
        listed = frozenset(map(lingprof.fold, lingprof.read_word_table(cognate_list).words))
        family.count(
            lambda words: words.folded.isin(listed),
            key="n_cognate_list",
            definition="Number of words whose form is in your list of cognates.",
        )
        family.derive(
            uitdenbogerd,
            key="uitdenbogerd_list",
            inputs=["a_word_ps", "n_cognate_list"],
            definition="Uitdenbogerd's difficulty, with the cognates of your list.",
            source="Uitdenbogerd 2005",
        )


@readitalian.derive(source="Lucisano and Piemontese 1988")
def gulpease(t_word: Floats, t_sent: Floats, t_char: Floats) -> Floats:
    """Gulpease index, counting letters and digits. Higher is easier, and it can pass 100."""
    return 89 + (300 * t_sent - 10 * t_char) / t_word


@readitalian.derive(source="Franchina and Vacca 1986")
def flesch_vacca_1972(a_word_ps: Floats, a_syll_pw: Floats) -> Floats:
    """Flesch-Vacca reading ease, the version of 1972."""
    return 206 - 65 * a_syll_pw - a_word_ps


@readitalian.derive(source="Franchina and Vacca 1986")
def flesch_vacca_1986(a_word_ps: Floats, a_syll_pw: Floats) -> Floats:
    """Flesch-Vacca reading ease, the version of 1986."""
    return 217 - 60 * a_syll_pw - 1.3 * a_word_ps


@readgerman.derive(source="Amstad 1978")
def amstad(a_word_ps: Floats, a_syll_pw: Floats) -> Floats:
    """Amstad's reading ease."""
    return 180 - a_word_ps - 58.5 * a_syll_pw


WIENER = "Bamberger and Vanecek 1984"


@readgerman.derive(source=WIENER)
def wiener_1(a_word_ps: Floats, p_syll2: Floats, p_long: Floats, p_monosyll: Floats) -> Floats:
    """First Wiener Sachtextformel, a school grade."""
    return 0.1935 * p_syll2 + 0.1672 * a_word_ps + 0.1297 * p_long - 0.0327 * p_monosyll - 0.875


@readgerman.derive(source=WIENER)
def wiener_2(a_word_ps: Floats, p_syll2: Floats, p_long: Floats) -> Floats:
    """Second Wiener Sachtextformel, without monosyllables."""
    return 0.2007 * p_syll2 + 0.1682 * a_word_ps + 0.1373 * p_long - 2.779


@readgerman.derive(source=WIENER)
def wiener_3(a_word_ps: Floats, p_syll2: Floats) -> Floats:
    """Third Wiener Sachtextformel, from polysyllables and sentence length alone."""
    return 0.2963 * p_syll2 + 0.1905 * a_word_ps - 1.1144


@readgerman.derive(source=WIENER)
def wiener_4(a_word_ps: Floats, p_syll2: Floats) -> Floats:
    """Fourth Wiener Sachtextformel, which gives sentence length more weight."""
    return 0.2744 * p_syll2 + 0.2656 * a_word_ps - 1.693


@readspanish.derive(source="Fernández Huerta 1959")
def fernandez_huerta(a_word_ps: Floats, a_syll_pw: Floats) -> Floats:
    """Fernández-Huerta reading ease, corrected to use words per sentence."""
    return 206.84 - 60 * a_syll_pw - 1.02 * a_word_ps


@readspanish.derive(source="Szigriszt Pazos 1993")
def szigriszt(a_word_ps: Floats, a_syll_pw: Floats) -> Floats:
    """Szigriszt's perspicuity."""
    return 206.835 - 62.3 * a_syll_pw - a_word_ps
