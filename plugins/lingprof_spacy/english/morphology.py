"""Adds the mood, agreement and voice that Universal Dependencies marks and spaCy does not."""

import functools

from lingprof_spacy.english.node import Node

_SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass", "nsubj:outer")
_HELPERS = ("aux", "aux:pass", "cop")
_PRONOUNS = {"i": "Sing 1", "we": "Plur 1", "you": "Sing 2", "u": "Sing 2"}
_PRONOUNS |= dict.fromkeys(("they", "these", "those", "both", "many"), "Plur 3")


def complete_verbs(nodes: list[Node], morphs: list[str]) -> list[str]:
    for i, node in enumerate(nodes):
        if node.tag in ("VBD", "VBP", "VBZ"):
            number, person = _agreement(node).split()
            added = f"Mood=Ind|Number={number}|Person={person}|VerbForm=Fin"
            morphs[i] = _merged(morphs[i], added)
        elif node.tag == "VB" and _is_command(node):
            morphs[i] = "Mood=Imp|VerbForm=Fin"
        elif node.tag == "VBN" and node.pos == "VERB" and _is_passive(node):
            morphs[i] = _merged(morphs[i], "Voice=Pass")
    return morphs


@functools.lru_cache(maxsize=1024)
def _merged(morph: str, added: str) -> str:
    pairs = dict(pair.split("=", 1) for pair in f"{morph}|{added}".split("|") if "=" in pair)
    return "|".join(sorted(map("=".join, pairs.items()), key=str.lower))


def _predicate(verb: Node) -> Node:
    """The word that has the verb's subject, if there is one."""
    node = verb.head if verb.head and verb.label in _HELPERS else verb
    return node.head if node.head and node.label == "conj" and not node.find(*_SUBJECTS) else node


def _agreement(verb: Node) -> str:
    if verb.tag == "VBZ":
        return "Sing 3"
    predicate = _predicate(verb)
    subject = predicate.find(*_SUBJECTS)
    if subject and predicate.label == "acl:relcl" and subject.tag in ("WDT", "WP"):
        subject = predicate.head
    if subject is None:
        return "Sing 1" if verb.tag == "VBP" else "Sing 3"
    plural = subject.tag in ("NNS", "NNPS") or subject.find("conj") or verb.tag == "VBP"
    plural = verb.form == "were" or (plural and verb.form != "was")
    return _PRONOUNS.get(subject.form, "Plur 3" if plural else "Sing 3")


def _is_command(verb: Node) -> bool:
    own = verb.head if verb.head and verb.label in _HELPERS else verb
    predicate = _predicate(verb)
    if predicate.label not in ("root", "parataxis") or predicate.find(*_SUBJECTS, "mark"):
        return False
    helpers = [child for child in (*own.children, *predicate.children) if child.label in _HELPERS]
    return all(helper.tag == "VB" or helper.form == "do" for helper in helpers)


def _is_passive(verb: Node) -> bool:
    """A past participle is passive unless it follows "have" alone."""
    helped = verb if verb.find(*_HELPERS) else _predicate(verb)
    return bool(helped.find("aux:pass")) or not helped.find("aux")
