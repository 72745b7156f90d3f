from lingprof import WRITTEN_WORDS, Family, Mask, Tokens
from lingprof_syntax import clauses

tunits = Family(
    "tunits",
    "Clauses, T-units and their ratios, found in dependency trees.",
    branch="syntax",
    source="Lu 2010",
    pin=WRITTEN_WORDS,
)

NEEDS = ["dependencies", "pos", "morphology"]


@tunits.count(needs=NEEDS)
def n_verb_phrase(tokens: Tokens) -> Mask:
    """Number of verb phrases, finite or not. Coordinated verbs that share a subject are one."""
    return clauses.is_verb_phrase(tokens)


@tunits.count(needs=NEEDS)
def n_clause(tokens: Tokens) -> Mask:
    """Number of clauses: finite verbs with their subjects, commands, and sentence fragments."""
    return clauses.is_clause(tokens)


@tunits.count(needs=NEEDS)
def n_tunit(tokens: Tokens) -> Mask:
    """Number of T-units: main clauses, each with all that depends on it, and fragments."""
    return clauses.is_t_unit(tokens)


@tunits.count(needs=NEEDS)
def n_dependent_clause(tokens: Tokens) -> Mask:
    """Number of dependent clauses: finite adverbial, relative and nominal ones."""
    return clauses.is_dependent_clause(tokens)


@tunits.count(needs=NEEDS)
def n_complex_tunit(tokens: Tokens) -> Mask:
    """Number of complex T-units: those that hold a dependent clause."""
    return clauses.is_complex_t_unit(tokens)


@tunits.count(needs=NEEDS)
def n_coordinate_phrase(tokens: Tokens) -> Mask:
    """Number of coordinate phrases: adjective, adverb, noun or verb phrases with a conjunction."""
    return clauses.is_coordinate_phrase(tokens)


@tunits.count(needs=NEEDS)
def n_complex_nominal(tokens: Tokens) -> Mask:
    """Number of complex nominals: nouns with an adjective, possessor, prepositional phrase, clause
    or apposition; nominal clauses; and gerunds and infinitives as subjects."""
    return clauses.is_complex_nominal(tokens)


#: Lu's name for each count, its key, and one such unit.
UNITS = {
    "W": ("t_word", "word"),
    "S": ("t_sent", "sentence"),
    "VP": ("n_verb_phrase", "verb phrase"),
    "C": ("n_clause", "clause"),
    "T": ("n_tunit", "T-unit"),
    "DC": ("n_dependent_clause", "dependent clause"),
    "CT": ("n_complex_tunit", "complex T-unit"),
    "CP": ("n_coordinate_phrase", "coordinate phrase"),
    "CN": ("n_complex_nominal", "complex nominal"),
}
_QUOTIENTS = {"MLS": "W/S", "MLT": "W/T", "MLC": "W/C"}
_QUOTIENTS |= {name: name for name in "C/S VP/T C/T DC/C DC/T T/S CT/T CP/T CP/C CN/T CN/C".split()}
#: Lu's name for each ratio, and its key.
RATIOS = {name: f"lu_{name.lower().replace('/', '_')}" for name in _QUOTIENTS}

for name, quotient in _QUOTIENTS.items():
    (count, unit), (divisor, per) = (UNITS[part] for part in quotient.split("/"))
    definition = f"{unit[0].upper()}{unit[1:]}s per {per} ({name})."
    tunits.ratio(RATIOS[name], count, divisor, definition=definition)
