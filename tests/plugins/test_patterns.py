import itertools
import random
from collections import Counter
from math import log, prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lingprof
from lingprof import LingprofError, PatternVectorizer, Tree, testing
from lingprof._registry import installed
from lingprof_patterns import sampler, tree_kernel, trees
from support import conllu, shared

DOG = "(S (NP (DT The) (NN dog)) (VP (VBD saw) (NP (DT the) (NN cat))) (. .))"
GOLD = {"backend": "treebank"}


def counts(patterns, text, **settings):
    vectorizer = PatternVectorizer(patterns, **settings)
    row = vectorizer.fit_transform([text]).toarray()[0]
    return dict(zip(vectorizer.get_feature_names_out(), row, strict=True))


@pytest.fixture
def ptb(tmp_path):
    def write(*lines):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.ptb"
        path.write_text("\n".join(lines))
        return path

    return write


def test_rules_by_hand(ptb):
    phrasal = {"(ROOT S)": 1, "(S NP VP .)": 1, "(NP DT NN)": 2, "(VP VBD NP)": 1}
    lexical = {"(DT the)": 2, "(NN dog)": 1, "(NN cat)": 1, "(VBD saw)": 1, "(. .)": 1}
    assert counts("cfg_phrasal", ptb(DOG)) == phrasal
    assert counts("cfg", ptb(DOG)) == phrasal | lexical
    shapes = counts("cfg", ptb(DOG), options={"leaves": "shapes"})
    assert (shapes["(NN <low>)"], shapes["(DT the)"]) == (2, 2)


def test_ngrams_by_hand(ptb):
    assert counts("word_ngrams", "No way. No", model="blank") == {
        "no": 2,
        "way": 1,
        ".": 1,
        "<s> no": 2,
        "no way": 1,
        "way .": 1,
        ". </s>": 1,
        "no </s>": 1,
    }
    longest = counts("tag_ngrams", ptb(DOG), options={"ngram_length": 9})
    assert longest["DT NN"] == 2 and longest["<s> DT NN VBD DT NN . </s>"] == 1
    assert sum(longest.values()) == 6 + 7 + 6 + 5 + 4 + 3 + 2 + 1
    assert counts("mixed_ngrams", ptb(DOG))["the NN"] == 2
    assert counts("lemma_ngrams", "The dogs ran.")["dog run"] == 1
    assert counts("sentence_length", ptb(DOG, DOG)) == {"length 6": 2}
    assert counts("char_ngrams", "a ab", options={"char_length": 2}) == {
        "a": 2,
        "␣": 1,
        "b": 1,
        "a␣": 1,
        "␣a": 1,
        "ab": 1,
    }
    shapes = counts("shape_ngrams", "Walking in NASA rooms, 12", options={"ngram_length": 1})
    assert set(shapes) == {"<Cap-ing>", "in", "<CAPS>", "<low-s>", ",", "<num>"}


def test_reranking_templates_by_hand(ptb):
    found = counts("reranking", ptb(DOG))
    expected = {
        "rule S > (NP DT NN)": 1,
        "rule VP > NP > (NN cat)": 1,
        "sisters (NP … DT NN …)": 2,
        "head [saw]": 2,
        "head S[saw]": 1,
        "head (NP DT NN) [cat]": 1,
        "heads NP[DT NN]": 2,
        "pair-words [saw] left [dog]": 1,
        "pair-tags [NN] left [DT]": 2,
        "projection S > VP > NP[cat]": 1,
        "bigram (S (NP NN) (VP VBD))": 1,
        "bigram (VP (VBD saw) (NP (DT the)))": 1,
        "heavy NP 2 inner _": 1,
        "heavy VP 3-4 final .": 1,
        "neighbours _ [NP 2] VBD": 1,
        "word-edge saw [NP the": 1,
        "branch right": 3,
        "branch other": 1,
    }
    assert {name: found.get(name) for name in expected} == expected
    found = counts("reranking", ptb("(NP (NP (NN tea)) (CC and) (NP (JJ hot) (NN milk)))"))
    assert {name for name in found if name.startswith("conjunct")} == {
        "conjuncts alike to depth 1",
        "conjuncts unlike to depth 2",
        "conjuncts unlike to depth 3",
        "conjunct longer by 1, last",
    }


SLEPT = conllu(
    "1 Cats cat NOUN NNS _ 5 nsubj",
    "2 and and CCONJ CC _ 3 cc",
    "3 dogs dog NOUN NNS _ 1 conj",
    "4 have have AUX VBP _ 5 aux",
    "5 slept sleep VERB VBN _ 0 root",
    "6 in in ADP IN _ 8 case",
    "7 the the DET DT _ 8 det",
    "8 barn barn NOUN NN _ 5 obl",
    "9 . . PUNCT . _ 5 punct",
)


