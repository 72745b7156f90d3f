import lingprof
from lingprof import testing


def test_the_family_keeps_the_rules():
    testing.check_family("finnish_vowels", language="fi")


def test_counts_by_hand():
    extractor = lingprof.Extractor("t_syll,t_stopword,long_vowel_words", language="fi")
    row = extractor.extract_one("Koira juoksee ja haukkuu.")  # koi-ra juok-see ja hauk-kuu
    assert (row["t_syll"], row["t_stopword"], row["long_vowel_words"]) == (7, 1, 50)
