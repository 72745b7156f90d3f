from lingprof import WRITTEN_WORDS, Family, Mask, Words

register = Family(
    "register",
    "Marks of formal and of dated English.",
    branch="lexico-semantics",
    source="Biber 1988",
    languages=["en"],
    pin=WRITTEN_WORDS,
)

DATED = """thou thee thy thine ye hath doth dost hast shall shalt upon whom whence thence hither
    thither whither hitherto lest ere nay aye whilst amongst wherein whereby thereof therein
    thus nor""".split()


@register.share
def p_nominalization(words: Words) -> Mask:
    """Percentage of words that end in -tion, -sion, -ment, -ness, -ity, -ance or -ence, or their
    plurals, after three or more letters."""
    return words.lower.matches(r".{3,}((tion|sion|ment|ance|ence)s?|ness(es)?|it(y|ies))")


@register.share(source="lingprof's own list")
def p_dated(words: Words) -> Mask:
    """Percentage of words that are dated or formal function words, such as thee, upon and whom."""
    return words.lower.isin(DATED)
