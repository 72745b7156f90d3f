"""Post and Bergsma (2013): explicit syntactic features against the tree kernel."""

import time
import warnings

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.svm import SVC, LinearSVC

import lingprof
from lingprof_patterns import tree_kernel, trees
from papers.page import figure, table
from papers.trigrams import grammaticality
from support import corpus, shared

PENALTIES = [10.0**power for power in range(-4, 3)]
KERNEL = "Tree kernel"
SETS = {
    "N-grams": "word_ngrams",
    "CFG": "cfg",
    "CFG without words": "cfg_phrasal",
    "TSG": "tsg",
    "C&J": "reranking",
    "Dependencies": "dependency_arcs,dependency_paths",
    KERNEL: None,
}
COMBINATIONS = {
    "N-grams, C&J": "word_ngrams,reranking",
    "N-grams, characters, dependencies": "word_ngrams,char_ngrams,dependency_arcs,dependency_paths",
}


def fitted(penalty, data, labels):
    """The paper's L2-regularised L1-loss machine, on features or on a kernel's values."""
    if sparse.issparse(data):
        model = LinearSVC(C=penalty, loss="hinge", random_state=0)
    else:
        model = SVC(C=penalty, kernel="precomputed")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        return model.fit(data, labels)


def tuned(data, labels, penalties=PENALTIES):
    """The model that does best on the development set."""
    models = [fitted(penalty, data[0], labels[0]) for penalty in penalties]
    return max(models, key=lambda model: model.score(data[1], labels[1]))


def accuracy(model, data, labels):
    return 100 * model.score(data[-1], labels[-1])


def vectorizer(patterns, **settings):
    return lingprof.PatternVectorizer(f"{patterns},sentence_length", **settings)


def represent(patterns, texts, **settings):
    """Each part as counts or, without patterns, as kernel values against the first part."""
    if patterns is None:
        forests = [trees(part, remember=True, **settings) for part in texts]
        return [tree_kernel(part, forests[0], normalize=True) for part in forests]
    counter = vectorizer(patterns, **settings)
    return [counter.fit_transform(texts[0]), *map(counter.transform, texts[1:])]


def weighted(data):
    weights = TfidfTransformer(sublinear_tf=True).fit(data[0])
    return [weights.transform(part) for part in data]


def evaluate(patterns, texts, *labelings, penalties=PENALTIES):
    """Test accuracy for each labeling, then the processor seconds for all but the parse."""
    for part in texts:
        trees(part, remember=True)
    start = time.process_time()
    data = represent(patterns, texts)
    scores = [accuracy(tuned(data, labels, penalties), data, labels) for labels in labelings]
    return [*scores, time.process_time() - start]


def refined(patterns, texts, *labelings):
    """The same with lemmas and tf-idf, and trained again with the development set."""
    options = {"leaves": "lemmas"}
    data = weighted(represent(patterns, texts[:2], options=options))
    final = weighted(represent(patterns, [texts[0] + texts[1], texts[2]], options=options))
    return [
        accuracy(fitted(tuned(data, y, PENALTIES[4:]).C, final[0], y[0] + y[1]), final, y)
        for y in labelings
    ]


def split(data, known, size, *columns):
    """Each column for the training, development and test sets."""
    parts = (
        *train_test_split(data.filter(known), test_size=size, random_state=0),
        data.filter(~known),
    )
    return [[part[name].to_list() for part in parts] for name in columns]


def trec():
    return split(corpus("trec"), pl.col("split") == "train", 545, "text", "coarse", "fine")


def cola():
    return split(corpus("cola"), pl.col("split") == "in_domain_train", 0.1, "text", "acceptable")


def genres(patterns):
    """Accuracy by sentence, by vote and by whole document, over five folds of GUM's documents."""
    files = np.array(sorted(shared("data/treebanks/GUM/const").glob("*.ptb")))
    genre = np.array([file.name.split("_")[1] for file in files])
    worded = lingprof.extract(list(files), "t_sent")["t_sent"].to_numpy()
    folds = [
        test for _, test in StratifiedKFold(5, shuffle=True, random_state=0).split(files, genre)
    ]
    scores = []
    for i, test in enumerate(folds):
        parts = [np.setdiff1d(np.arange(len(files)), [*folds[i - 1], *test]), folds[i - 1], test]
        texts = [list(files[part]) for part in parts]
        data = represent(patterns, texts, level="sentence", options={"leaves": "shapes"})
        labels = [genre[part].repeat(worded[part]) for part in parts]
        model = tuned(data, labels, PENALTIES[2:4] if patterns else PENALTIES[4:6])
        guesses = np.split(model.predict(data[2]), worded[test].cumsum()[:-1])
        votes = [pl.Series(own).mode().min() for own in guesses]
        scores.append([accuracy(model, data, labels), 100 * np.mean(votes == genre[test]), np.nan])
        if patterns:
            members = [sparse.block_diag([np.ones((1, n)) for n in worded[p]]) for p in parts]
            data = weighted([member @ counts for member, counts in zip(members, data, strict=True)])
            labels = [genre[part] for part in parts]
            scores[-1][2] = accuracy(tuned(data, labels), data, labels)
    return np.mean(scores, axis=0).tolist()


