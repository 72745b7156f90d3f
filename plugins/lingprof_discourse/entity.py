from lingprof import ENTITY_TYPES, Family, Mask, Tokens

entity = Family(
    "entity",
    "Counts of named entities by type. An entity counts in the unit where it starts.",
    branch="discourse",
    source="Lee and Lee 2023",
)
avgentity = Family(
    "avgentity",
    "Named entities per word and per sentence.",
    branch="discourse",
    source="Lee and Lee 2023",
)

STEMS = {kind: f"n_ent_{kind.lower().removeprefix('work_of_')}" for kind in ENTITY_TYPES}


@entity.count
def t_n_ent(tokens: Tokens) -> Mask:
    """Number of named entities, of any type that the model has."""
    return tokens.entity_start


for kind, covers in ENTITY_TYPES.items():

    @entity.count(
        key=f"t_{STEMS[kind]}",
        definition=f"Number of named entities of type {kind}: {covers}.",
        needs=[f"entities:{kind}"],
    )
    def _(tokens: Tokens, kind: str = kind) -> Mask:
        return tokens.entity_start & (tokens.entity == kind)


for suffix, per, unit in [("pw", "t_word", "word"), ("ps", "t_sent", "sentence")]:
    for stem, which in {"n_ent": "", **{s: f" of type {k}" for k, s in STEMS.items()}}.items():
        definition = f"Named entities{which} per {unit}."
        avgentity.ratio(f"a_{stem}_{suffix}", f"t_{stem}", per, definition=definition)
