"""Distributions of the universal morphological features."""

from lingprof import Family, Mask, Tokens
from lingprof_syntax.trees import BRUNATO

verbmorphology = Family(
    "verbmorphology",
    "Tense, mood, form, person and number, among the verbs or auxiliaries marked for each.",
    branch="syntax",
    source=BRUNATO,
)
morphology = Family(
    "morphology",
    "The other universal features, among the tokens marked for each. A token with two values, as "
    "in PronType=Int,Rel, counts for both.",
    branch="syntax",
    source="de Marneffe, Manning, Nivre and Zeman 2021",
)

VERBAL = {
    "tense": ("Tense", "Fut Imp Past Pqp Pres"),
    "mood": ("Mood", "Cnd Imp Ind Sub"),
    "form": ("VerbForm", "Conv Fin Ger Inf Part Vnoun"),
}
AGREEMENTS = [(number, person) for number in ("Plur", "Sing") for person in "123"]
OTHERS = {
    "Animacy": "Anim Inan",
    "Aspect": "Imp Perf Prog",
    "Case": "Abl Acc Dat Gen Ins Loc Nom",
    "Definite": "Def Ind",
    "Degree": "Abs Cmp Pos Sup",
    "Gender": "Com Fem Masc Neut",
    "Number": "Plur Sing",
    "NumType": "Card Ord",
    "Person": "1 2 3",
    "PronType": "Art Dem Ind Int Neg Prs Rel Tot",
}
#: Features that are marked on one side only, so that their share among the marked would be 100.
MARKS = ["Abbr=Yes", "Foreign=Yes", "Polarity=Neg", "Poss=Yes", "Reflex=Yes", "Voice=Pass"]


def marked(tokens: Tokens, feature: str, value: str) -> Mask:
    return tokens.feature(feature).map(lambda values: value in values.split(","), bool)


for stem, tag, plural in [("verbs", "VERB", "verbs"), ("aux", "AUX", "auxiliaries")]:
    for name, (feature, values) in VERBAL.items():
        for value in values.split():

            @verbmorphology.share(
                key=f"{stem}_{name}_dist_{value}",
                definition=f"Percentage of {plural} with {feature}={value}, "
                f"of those with a {name}.",
            )
            def _(
                tokens: Tokens, tag: str = tag, feature: str = feature, value: str = value
            ) -> tuple[Mask, Mask]:
                among = (tokens.pos == tag) & (tokens.feature(feature) != "")
                return marked(tokens, feature, value), among

    for number, person in AGREEMENTS:

        @verbmorphology.share(
            key=f"{stem}_num_pers_dist_{number}+{person}",
            definition=f"Percentage of {plural} with Number={number} and Person={person}, of those "
            "with both features.",
        )
        def _(
            tokens: Tokens, tag: str = tag, number: str = number, person: str = person
        ) -> tuple[Mask, Mask]:
            numbers, persons = tokens.feature("Number"), tokens.feature("Person")
            among = (tokens.pos == tag) & (numbers != "") & (persons != "")
            return (numbers == number) & (persons == person), among


for feature, values in OTHERS.items():
    for value in values.split():

        @morphology.share(
            key=f"morph_dist_{feature}_{value}",
            definition=f"Percentage of tokens with {feature}={value}, of those with that feature.",
        )
        def _(tokens: Tokens, feature: str = feature, value: str = value) -> tuple[Mask, Mask]:
            return marked(tokens, feature, value), tokens.feature(feature) != ""


for mark in MARKS:

    @morphology.share(
        key=f"morph_dist_{mark.replace('=', '_')}",
        definition=f"Percentage of all tokens that are marked {mark}.",
    )
    def _(tokens: Tokens, mark: str = mark) -> Mask:
        return marked(tokens, *mark.split("="))