def learning_curves(texts, labels):
    """For each set and size, the seconds of one training, features included, and the accuracy."""
    curves = {}
    for name in ("N-grams", "CFG", "TSG", "C&J", KERNEL):
        for size in (100, 300, 1000, 3000, 10_000, 30_000):
            parts, answers = [texts[0][:size], *texts[1:]], [labels[0][:size], *labels[1:]]
            data = represent(SETS[name], parts)
            best = tuned(data, answers, PENALTIES[1:5] if SETS[name] else PENALTIES[4:6])
            score = accuracy(best, data, answers)
            del data
            start = time.process_time()
            fitted(best.C, represent(SETS[name], parts[:1])[0], answers[0])
            curves.setdefault(name, []).append((time.process_time() - start, score))
    return curves


def extreme_fragments(texts, labels):
    counter = vectorizer("tsg")
    data = [counter.fit_transform(texts[0]), counter.transform(texts[1])]
    names = counter.get_feature_names_out()[tuned(data, labels, PENALTIES[2:4]).coef_[0].argsort()]
    names = [f"`{name[5:]}`" for name in names if name.startswith("tsg: ")]
    return zip(names[:-6:-1], names[:5], strict=True)


def section():
    questions, pairs, judgements = trec(), grammaticality(), cola()
    paper = {"N-grams": (73.2, None), "CFG": (90.0, 83.6), "TSG": (85.6, None)}
    paper |= {"C&J": (89.6, None), KERNEL: (87.7, 69.8)}
    trec_rows = [
        [name, *paper.get(name, (None, None)), *evaluate(patterns, *questions)]
        + (refined(patterns, *questions) if patterns else [None, None])
        for name, patterns in (SETS | COMBINATIONS).items()
    ]
    paper = {"N-grams": (68.4, 61.4), "CFG": (86.3, 64.5), "TSG": (89.8, 67.0)}
    paper |= {"C&J": (92.9, 71.9), KERNEL: (91.0, 67.8)}
    texts, labels = ([part[:30_000] for part in parts] for parts in pairs)
    grammar_rows = []
    for name, patterns in SETS.items():
        coarse, fine = paper.get(name, (None, None))
        sampled = evaluate(
            patterns, texts, labels, penalties=PENALTIES[1:5] if patterns else PENALTIES[4:6]
        )
        grammar_rows.append([name, coarse, *sampled, fine, *evaluate(patterns, *judgements)])
    paper = {"Style": (42.0, 75.3, 86.8), "CFG": (39.5, 73.2, 83.7), "TSG": (38.7, 72.1, 83.2)}
    paper |= {"C&J": (42.9, 76.3, 86.3), KERNEL: (40.7, 69.5, None)}
    styles = SETS | {"Style": "shape_ngrams,mixed_ngrams"}
    genre_rows = [[name, *figures, *genres(styles[name])] for name, figures in paper.items()]
    with figure("learning-curves") as (axes, picture):
        for name, points in learning_curves(texts, labels).items():
            axes.plot(*zip(*points, strict=True), marker="o", label=name)
        axes.set(xscale="log", xlabel="Training time (seconds)", ylabel="Test accuracy (%)")
        axes.legend()
    levels = ["sentence", "vote", "whole"]
    return f"""## Post and Bergsma (2013)

A linear SVM on counts, with sentence length, and its C tuned on a development set. The kernel is
normalised, with a decay of 0.4. The trees are `en_core_web_sm`'s dependencies recast as phrases,
where the paper had the Berkeley parser. Accuracies are percentages. Seconds are processor time for
features, tuning and testing, without the parse.

### Question classification

TREC, with 4,907 questions for training, 545 for development and 500 for the test, on which one
standard error is 1.4 to 1.7 points. The "refined" columns use `leaves=lemmas` and tf-idf, which
were chosen by cross-validation on the training set, and train again with the development set.

{table(["Set", "Paper, 6 classes", "Paper, 50", "Ours, 6", "Ours, 50", "Seconds", "Refined, 6", "Refined, 50"], trec_rows)}

Words alone do far better here than in the paper, whose row is headed "Bigram", so syntax adds little.
The rules for recasting and the templates' details were developed on GUM and by cross-validation on the
training questions.

### Grammaticality

BLLIP and the Penn Treebank are not open. For the coarse task, {len(texts[0]):,} training sentences are half from
CLEAR and half from a Kneser-Ney trigram model of other CLEAR excerpts, matched in length; chance is
50. The smoothing matters: without it, a model of so small a corpus copies long stretches, and
every set does worse. For the fine task we use CoLA, where the commoner class is {100 * np.mean(judgements[1][2]):.1f}% of the test.
No set learns it from these 8,000 sentences, a tenth of what the paper had.

{table(["Set", "Paper, coarse", "CLEAR", "Seconds", "Paper, fine", "CoLA", "Seconds"], grammar_rows)}

The paper's Figure 1, for 100, 300, 1,000, 3,000, 10,000 and 30,000 training sentences. The time is
that of the features and one fit. The kernel is compiled and all its values are kept in memory,
which takes 7 GB at the last point.

![Accuracy against training time for each set]({picture})

The paper's Table 6, the fragments with the highest and lowest weights:

{table(["Real", "Sampled"], extreme_fragments(texts, labels))}

### Style

The paper's native-language corpora, ICLE and its annotation of the ACL Anthology, are not open. We
classify the 15 genres of GUM instead, from gold phrase trees with `leaves=shapes`, in five folds of
whole documents. Whole documents have tf-idf weights. The tasks differ, so compare only the order.

{table(["Set", *(f"ICLE, {level}" for level in levels), *(f"GUM, {level}" for level in levels)], genre_rows)}
"""
