"""Lu's (2010) definitions applied to phrase trees: the reference for the dependency counts."""

import re

FINITE = {"MD", "VBZ", "VBP", "VBD"}
SENTENCES = {"S", "SINV", "SQ"}
# Collins's head table for a verb phrase, in order of priority.
VP_HEADS = ["TO", "VBD", "VBN", "MD", "VBZ", "VB", "VBG", "VBP", "VP"]


class Node:
    def __init__(self, parent):
        self.label, self.word, self.parent, self.children = "", None, parent, []

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def below(self):
        return list(self.walk())[1:]

    def ancestors(self):
        return [self.parent, *self.parent.ancestors()] if self.parent else []

    def sisters(self):
        """Those to the left, and those to the right."""
        index = self.parent.children.index(self)
        return self.parent.children[:index], self.parent.children[index + 1 :]

    def has(self, *labels):
        return any(child.label in labels for child in self.children)

    def next_label(self):
        return next((sister.label for sister in self.sisters()[1]), None)


def read(text):
    node = top = Node(None)
    for item in re.findall(r"\(\s*[^\s()]*|\)|[^\s()]+", text):
        if item.startswith("("):
            node = Node(node)
            node.label = re.sub(r"(?<=\w)[-=].*", "", item[1:].strip())
            node.parent.children.append(node)
        elif item == ")":
            node = node.parent
        else:
            node.word = item
    return top.children


def head_tag(phrase):
    return next((label for label in VP_HEADS if phrase.has(label)), None)


def verb_phrases(node):
    return [child for child in node.children if child.label == "VP"]


def is_finite(phrase):
    coordinated = phrase.has("CC") and any(
        head_tag(part) in FINITE for part in verb_phrases(phrase)
    )
    return head_tag(phrase) in FINITE or coordinated


def is_clause(node):
    if node.label not in SENTENCES:
        return False
    first = node.children[0]
    imperative = node.parent.label == "ROOT" and first.label == "VP" and head_tag(first) == "VB"
    inverted = node.label != "S" and node.has(*FINITE)
    return imperative or inverted or any(map(is_finite, verb_phrases(node)))


def is_fragment(node):
    return node.label == "FRAG" and node.parent.label == "ROOT"


def is_t_unit(node):
    kinds = {*SENTENCES, "SBARQ"}
    if node.label not in kinds:
        return False
    follows_one = any(sister.label in kinds for sister in node.sisters()[0])
    embedded = any(above.label in ("SBAR", "VP") for above in node.ancestors())
    return node.parent.label == "ROOT" or (follows_one and not embedded)


def is_dependent_clause(node):
    return node.label == "SBAR" and any(map(is_clause, node.children))


def is_complex_nominal(node):
    if node.label == "NP":
        return node.parent.label != "NP" and any(
            n.label in ("JJ", "POS", "PP", "S", "VBG")
            or (
                n.label == "NP"
                and n.next_label() != "CC"
                and "NP" in [s.label for s in n.sisters()[1]]
            )
            for n in node.below()
        )
    if node.label == "SBAR":
        first = node.children[0]
        opener = first.label in ("WHNP", "S") or (first.word or "").lower() in ("that", "for")
        return opener and (node.next_label() == "VP" or node.parent.label == "VP")
    verbal = node.label == "S" and any(head_tag(v) in ("VBG", "TO") for v in verb_phrases(node))
    return verbal and node.next_label() == "VP"


def counts(trees):
    nodes = [node for tree in trees for node in tree.below()]
    fragments = list(filter(is_fragment, nodes))
    t_units = list(filter(is_t_unit, nodes))
    return {
        "C": sum(map(is_clause, nodes))
        + sum(not any(map(is_clause, f.below())) for f in fragments),
        "T": len(t_units) + sum(not any(map(is_t_unit, f.below())) for f in fragments),
        "DC": sum(map(is_dependent_clause, nodes)),
        "CT": sum(any(map(is_dependent_clause, unit.below())) for unit in t_units),
        "VP": sum(
            (n.label == "VP" and n.parent.label in SENTENCES)
            or (n.label in FINITE and n.parent.label == "SQ" and not n.parent.has("VP"))
            for n in nodes
        ),
        "CP": sum(n.label in ("ADJP", "ADVP", "NP", "VP") and n.has("CC") for n in nodes),
        "CN": sum(map(is_complex_nominal, nodes)),
    }