def test_dependencies_by_hand():
    assert str(trees(SLEPT, **GOLD)[0][0]) == (
        "(ROOT (S (NP (NNS cats) (CC and) (NNS dogs)) (VP (VBP have) "
        "(VP (VBN slept) (PP (IN in) (NP (DT the) (NN barn))))) (. .)))"
    )
    arcs = counts("dependency_arcs", SLEPT, **GOLD)
    assert {"nsubj(slept, cats)", "nsubj(VBN, cats)", "det(NN, DT)", "root(slept)"} <= set(arcs)
    assert set(arcs.values()) == {1} and len(arcs) == 7 * 4 + 2 + 2
    paths = counts("dependency_paths", SLEPT, **GOLD)
    assert {"root > obl > case", "[NN] obl > det [DT]", "conj > cc [and]", "case + det"} <= set(
        paths
    )


@pytest.mark.parametrize(
    ("rows", "tree"),
    [
        (
            "What PRON WP 0 root|is AUX VBZ 1 cop|love NOUN NN 1 nsubj|? PUNCT . 1 punct",
            "(SBARQ (WHNP (WP what)) (SQ (VBZ is) (NP (NN love))) (. ?))",
        ),
        (
            "How ADV WRB 2 advmod|many ADJ JJ 3 amod|cats NOUN NNS 6 obj|did AUX VBD 6 aux|"
            "you PRON PRP 6 nsubj|see VERB VB 0 root|? PUNCT . 6 punct",
            "(SBARQ (WHNP (WHADJP (WRB how) (JJ many)) (NNS cats)) "
            "(SQ (VBD did) (NP (PRP you)) (VP (VB see))) (. ?))",
        ),
        (
            "Dogs NOUN NNS 6 nsubj|that PRON WDT 3 nsubj|bark VERB VBP 1 acl:relcl|"
            "will AUX MD 6 aux|be AUX VB 6 cop|loud ADJ JJ 0 root",
            "(S (NP (NP (NNS dogs)) (SBAR (WHNP (WDT that)) (S (VP (VBP bark))))) "
            "(VP (MD will) (VP (VB be) (ADJP (JJ loud)))))",
        ),
        (
            "If SCONJ IN 3 mark|it PRON PRP 3 nsubj|rains VERB VBZ 5 advcl|, PUNCT , 3 punct|"
            "try VERB VB 0 root|to PART TO 7 mark|give VERB VB 5 xcomp|up ADP RP 7 compound:prt",
            "(S (SBAR (IN if) (S (NP (PRP it)) (VP (VBZ rains)))) (, ,) "
            "(VP (VB try) (S (VP (TO to) (VP (VB give) (PRT (RP up)))))))",
        ),
    ],
)
def test_clauses_are_recast_as_the_penn_treebank_has_them(rows, tree):
    cells = enumerate(map(str.split, rows.split("|")), 1)
    text = conllu(*(f"{i} {w} _ {pos} {tag} _ {head} {r}" for i, (w, pos, tag, head, r) in cells))
    assert str(trees(text, **GOLD)[0][0]) == f"(ROOT {tree})"


def brackets(tree, start=0):
    """The labelled spans, without the top and the marks that scorers ignore; and the end."""
    if tree.is_tag:
        return Counter(), start + (tree.label not in (",", ".", ":", "``", "''"))
    found, end = Counter(), start
    for child in tree.children:
        below, end = brackets(child, end)
        found.update(below)
    found[tree.label, start, end] += tree.label != "ROOT" and end > start
    return found, end


def test_recast_trees_are_close_to_gold_phrase_trees():
    # The rules were written against the other half.
    files = sorted(shared("data/treebanks/GUM/const").glob("*.ptb"))[1::2]
    gold = trees(files)
    ours = trees([file.parents[1] / "dep" / f"{file.stem}.conllu" for file in files])
    pairs = [
        (brackets(a)[0], brackets(b)[0])
        for given, recast in zip(gold, ours, strict=True)
        # A line that is only a web address joins its neighbour's dependency tree.
        if len(given) == len(recast)
        for a, b in zip(given, recast, strict=True)
    ]
    matched = sum((a & b).total() for a, b in pairs)
    assert 2 * matched / sum((a + b).total() for a, b in pairs) > 0.84


