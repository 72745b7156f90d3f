from lingprof import Family, Strings, Words

diversity = Family("diversity", "The variety of word forms.", branch="lexico-semantics")


@diversity.distinct(source="Lee and Lee 2023")
def t_uword_no_lem(words: Words) -> Strings:
    """Number of unique word forms, compared in lower case."""
    return words.lower
