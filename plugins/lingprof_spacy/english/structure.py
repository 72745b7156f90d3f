"""The rules that turn a ClearNLP tree, headed by function words, into one headed by content."""

from lingprof_spacy.english.node import Node

_BE = frozenset("be is are was were been being am 's 're 'm s m r ai".split())
_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X"})
_PREPOSITIONS = ("prep", "agent", "dative")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_TITLES = frozenset("mr. mrs. ms. dr. mr mrs ms dr president prof. professor senator".split())
_SAYING = frozenset(
    """say says said saying tell tells told ask asks asked add adds added write writes
    wrote reply replied answer answered explain explains explained cried note notes
    noted report reports reported think thought declared exclaimed continued whispered
    shouted stated""".split()
)
_CAUSATIVES = frozenset(
    """want wants wanted make makes made let lets help helps helped have has had get gets
    got keep keeps kept find found like need needs expect expected allow allows allowed
    cause caused consider see saw hear heard watch watched leave left""".split()
)
_PLACES = frozenset("here there where how out up down back away off on over in around home".split())
#: Pairs of words that act as one, with the relation that their first word takes.
_FIXED = {
    **dict.fromkeys(("because of", "due to", "prior to", "instead of", "according to"), "case"),
    **dict.fromkeys(("such as", "as for", "as to", "as of"), "case"),
    **dict.fromkeys(("so that", "as if", "as though", "in order", "in case"), "mark"),
    **dict.fromkeys(("of course", "as well", "kind of", "sort of"), "advmod"),
    **dict.fromkeys(("more than", "less than", "up to"), "advmod"),
    "rather than": "cc",
}
_FIRST_WORDS = frozenset(pair.split()[0] for pair in _FIXED)
_LABELS = {
    "acomp": "xcomp",
    "agent": "obl:agent",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "obl",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}


def restructure(nodes: list[Node]) -> None:
    for node in nodes:
        if node.label == "ccomp":
            _complement(node)
    for node in nodes:
        if node.label == "conj":
            _conjunct(node)
    for node in nodes:
        if node.form in _FIRST_WORDS:
            _fixed_expression(node)
    copulas = [(node, found) for node in nodes if node.form in _BE and (found := _predicate(node))]
    # From right to left, so that in "from under the bed" the inner phrase is done first.
    successors: dict[Node, Node] = {}
    for node in reversed(nodes):
        if node.children and (child := node.find("pobj", "pcomp")):
            _preposition(node, child)
            successors[node] = child
    for copula, predicate in copulas:
        while predicate.head is not copula and predicate in successors:
            predicate = successors[predicate]
        if predicate.head is copula:
            _copula(copula, predicate)
    for node in nodes:
        if node.children and node.pos in _NOMINAL:
            _noun_phrase(node)
    for node in nodes:
        node.label = _label(node)


def _complement(node: Node) -> None:
    head = node.head
    if head is None or node.find("mark"):
        return
    if node.row < head.row:
        # Of two clauses side by side, ClearNLP makes the second the head, and UD the first.
        if head.form not in _SAYING:
            earlier = [child for child in head.children if child.row < node.row]
            node.attach(head.head, head.label)
            for child in earlier:
                child.attach(node)
            head.attach(node, "parataxis")
        return
    subject = node.find("nsubj", "nsubjpass")
    verbs = [node, *(child for child in node.children if child.label in ("aux", "auxpass"))]
    finite = any(verb.tag in ("VBD", "VBP", "VBZ", "MD") for verb in verbs)
    small = head.form in _CAUSATIVES or node.pos != "VERB" or node.find("aux")
    # In a small clause, as in "made it work", the subject is the object of the verb above.
    if subject and small and not finite:
        subject.attach(head, "dobj")
        node.label = "xcomp"


def _conjunct(node: Node) -> None:
    """Conjuncts all hang from the first, and a conjunction or comma from the one after it."""
    previous = node.head
    if previous is None or previous.row > node.row:
        return
    for child in reversed([c for c in previous.children if previous.row < c.row < node.row]):
        if child.label not in ("cc", "punct", "advmod", "neg") or child.tag in ("''", "-RRB-"):
            break
        if child.label in ("cc", "punct") or previous.find("cc"):
            child.attach(node)
    if previous.label == "conj" and previous.head is not None:
        node.attach(previous.head)