@given(st.data())
def test_any_dependency_tree_is_recast_with_its_words_in_order(data):
    order = data.draw(st.permutations(range(1, data.draw(st.integers(2, 14)))))
    heads = {t: data.draw(st.sampled_from(order[:i])) if i else 0 for i, t in enumerate(order)}
    rows = [
        f"{t} w{t} w {data.draw(st.sampled_from(['NOUN', 'VERB', 'ADJ', 'PUNCT']))} _ _ {head} "
        + (
            data.draw(st.sampled_from(sorted(set(lingprof.RELATIONS) - {"root"})))
            if head
            else "root"
        )
        for t, head in sorted(heads.items())
    ]
    [tree] = trees(conllu(*rows), **GOLD)[0]
    assert [tag.children[0] for tag in tree.tags()] == [f"w{t}" for t in sorted(heads)]


def test_the_signature_says_which_trees(ptb):
    def source(text, **settings):
        return (
            PatternVectorizer("cfg", **settings).fit([text]).signature_["patterns"]["cfg"]["from"]
        )

    assert source(ptb(DOG)) == ["phrases"]
    assert source("The dog saw the cat.") == ["dependencies", "pos", "tag"]
    with pytest.raises(LingprofError, match="cfg cannot be computed: the model gives no phrase"):
        source("The dog saw the cat.", options={"trees": "phrases"})
    with pytest.raises(LingprofError, match="cfg cannot be computed"):
        source("The dog saw the cat.", model="blank")


def random_tree(generator, depth=3):
    if not depth or generator.random() < 0.25:
        return Tree(generator.choice("xy"), (generator.choice("ab"),))
    children = [random_tree(generator, depth - 1) for _ in range(generator.randint(1, 2))]
    return Tree(generator.choice("AB"), tuple(children))


def fragments_at(tree):
    """Every fragment that a node tops: its name, its number of rules and its open nodes."""
    if tree.is_tag:
        return [(str(tree), 1, ())]
    choices = [[(c.label, 0, (c,)), *fragments_at(c)] for c in tree.children]
    return [
        (f"({tree.label} {' '.join(names)})", 1 + sum(sizes), sum(open_nodes, ()))
        for names, sizes, open_nodes in (zip(*c, strict=True) for c in itertools.product(*choices))
    ]


def all_fragments(tree):
    own = Counter((name, size) for name, size, _ in fragments_at(tree))
    return sum(map(all_fragments, tree.subtrees), own)


@pytest.mark.parametrize("decay", [0.4, 1])
def test_the_kernel_is_the_weighted_product_of_fragment_counts(decay):
    generator = random.Random(1)
    forest = [random_tree(generator) for _ in range(40)]
    bags = list(map(all_fragments, forest))
    expected = np.array(
        [[sum(decay ** f[1] * n * b[f] for f, n in a.items()) for b in bags] for a in bags]
    )
    assert (expected > 1).sum() > 200
    np.testing.assert_allclose(tree_kernel(forest, decay=decay), expected)
    norms = np.sqrt(expected.diagonal())
    np.testing.assert_allclose(
        tree_kernel(forest[:7], forest[5:], decay=decay, normalize=True),
        (expected / norms / norms[:, None])[:7, 5:],
    )
    pooled = tree_kernel([forest[:3], []], forest[3:5], decay=decay)
    np.testing.assert_allclose(pooled, [expected[:3, 3:5].sum(axis=0), [0, 0]])


def test_a_large_square_equals_the_kernel_computed_in_full():
    generator = random.Random(3)
    forest = [random_tree(generator) for _ in range(600)]
    np.testing.assert_allclose(tree_kernel(forest), tree_kernel(forest, forest))


def test_the_sampler_recovers_planted_fragments(ptb):
    generator = random.Random(0)

    def word(tag):
        return f"({tag} {tag.lower()}{generator.randrange(25)})"

    def noun():
        kinds = [f"(DT the) {word('NN')}", f"{word('JJ')} {word('NNS')}", word("NNP")]
        return f"(NP {generator.choice(kinds)})"

    def verb():
        kinds = [
            "(VBD kicked) (NP (DT a) (NN bucket))",
            f"(VBD gave) {noun()} (PP (IN to) {noun()})",
            f"{word('VBD')} {noun()} (PP {word('IN')} {noun()})",
            f"{word('VBD')} (NP {word('DT')} {word('NN')})",
        ]
        return f"(VP {generator.choice(kinds)})"

    treebank = ptb(*(f"(S {noun()} {verb()})" for _ in range(1500)))
    found = counts("tsg", treebank, treebank=treebank, options={"tsg_sweeps": 300})
    text = treebank.read_text()

    def total(part):
        return sum(n * name.count(part) for name, n in found.items())

    assert total("(VP (VBD kicked) (NP (DT a) (NN bucket)))") == text.count("kicked")
    gave = [n for name, n in found.items() if "(VBD gave)" in name and "(PP (IN to) " in name]
    assert sum(gave) == text.count("gave")
    assert total("(NP (DT the) NN)") > 0.9 * text.count("(DT the)")


