from lingprof import PARTS_OF_SPEECH, Family, Mask, Spaces, Strings, Tokens

partofspeech = Family(
    "partofspeech",
    "Counts of tokens by universal part of speech, and of white space.",
    branch="syntax",
    source="Lee and Lee 2023",
)
avgpartofspeech = Family(
    "avgpartofspeech",
    "Parts of speech per written word and per sentence.",
    branch="syntax",
    source="Lee and Lee 2023",
)

TAGS = {tag: plural for tag, plural in PARTS_OF_SPEECH.items() if tag != "X"}

for tag, plural in TAGS.items():

    @partofspeech.count(key=f"n_{tag.lower()}", definition=f"Number of {plural} (tag {tag}).")
    def _(tokens: Tokens, tag: str = tag) -> Mask:
        return tokens.pos == tag


@partofspeech.count
def n_space(spaces: Spaces) -> Mask:
    """Number of spaces: the original's runs of white space other than one plain space."""
    return spaces.every


for tag, plural in TAGS.items():

    @partofspeech.distinct(
        key=f"n_u{tag.lower()}", definition=f"Number of unique {plural}, counted by lemma."
    )
    def _(tokens: Tokens, tag: str = tag) -> tuple[Strings, Mask]:
        return tokens.lemma, tokens.pos == tag


@partofspeech.distinct
def n_uspace(spaces: Spaces) -> Strings:
    """Number of unique spaces: different runs of white space, other than one plain space."""
    return spaces.form


for suffix, per, unit in [("pw", "t_word", "word"), ("ps", "t_sent", "sentence")]:
    for tag, plural in (TAGS | {"SPACE": "runs of white space"}).items():
        avgpartofspeech.ratio(
            f"a_{tag.lower()}_{suffix}",
            f"n_{tag.lower()}",
            per,
            definition=f"{plural.capitalize()} per {unit}.",
        )
