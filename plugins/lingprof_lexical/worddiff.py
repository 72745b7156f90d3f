from lingprof import Family, Floats, Words
from lingprof_lexical.norms import BRYSBAERT, KUPERMAN, SUBTLEX, ratings

worddiff = Family(
    "worddiff",
    "Totals of word difficulty. A word that the table lacks adds nothing.",
    branch="lexico-semantics",
    languages=["en"],
)
avgworddiff = Family(
    "avgworddiff",
    "Word difficulty per word and per sentence. Words that the table lacks stay in the divisor.",
    branch="lexico-semantics",
    source="Lee and Lee 2023",
)


@worddiff.total(resources=[KUPERMAN], source=KUPERMAN.citation)
def t_kup(words: Words) -> Floats:
    """Total Kuperman age of acquisition, summed over the words whose lemma is in the table."""
    return words.lemma.lookup(ratings(KUPERMAN, "Rating.Mean"))


@worddiff.total(resources=[BRYSBAERT], source=BRYSBAERT.citation)
def t_bry(words: Words) -> Floats:
    """Total Brysbaert age of acquisition, averaged over each lemma's meanings and summed over
    the words whose lemma is in the table."""
    return words.lemma.lookup(ratings(BRYSBAERT, "AoAtestbased"))


@worddiff.total(resources=[SUBTLEX], source=SUBTLEX.citation)
def t_subtlex_us_zipf(words: Words) -> Floats:
    """Total SUBTLEX-US Zipf frequency, summed over the words whose lower-cased form is in the
    table."""
    return words.lower.lookup(ratings(SUBTLEX, "Zipf-value"))


MEASURES = {
    "kup": "Kuperman age of acquisition",
    "bry": "Brysbaert age of acquisition",
    "subtlex_us_zipf": "SUBTLEX-US Zipf frequency",
}
DIVISORS = {
    "pw": ("t_word", "per word, dividing by all words, found in the table or not"),
    "ps": ("t_sent", "per sentence"),
}

for stems in (["kup", "bry"], ["subtlex_us_zipf"]):
    for suffix, (divisor, per) in DIVISORS.items():
        for stem in stems:
            definition = f"{MEASURES[stem]} {per}."
            avgworddiff.ratio(f"a_{stem}_{suffix}", f"t_{stem}", divisor, definition=definition)
