import regex

from lingprof import WRITTEN_WORDS, Family, Mask, Tokens, Units, Words

style = Family(
    "style",
    "Paragraphs, punctuation and the look of words.",
    branch="surface",
    source="Stamatatos 2009",
    pin=WRITTEN_WORDS,
)


@style.count
def t_paragraph(paragraphs: Units) -> Mask:
    """Number of paragraphs."""
    return paragraphs.every


style.ratio("a_word_pp", "t_word", "t_paragraph", definition="Words per paragraph.")

MARKS = {
    "comma": ("commas", "[,，、،]"),
    "semicolon": ("semicolons", "[;；؛]"),
    "colon": ("colons", "[:：]"),
    "question": ("question marks", "[?!]*[?？؟][?!]*"),
    "exclamation": ("exclamation marks", "[?!]*[!！][?!]*"),
    "dash": ("dashes", "[–—―]+|--+"),
    "bracket": ("opening brackets", r"[(\[（]"),
}

for name, (plural, pattern) in MARKS.items():

    @style.share(key=f"p_{name}", definition=f"Percentage of tokens that are {plural}.")
    def _(tokens: Tokens, pattern: str = pattern) -> Mask:
        return tokens.form.matches(pattern)


SHAPES = {
    "apostrophe": ("hold an apostrophe, as contractions do", ".*'.*"),
    "hyphenated": ("are hyphenated", ".+[-‐‑].+"),
    "digit": ("hold a digit", r".*\d.*"),
    "capitals": ("are two or more capital letters", r"\p{Lu}{2,}"),
}

for name, (what, pattern) in SHAPES.items():

    @style.share(key=f"p_{name}", definition=f"Percentage of words that {what}.")
    def _(words: Words, pattern: str = pattern) -> Mask:
        return words.form.matches(regex.compile(pattern))
