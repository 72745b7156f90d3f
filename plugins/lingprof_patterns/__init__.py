"""Patterns from an open vocabulary: n-grams, rules and tree fragments (Post and Bergsma 2013)."""

from lingprof import PatternFamily, hookimpl
from lingprof_patterns import arcs, fragments, ngrams, reranking, rules
from lingprof_patterns.kernel import tree_kernel, trees

__all__ = ["tree_kernel", "trees"]


@hookimpl
def lingprof_families() -> list[PatternFamily]:
    return [*ngrams.FAMILIES, *rules.FAMILIES, reranking.FAMILY, fragments.FAMILY, *arcs.FAMILIES]