def _fixed_expression(first: Node) -> None:
    second = first.after
    if second is None or not (label := _FIXED.get(f"{first.form} {second.form}")):
        return
    if first.form == "as" and second.form == "well" and second.after and second.after.form == "as":
        third = second.after
        if third.label == "cc" and first.head in (second, third) and second.head is third:
            first.attach(third.head, "cc")
            for node in (second, third):
                node.attach(first, "fixed")
        return
    if first.head is second:
        if label == "advmod" and second.label not in ("quantmod", "advmod", "intj"):
            return
        second.yield_to(first, "fixed")
    elif second.head is first:
        if label == "advmod" and second.children:
            return
        if label == "mark":
            if not (clause := second.find("acl", "relcl", "advcl")):
                return
            clause.attach(first)
            first.yield_to(clause, "mark")
            clause.label = "advcl"
            second.attach(first, "fixed")
            return
        for child in list(second.children):
            child.attach(first)
        second.label = "fixed"
    elif first.head is second.head and not second.children:
        second.attach(first, "fixed")
    else:
        return
    if first.head is not None:
        first.label = "prep" if first.find("pobj", "pcomp") else label


def _preposition(preposition: Node, child: Node) -> None:
    label = preposition.label
    clausal = child.label == "pcomp" and child.pos in ("VERB", "AUX")
    head = preposition.head
    if head is not None and label in (*_PREPOSITIONS, "advmod", "prt", "oprd", "acomp"):
        if head.pos in _NOMINAL:
            preposition.label = "acl" if clausal else "nmod"
        else:
            preposition.label = "advcl" if clausal else "obl:agent" if label == "agent" else "obl"
    fixed = [part for part in preposition.children if part.label == "fixed"]
    preposition.yield_to(child, "mark" if clausal else "case")
    for part in fixed:
        part.attach(preposition)


def _predicate(verb: Node) -> Node | None:
    """What a form of "be" links its subject to, if it is a copula."""
    if not verb.children or verb.tag[:2] != "VB":
        return None
    expletive = verb.find("expl")
    if expletive and expletive.form == "there":
        if thing := verb.find("attr"):
            thing.label = "nsubj"
        return None
    after = [child for child in verb.children if child.row > verb.row]
    complements = [child for child in verb.children if child.label in ("acomp", "attr")]
    if len(complements) > 1 and not verb.find(*_SUBJECTS):
        # A question: in "what is the time?" the question word is the predicate.
        asked = complements[0].row < verb.row
        complements.pop(1 if asked else 0).label = "nsubj"
    candidates = [c for c in complements if c.label == "acomp"] + complements
    candidates += [c for c in after if c.label == "advmod" and c.form in _PLACES]
    candidates += [c for c in after if c.label == "prep" and c.find("pobj", "pcomp")]
    candidates += [c for c in after if c.label in ("ccomp", "xcomp", "prt", "npadvmod")]
    candidates += [c for c in verb.children if c.label == "advmod" and c.form in _PLACES]
    return candidates[0] if candidates else None


def _copula(verb: Node, predicate: Node) -> None:
    if predicate.label in ("ccomp", "xcomp") and (subject := verb.find("nsubj")):
        subject.label = "nsubj:outer"
    verb.yield_to(predicate, "cop")


def _noun_phrase(node: Node) -> None:
    if node.pos == "NUM" and (sign := node.find("nmod", "quantmod")) and sign.tag == "$":
        inner = [c for c in node.children if c.label == "compound" and c.pos == "NUM"]
        node.yield_to(sign, "nummod")
        for part in inner:
            part.attach(node)
    elif node.pos == "PROPN":
        _name(node)


def _name(last: Node) -> None:
    """A person's name has no head, so UD hangs it from its first word."""
    parts: list[Node] = []
    node = last
    while (previous := node.before) and previous.label == "compound" and previous.pos == "PROPN":
        if previous.head is not last and previous.head is not node:
            break
        parts.insert(0, node := previous)
    if not parts or last.label == "compound" or not last.person:
        return
    titles = [part for part in parts if part.form in _TITLES]
    first, *others = [*(part for part in parts if part not in titles), last]
    if first is not last:
        first.attach(last)
        last.yield_to(first, "flat")
    for part in others:
        part.attach(first, "flat")
    for title in titles:
        title.attach(first, "nmod:desc")


def _label(node: Node) -> str:
    label, head = node.label, node.head
    if head is None:
        return "root"
    if label == "aux" and node.tag == "TO":
        return "mark"
    if label == "dobj" and (clause := head.find("ccomp")) and clause.row > node.row:
        return "iobj"
    if label == "npadvmod":
        if node.pos == "PROPN" and node.person:
            return "vocative"
        return "nmod:unmarked" if head.pos in _NOMINAL and not head.find("cop") else "obl:unmarked"
    if label == "nmod" and node.row < head.row and not node.find("case"):
        return "compound"
    if label == "dep" and node.pos == "PUNCT":
        return "punct"
    return _LABELS.get(label, label)
