"""Every command and API call on a small and a large input. Run through run.py."""

import sys
import time
from pathlib import Path

import polars as pl

CORPORA = Path(__file__).resolve().parents[3] / "shared" / "data" / "corpora"
SIZES = (50, 1783)


def essays():
    return pl.read_csv(CORPORA / "asap_prompt1.csv").rename({"domain1_score": "score"})


def commands(folder):
    """Each command's label and arguments. Later ones read what earlier ones wrote."""
    texts, table, model = (folder / name for name in ("texts.csv", "table.parquet", "model.npz"))
    on_table = [table, "-t", "score"]
    return {
        "extract": ["extract", texts, "-o", table],
        "extract -o .csv": ["extract", texts, "-o", folder / "table.csv"],
        "extract -o .xlsx": ["extract", texts, "-o", folder / "table.xlsx"],
        "extract, from Word files": ["extract", folder / "word", "-o", folder / "word.parquet"],
        "annotate": ["annotate", texts, "-o", folder / "texts.conllu"],
        "extract, from CoNLL-U": [
            "extract",
            folder / "texts.conllu",
            "-o",
            folder / "again.parquet",
        ],
        "explain": ["explain", "fkgl", texts],
        "reference": ["reference", texts, "-o", folder / "reference.npz"],
        "correlate, from texts": ["correlate", texts, "-t", "score"],
        "correlate": ["correlate", *on_table],
        "correlate, from .csv": ["correlate", folder / "table.csv", "-t", "score"],
        "correlate, from .xlsx": ["correlate", folder / "table.xlsx", "-t", "score"],
        "correlate --control --report": [
            "correlate",
            *on_table,
            "--control",
            "t_word",
            "--report",
            folder / "a.html",
        ],
        "compare": ["compare", *on_table],
        "agreement": ["agreement", texts, "--ratings", "rater*"],
        "select": ["select", *on_table],
        "select --method elimination": ["select", *on_table, "--method", "elimination"],
        "train": ["train", *on_table, "-o", model],
        "train --patterns": ["train", texts, "-t", "score", "--patterns", "word_ngrams,cfg"],
        "predict": ["predict", model, texts],
        "predict --explain": ["predict", model, texts, "--explain"],
        "cocluster --patterns": ["cocluster", texts, "--patterns", "word_ngrams"],
        "methods": ["methods", table],
        "features": ["features"],
        "plugins": ["plugins"],
        "resources": ["resources"],
    }


def write_inputs(folder, size):
    import docx

    (folder / "word").mkdir(parents=True)
    essays()[:size].write_csv(folder / "texts.csv")
    for number, text in enumerate(essays()["text"][:size]):
        document = docx.Document()
        document.add_paragraph(text.translate(dict.fromkeys(range(32), " ")))
        document.save(folder / "word" / f"{number}.docx")


def calls():
    """Each call's label, and a function of a list of texts."""
    import spacy

    import lingprof
    import lingprof_patterns
    from lingprof_spacy.models import locate

    extractor, nlp = lingprof.Extractor(), spacy.load(locate("en_core_web_sm"))
    with_pipe = spacy.load(locate("en_core_web_sm"))
    with_pipe.add_pipe("lingprof")

    def patterns(names):
        return lingprof.PatternVectorizer(names, remember=False).fit_transform

    return {
        "spaCy's nlp.pipe": lambda texts: sum(1 for _ in nlp.pipe(texts, batch_size=32)),
        "nlp.pipe with the component": lambda texts: sum(
            1 for _ in with_pipe.pipe(texts, batch_size=32)
        ),
        "extract": lingprof.extract,
        "Extractor.stream": lambda texts: list(extractor.stream(texts)),
        "Extractor.extract_many": extractor.extract_many,
        "Extractor.extract_one": lambda texts: list(map(extractor.extract_one, texts)),
        "FeatureTransformer": lingprof.FeatureTransformer(remember=False).fit_transform,
        **{f"PatternVectorizer, {n}": patterns(n) for n in ("word_ngrams", "cfg", "reranking")},
        "PatternVectorizer, tsg": lambda texts: lingprof.PatternVectorizer("tsg").fit_transform(
            texts
        ),
        "trees": lingprof_patterns.trees,
    }


if __name__ == "__main__":
    texts, call = essays()["text"].to_list(), calls()[sys.argv[1]]
    call(pl.read_csv(CORPORA / "clear.csv", infer_schema_length=0)["text"][:30].to_list())
    for part in (texts[: SIZES[0]], texts[SIZES[0] : SIZES[0] + 400]):
        start = time.perf_counter()
        call(part)
        print(time.perf_counter() - start)
