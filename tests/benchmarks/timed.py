"""One timing, for run.py. Each tool imports only what its own environment has."""

import json
import sys
import time
from pathlib import Path


def load(job):
    import spacy

    return spacy.load(job["model"])


def spacy(job):
    nlp = load(job)
    return lambda texts: sum(map(len, nlp.pipe(texts, batch_size=job["batch_size"])))


def spacy_one(job):
    nlp = load(job)
    return lambda texts: [len(nlp(text)) for text in texts]


def lingprof(job):
    from lingprof import Extractor

    return Extractor(**job.get("settings", {"features": "lftk"})).extract


def lingprof_one(job):
    from lingprof import Extractor

    extractor = Extractor("lftk")
    return lambda texts: [extractor.extract_one(text) for text in texts]


def stanza(job):
    from stanza import Pipeline

    return Pipeline("en", download_method=None, logging_level="ERROR").bulk_process


def lftk(job):
    from lftk import Extractor

    nlp = load(job)
    return lambda texts: Extractor(list(nlp.pipe(texts))).extract()


def parse_first(job):
    nlp = load(job)
    for name in ("warm", "timed"):
        job[name] = list(nlp.pipe(job[name], batch_size=32))


def lftk_docs(job):
    from lftk import Extractor

    parse_first(job)
    return lambda docs: Extractor(docs).extract()


def lingprof_docs(job):
    parse_first(job)
    return lingprof(job)


def textdescriptives(job):
    from textdescriptives import extract_df

    nlp = load(job)
    # Its `quality` component fails on current spaCy.
    for name in (
        *("descriptive_stats", "readability", "dependency_distance"),
        *("pos_proportions", "coherence", "information_theory"),
    ):
        nlp.add_pipe(f"textdescriptives/{name}")
    return lambda texts: extract_df(nlp.pipe(texts, batch_size=32))


def elfen(job):
    import polars as pl
    from elfen import Extractor

    # The groups that need no download.
    groups = ["surface", "pos", "lexical_richness", "readability", "information"]
    groups += ["entities", "morphological", "dependency"]

    def run(texts):
        extractor = Extractor(pl.DataFrame({"text": texts}), model=job["model"])
        extractor.extract_feature_group(groups)

    return run


def families(job):
    from lingprof import Extractor
    from lingprof._plan import Plan

    extractor = Extractor("all", model="en_core_web_sm")
    extractor.extract(job["warm"])
    work, members, shares = extractor._current(), {}, {}
    for feature in extractor.features.values():
        members.setdefault(feature.family, []).append(feature)
    for name, features in members.items():
        plan = Plan(work.request.catalogue, features)
        parse, own = [], []
        for _ in range(5 if sum(map(len, job["timed"])) < 1000 else 1):
            start = time.perf_counter()
            batch = work.batch(job["timed"])
            middle = time.perf_counter()
            plan.run(batch, batch.documents)
            parse.append(middle - start)
            own.append(time.perf_counter() - middle)
        shares[name] = min(own) / min(parse)
    return {"shares": shares}


def patterns(job):
    """With the parse remembered, a vectorizer's time is that of its own work."""
    from lingprof import Extractor, PatternVectorizer, Task

    def seconds(call, texts):
        start = time.perf_counter()
        call(texts)
        return time.perf_counter() - start

    task = Task("Parse", lambda _, units: [0] * len(units), {"dependencies", "tag", "pos"})
    parser = Extractor(task, remember=True).extract
    calls = {name: PatternVectorizer(name).fit_transform for name in job["names"]}
    for call in (parser, *calls.values()):
        call(job["warm"])
    parse = seconds(parser, job["timed"])
    return {"shares": {name: seconds(call, job["timed"]) / parse for name, call in calls.items()}}


if __name__ == "__main__":
    job = json.loads(Path(sys.argv[2]).read_text())
    if sys.argv[1] in ("families", "patterns"):
        print(json.dumps(globals()[sys.argv[1]](job)))
        sys.exit()
    run = globals()[sys.argv[1]](job)
    run(job["warm"])
    start = time.perf_counter()
    run(job["timed"])
    print(json.dumps({"seconds": time.perf_counter() - start}))
