"""The inventories that backends convert to and families count in."""

from collections.abc import Iterable, Set

from lingprof._arrays import Mask, changes
from lingprof._strings import Strings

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


def entities_of(labels: Strings) -> tuple[Strings, Mask]:
    """The columns `entity` and `entity_start`, from labels such as B-PER, I-PER and O."""
    kind = labels.convert(lambda label: entity_type(label[2:]))
    return kind, (labels.matches("[BSU]-.*") | changes(kind.ids)) & (kind != "")


def likely_entity_types(labels: Set[str], language: str) -> set[str]:
    """The types that an unknown model can give, judged by the labels that it has given."""
    if labels <= ENTITY_TYPES.keys() and (language == "en" or labels - {"ORG", "LOC"}):
        return set(ENTITY_TYPES)
    types, common = set(map(entity_type, labels)), {"PERSON", "ORG", "LOC"}
    return types | common if types <= {*common, "MISC"} else types


#: The 37 relations of Universal Dependencies, version 2.
RELATIONS = tuple(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
    discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj
    obl orphan parataxis punct reparandum root vocative xcomp""".split()
)


def is_universal(relations: Iterable[str]) -> bool:
    return all(relation.lower().partition(":")[0] in RELATIONS for relation in relations)