def test_the_sampler_draws_from_the_posterior():
    """Two trees (A (B b)): the chance of each pair of cuts, from the Chinese restaurant process."""
    alpha, stop, share = sampler.ALPHA, sampler.OPEN, 0.01
    base = np.log([share * stop, share] * 2)

    def twice(p):
        return p * (1 + alpha * p) / (1 + alpha)

    whole, top = share * share * (1 - stop), share * stop
    expected = [
        twice(whole),
        2 * whole * top * alpha / (1 + alpha) * share,
        twice(top) * twice(share),
    ]
    generator, drawn = np.random.default_rng(0), Counter()
    columns = [np.array(c) for c in ([0, 1, 0, 1], [0, 1, 0, 1], [0, 0, 2, 2], [0, 0, 0, 0])]
    for _ in range(4000):
        drawn[sampler.sample(*columns, base, 400, generator).sum() - 2] += 1
    shares = [drawn[cuts] / 4000 for cuts in range(3)]
    np.testing.assert_allclose(shares, np.divide(expected, sum(expected)), atol=0.025)


def test_fragments_are_those_of_the_likeliest_derivation(ptb):
    vectorizer = PatternVectorizer("tsg").fit([ptb(DOG)])
    data = vectorizer.to_dict()
    grammar = data["learned"]["tsg"]
    grammar["rules"] = dict.fromkeys(grammar["rules"], log(0.1))
    grammar["fragments"] = [
        [["(NP DT NN)", "(DT the)", None], log(0.05)],
        [["(VP VBD NP)", None, "(NP DT NN)", None, "(NN cat)"], log(0.004)],
        [["(S NP VP .)", None, None, "(. .)"], log(0.009)],
        [["(ROOT S)", "(S NP VP .)", None, None, None], log(0.02)],
    ]
    # The object costs 0.1 × 0.05 × 0.1 with the first fragment, but 0.004 × 0.1 with the second.
    expected = {"(ROOT (S NP VP .))": 1, "(NP (DT the) NN)": 2, "(VP VBD NP)": 1}
    expected |= dict.fromkeys(["(NN dog)", "(NN cat)", "(VBD saw)", "(. .)"], 1)
    data["vocabulary"]["tsg"] = [*expected, "(VP VBD (NP DT (NN cat)))", "(DT the)"]
    row = PatternVectorizer.from_dict(data).transform([ptb(DOG)]).toarray()[0]
    assert row.tolist() == [*expected.values(), 0, 0]


def test_derivations_are_as_likely_as_the_best_by_brute_force(ptb):
    generator = random.Random(2)
    forest = [Tree("ROOT", (random_tree(generator),)) for _ in range(300)]
    files = [ptb(*map(str, forest))]
    vectorizer = PatternVectorizer("tsg", level="sentence")
    matrix = vectorizer.fit_transform(files).toarray()
    learned = vectorizer.learned_["tsg"]

    def name(steps):
        rule = next(steps)
        if rule is None or rule in learned["lexical"]:
            return rule
        label, *children = rule[1:-1].split()
        return f"({label} {' '.join(name(steps) or child for child in children)})"

    chance = learned["rules"] | {name(iter(steps)): p for steps, p in learned["fragments"]}
    assert len(learned["fragments"]) > 10

    def best(tree):
        return max(
            np.exp(chance[f]) * prod(map(best, open_nodes))
            for f, _, open_nodes in fragments_at(tree)
            if f in chance
        )

    ours = matrix @ [chance[name] for name in vectorizer.get_feature_names_out()]
    np.testing.assert_allclose(ours, np.log(list(map(best, forest))))


def test_a_grammar_is_seeded_and_needs_a_treebank_of_the_same_kind():
    files = sorted(shared("data/treebanks/GUM/const").glob("GUM_news_a*"))

    def grammar(seed):
        options = {"tsg_seed": seed, "tsg_sweeps": 20}
        return PatternVectorizer("tsg", options=options).fit(files).learned_

    assert grammar(1) == grammar(1) != grammar(2)
    with pytest.raises(
        LingprofError, match="treebank gives tsg phrases, but the texts give it dep"
    ):
        PatternVectorizer("tsg", treebank=files[0]).fit(["The dog ran."])


@pytest.mark.parametrize("name", installed().patterns)
def test_every_family_keeps_the_rules(name):
    testing.check_patterns(name)


def test_another_familys_option_is_part_of_the_signature():
    def starts(unit, char_length):
        """The first letters of each word."""
        return [word[:char_length] for word in unit.words]

    family = lingprof.PatternFamily("starts", starts)
    fitted = PatternVectorizer(family, model="blank", options={"char_length": 2}).fit(["Red rose"])
    assert fitted.signature_["options"]["char_length"] == 2
