"""The inventories that backends convert to and families count in."""

#: The universal parts of speech, with the plural that definitions use.
PARTS_OF_SPEECH = {
    "ADJ": "adjectives",
    "ADP": "adpositions",
    "ADV": "adverbs",
    "AUX": "auxiliaries",
    "CCONJ": "coordinating conjunctions",
    "DET": "determiners",
    "INTJ": "interjections",
    "NOUN": "nouns",
    "NUM": "numerals",
    "PART": "particles",
    "PRON": "pronouns",
    "PROPN": "proper nouns",
    "PUNCT": "punctuation tokens",
    "SCONJ": "subordinating conjunctions",
    "SYM": "symbols",
    "VERB": "verbs",
    "X": "tokens of no other class",
}

#: The entity types of OntoNotes 5, with what each covers.
ENTITY_TYPES = {
    "PERSON": "people",
    "NORP": "nationalities and religious or political groups",
    "FAC": "buildings, roads and other facilities",
    "ORG": "organisations",
    "GPE": "countries, states and cities",
    "LOC": "locations, with countries and cities only if the model has no type for those",
    "PRODUCT": "products",
    "EVENT": "events",
    "WORK_OF_ART": "works of art",
    "LAW": "laws",
    "LANGUAGE": "languages",
    "DATE": "dates and periods",
    "TIME": "times within a day",
    "PERCENT": "percentages",
    "MONEY": "sums of money",
    "QUANTITY": "measurements",
    "ORDINAL": "ordinal numbers",
    "CARDINAL": "other numbers",
}

_OTHER_NAMES = {
    **dict.fromkeys(("PER", "PERS", "PRS", "PERSNAME", "PS"), "PERSON"),
    **dict.fromkeys(("ORGANIZATION", "ORGANISATION", "ORGNAME", "OG"), "ORG"),
    **dict.fromkeys(("LOCATION", "LC"), "LOC"),
    **dict.fromkeys(("PROD",), "PRODUCT"),
    **dict.fromkeys(("EVT", "EVN"), "EVENT"),
    **dict.fromkeys(("FACILITY",), "FAC"),
}


def entity_type(label: str) -> str:
    """Our name for another scheme's entity label, or the label itself if none corresponds."""
    name = _OTHER_NAMES.get(label.upper(), label.upper())
    return name if name in ENTITY_TYPES else label
