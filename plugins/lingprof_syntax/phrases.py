import numpy as np

from lingprof import Family, Floats, Mask, Nodes, Units, cached, climb

phrasetree = Family(
    "phrasetree",
    "Measures of phrase trees, whose top node is ROOT. Punctuation is part of the tree.",
    branch="syntax",
)

PENN = {
    "NP": "noun phrases",
    "VP": "verb phrases",
    "PP": "prepositional phrases",
    "ADJP": "adjective phrases",
    "ADVP": "adverb phrases",
    "SBAR": "subordinate clauses",
}
FENG = "Feng, Jansche, Huenerfauth and Elhadad 2010"


@phrasetree.measure(source=FENG)
def tree_height(units: Units, sentences: Units, nodes: Nodes) -> Floats:
    """Height of the phrase tree: the most edges from ROOT to a tag, averaged over sentences."""
    return units.mean(sentences, sentences.max(nodes, nodes.depth))


@phrasetree.count(source=FENG)
def n_phrase(nodes: Nodes) -> Mask:
    """Number of phrases: the nodes other than ROOT and the tags."""
    return (nodes.children > 0) & (nodes.depth > 0)


phrasetree.ratio(
    "a_phrase_ps", "n_phrase", "t_sent", definition="Phrases per sentence.", source=FENG
)

for label, plural in PENN.items():
    key = f"phrase_{label.lower()}"

    @phrasetree.count(
        key=f"n_{key}", definition=f"Number of {plural} ({label}).", languages=["en"], source=FENG
    )
    def _(nodes: Nodes, label: str = label) -> Mask:
        return nodes.label == label

    definition = f"{plural.capitalize()} ({label}) per sentence."
    phrasetree.ratio(f"a_{key}_ps", f"n_{key}", "t_sent", definition=definition, source=FENG)

    @phrasetree.measure(
        key=f"len_{key}",
        definition=f"Mean length of {plural} ({label}), in tokens.",
        languages=["en"],
        source=FENG,
    )
    def _(units: Units, nodes: Nodes, label: str = label) -> Floats:
        return units.mean(nodes, nodes.size, nodes.label == label)


@cached
def yngve(nodes: Nodes) -> Floats:
    waiting, _ = climb(nodes.parent, nodes.children[nodes.parent] - 1 - nodes.rank)
    return np.where(nodes.children == 0, waiting, np.nan)


@phrasetree.measure(source="Yngve 1960")
def yngve_mean(units: Units, nodes: Nodes) -> Floats:
    """Mean Yngve depth of tokens: the number of right sisters on the path to ROOT."""
    return units.mean(nodes, yngve(nodes))


@phrasetree.measure(source="Yngve 1960")
def yngve_max(units: Units, sentences: Units, nodes: Nodes) -> Floats:
    """Greatest Yngve depth of each sentence, averaged over sentences."""
    return units.mean(sentences, sentences.max(nodes, yngve(nodes)))


@phrasetree.measure(languages=["en"], source="Frazier 1985; Roark, Mitchell and Hollingshead 2007")
def frazier_mean(units: Units, nodes: Nodes) -> Floats:
    """Mean Frazier depth of tokens: 1 for each phrase that a token opens, or 1.5 for a clause
    (a label that starts with S). ROOT and tags score nothing."""
    score = n_phrase(nodes) * np.where(nodes.label.matches("S.*"), 1.5, 1)
    return np.divide(units.sum(nodes, score), units.count(nodes, nodes.children == 0))
