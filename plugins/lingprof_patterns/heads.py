"""Finds the content head of each phrase in trees that mark none, from Penn Treebank labels."""

import numpy as np

from lingprof import Mask, Nodes, Strings, changes

_NOUNS = "NN|NNS|NNP|NNPS|NML|NX"
_VERBS = "VB|VBD|VBG|VBN|VBP|VBZ"
_CLAUSE = f"VP {_VERBS} S|SQ|SINV|SBARQ SBAR ADJP NP MD"
#: The labels that may head each phrase, the best first. The leftmost wins a tie, unless after <.
_HEADS = {
    **dict.fromkeys(("NP", "NML", "NX", "WHNP"), f"<{_NOUNS} NP|WHNP PRP|WP <CD|QP <JJ|ADJP"),
    **dict.fromkeys(("S", "SQ", "SINV", "SBARQ", "VP", "FRAG", "RRC"), _CLAUSE),
    **dict.fromkeys(("PP", "WHPP"), "NP|WHNP S|SBAR PP|ADJP|ADVP"),
    **dict.fromkeys(("ADJP", "WHADJP"), "<JJ|JJR|JJS ADJP VBN|VBG"),
    **dict.fromkeys(("ADVP", "WHADVP"), "<RB|RBR|RBS|WRB ADVP"),
    "SBAR": "S|SQ|SINV SBAR|FRAG",
    "QP": "<CD",
}
_RANKS = {
    (parent, child): (rank, group[0] == "<")
    for parent, groups in _HEADS.items()
    for rank, group in enumerate(groups.split())
    for child in group.lstrip("<").split("|")
}


def find_heads(nodes: Nodes, marks: Mask) -> Mask:
    """Which nodes head their parent. Without a rule, the first that is no punctuation does."""
    child = nodes.daughters
    parent, width = nodes.parent[child], len(nodes.label.values)
    codes, ids = np.unique(
        nodes.label.ids[parent] * width + nodes.label.ids[child], return_inverse=True
    )
    pairs = zip(*(Strings(i, nodes.label.values) for i in np.divmod(codes, width)), strict=True)
    rank, rightmost = (
        np.array([_RANKS.get(p, (99, False)) for p in pairs], int).reshape(-1, 2)[ids].T
    )
    best_first = np.lexsort((np.where(rightmost, -child, child), marks[child], rank, parent))
    result = np.zeros(len(nodes), bool)
    result[child[best_first][changes(parent)]] = True
    return result
