"""Times lingprof beside spaCy and its peers, and prints the tables of docs/performance.md.

    python tests/benchmarks/run.py [speed] [peers] [latency] [scale] [families] [stanza]
                                   [patterns] [shapes] [commands] [calls]

Every timing runs in a new process, pinned to one core unless it is about workers. It is warmed up
on other texts than it is timed on, so no cache has seen the timed ones.
"""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

import interfaces
import platformdirs
import polars as pl

from lingprof_spacy.models import locate

HERE = Path(__file__).resolve().parent
CORPORA = HERE.parents[2] / "shared" / "data" / "corpora"
PEERS = {
    "lftk": ("LFTK 1.0.9", ["lftk==1.0.9"]),
    "textdescriptives": ("TextDescriptives 2.8.4", ["textdescriptives==2.8.4"]),
    "elfen": ("elfen 1.3.5", ["elfen==1.3.5", "torch==2.13.0"]),
}
TEMPORARY = tempfile.TemporaryDirectory()
SCRATCH = Path(TEMPORARY.name)


def texts(name):
    return pl.read_csv(CORPORA / f"{name}.csv", infer_schema_length=0)["text"].to_list()


def inputs():
    tweets, clear = texts("hateval"), [text.replace("\n", "\n\n") for text in texts("clear")]
    return {
        "Tweets": (tweets[:200], tweets[3000:7000]),
        "CLEAR": (clear[:30], clear[1000:1500]),
        "Book": (clear[:30], ["\n\n".join(clear[2000:2500])]),
    }


def words(sample):
    return sum(len(text.split()) for text in sample)


def measure(tool, warm, timed, python=sys.executable, cores=1, **settings):
    """Run one of timed.py's tools, and return what it reports."""
    job = SCRATCH / "job.json"
    model = str(locate("en_core_web_sm"))
    job.write_text(json.dumps({"warm": warm, "timed": timed, "model": model, **settings}))
    done = subprocess.run(
        [python, HERE / "timed.py", tool, job],
        stdout=subprocess.PIPE,
        check=True,
        preexec_fn=lambda: pin(cores),
    )
    return json.loads(done.stdout.splitlines()[-1])


def rate(tool, warm, timed, **settings):
    return words(timed) / measure(tool, warm, timed, **settings)["seconds"]


def pin(cores):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])


def command(*arguments, cores=1):
    """The seconds and peak megabytes of one whole `lingprof` command."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "lingprof", *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: pin(cores),
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def extract(sample, *arguments, cores=1, out="out.parquet"):
    pl.DataFrame({"text": sample}).write_csv(SCRATCH / "in.csv")
    return command("extract", SCRATCH / "in.csv", "-o", SCRATCH / out, *arguments, cores=cores)


def peer_python(name):
    """A peer's own environment, which is kept for the next run."""
    folder = Path(platformdirs.user_cache_dir("lingprof-benchmark"), name)
    python = folder / "bin" / "python"
    if not (folder / "ready").exists():
        venv.create(folder, with_pip=True, clear=True)
        install = [python, "-m", "pip", "install", "-q", "spacy>=3.8,<3.9", *PEERS[name][1]]
        subprocess.run(install, check=True, stdout=sys.stderr)
        (folder / "ready").touch()
    return python


def show(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def against(rate, base):
    return "fails" if rate is None else f"{rate:,.0f} ({rate / base:.{1 + (rate < base)}f}×)"


def speed(with_peers):
    names = ["spaCy `nlp.pipe` alone", *(PEERS[peer][0] for peer in PEERS if with_peers)]
    ours = {
        "lingprof `lftk`": {"features": "lftk"},
        "lingprof `lftk`, spaCy's route": {"features": "lftk", "options": {"spacy_route": "spacy"}},
        "lingprof `readformula`, `--model blank`": {"features": "readformula", "model": "blank"},
    }
    names += [*ours, "`lingprof extract -f lftk`, start-up included"]
    columns = []
    for warm, timed in inputs().values():
        part = timed[: len(timed) // 5]
        sizes = {
            size: rate("spacy", warm, part, batch_size=size) for size in (8, 32, 128, 512) if part
        }
        rates = [rate("spacy", warm, timed, batch_size=max(sizes, key=sizes.get, default=1))]
        for peer in PEERS if with_peers else ():
            # LFTK would take minutes, so it gets the first fortieth.
            few = timed[: len(timed) // 40] or [timed[0][: len(timed[0]) // 40]]
            sample = (warm[:2], few) if peer == "lftk" else (warm, timed)
            python = peer_python(peer)
            try:
                rates.append(rate(peer, *sample, python=python))
            except subprocess.CalledProcessError:
                rates.append(None)
        rates += [rate("lingprof", warm, timed, settings=settings) for settings in ours.values()]
        rates.append(words(timed) / extract(timed, "-f", "lftk")[0])
        columns.append([against(r, rates[0]) for r in rates])
    show(["Words a second", *inputs()], [list(row) for row in zip(names, *columns, strict=True)])
    if with_peers:
        warm, timed = inputs()["CLEAR"]
        theirs = rate("lftk_docs", warm[:2], timed[:12], python=peer_python("lftk"))
        rows = [["LFTK 1.0.9, first 12", f"{theirs:,.0f}"]]
        for label, sample in [("first 12", timed[:12]), ("all 500", timed)]:
            ours = rate("lingprof_docs", warm, sample)
            rows.append([f"lingprof, {label}", f"{ours:,.0f} ({ours / theirs:,.0f}×)"])
        show(["220 features from parsed CLEAR Docs", "Words a second"], rows)


def families():
    """Each family's own time on an annotated batch, as a share of the time to annotate it."""
    rows, columns = [], []
    for warm, timed in inputs().values():
        base = rate("spacy", warm, timed, batch_size=32)
        rows.append(against(rate("lingprof", warm, timed, settings={"features": "standard"}), base))
    show(["Words a second, against `nlp.pipe`", *inputs()], [["lingprof `standard`", *rows]])
    warm, (book,) = inputs()["Book"]
    samples = {"One tweet": inputs()["Tweets"][1][:1], "50 tweets": inputs()["Tweets"][1][:50]}
    samples |= {"CLEAR": inputs()["CLEAR"][1][:200]}
    samples |= {"Quarter of the book": [book[: len(book) // 4]], "Book": [book]}
    for timed in samples.values():
        columns.append(measure("families", warm, timed)["shares"])
    slowest = sorted(columns[0], key=lambda name: -columns[-1][name])[:6]
    others = [name for name in columns[0] if name not in slowest]
    rows = [[name, *(f"{column[name]:.1%}" for column in columns)] for name in slowest]
    worst = (f"{max(column[name] for name in others):.1%}" for column in columns)
    rows.append([f"The slowest of the other {len(others)}", *worst])
    show(["Family, as a share of the parse", *samples], rows)


def stanza():
    """Needs the extra, and a folder of Stanza models in STANZA_RESOURCES_DIR."""
    clear = texts("clear")
    sample = [" ".join(part.split()) for text in clear[:130] for part in text.split("\n")]
    rows = []
    for name, tool in [("Stanza's `bulk_process`", "stanza"), ("lingprof `standard`", "lingprof")]:
        runs = (
            measure(tool, sample[:20], sample[20:], settings={"backend": "stanza"}) for _ in "123"
        )
        rows.append((name, min(run["seconds"] for run in runs)))
    shown = [[name, f"{seconds:.2f} s ({seconds / rows[0][1]:.2f}×)"] for name, seconds in rows]
    show(["CLEAR paragraphs, best of three", "Time"], shown)


def latency():
    warm, timed = inputs()["Tweets"]
    rows = [
        [name, f"{measure(tool, warm, timed[:1000])['seconds']:.2f} ms"]
        for name, tool in [("`nlp(text)`", "spacy_one"), ("`extract_one`, `lftk`", "lingprof_one")]
    ]
    show(["One tweet", "Mean time"], rows)


def scale():
    clear = texts("clear")
    one, two = (
        rate(
            "lingprof",
            clear[:1200],
            clear[1200:],
            cores=n,
            settings={"features": "lftk", "workers": n},
        )
        for n in (1, 2)
    )
    rows = [["1", f"{one:,.0f}"], ["2", f"{two:,.0f} ({two / one:.2f}×)"]]
    show(["Warm workers, `lftk` on CLEAR", "Words a second"], rows)

    def with_new_words(copy):
        """Every tenth word gets an ending that no other copy has."""
        ending = "q" + "bcdfghjklm"[copy]
        for text in clear:
            yield " ".join(w + ending * (i % 10 == 0) for i, w in enumerate(text.split(" ")))

    rows = []
    tenfold = [text for copy in range(10) for text in with_new_words(copy)]
    for label, sample, features, workers in [
        ("One tweet", texts("hateval")[:1], "lftk", 1),
        ("CLEAR", clear, "lftk", 1),
        ("CLEAR, 2 workers", clear, "lftk", 2),
        ("CLEAR, `standard`", clear, "standard", 1),
        ("CLEAR with new words", list(with_new_words(0)), "lftk", 1),
        ("Ten times that", tenfold, "lftk", 1),
    ]:
        seconds, peak = extract(sample, "-f", features, "--workers", workers, cores=workers)
        rows.append([label, f"{seconds:.1f} s", f"{peak:.0f} MB"])
    show(["`lingprof extract -f lftk`", "Time", "Peak memory of a process"], rows)


def patterns():
    names = ["word_ngrams", "cfg", "word_ngrams,cfg", "char_ngrams", "dependency_arcs", "reranking"]
    columns = [measure("patterns", *pair, names=names)["shares"] for pair in inputs().values()]
    rows = [[name, *(f"{column[name]:.0%}" for column in columns)] for name in names]
    show(["Patterns, as a share of our parse", *inputs()], rows)


def shapes():
    words = " ".join(texts("clear")).split()
    endless = " ".join(word for word in words if word.isalpha()).lower()
    book = "\n\n".join(texts("clear"))
    rows = []
    for label, sample in [
        ("1 MB without a sentence end", lambda: [endless[: 10**6]]),
        ("3 MB without one", lambda: [endless[: 3 * 10**6]]),
        ("100,000 one-word rows", lambda: words[:100_000]),
        ("1,000,000 one-word rows", lambda: (words * 2)[: 10**6]),
        ("One text of 20 million characters", lambda: [(book * 5)[: 20 * 10**6]]),
    ]:
        seconds, peak = extract(sample(), "-f", "lftk", "--workers", 1)
        rows.append([label, f"{seconds:.1f} s", f"{peak:,.0f} MB"])
    show(["`lingprof extract -f lftk`", "Time", "Peak memory"], rows)


def commands():
    columns = []
    for size in interfaces.SIZES:
        interfaces.write_inputs(folder := SCRATCH / str(size), size)
        listed = interfaces.commands(folder)
        if not columns:
            for arguments in listed.values():
                command(*arguments)  # This compiles what they need.
        columns.append([command(*arguments) for arguments in listed.values()])
    rows = [
        [name, f"{small[0]:.1f} s", f"{large[0]:.1f} s"]
        for name, small, large in zip(listed, *columns, strict=True)
    ]
    show(["Command", *(f"{size:,} essays" for size in interfaces.SIZES)], rows)


def calls():
    rows = []
    for name in interfaces.calls():
        arguments = [sys.executable, HERE / "interfaces.py", name]
        done = subprocess.run(arguments, capture_output=True, check=True, preexec_fn=lambda: pin(1))
        rows.append([name, *(f"{float(seconds):.2f} s" for seconds in done.stdout.split())])
    show(["Call", "50 essays", "400 essays"], rows)


if __name__ == "__main__":
    sections = [latency, scale, families, patterns, shapes, commands, calls]
    chosen = sys.argv[1:] or ["speed", "peers", *(section.__name__ for section in sections)]
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    extract(["This run compiles and fetches what the others need."], "-f", "all")
    if "speed" in chosen or "peers" in chosen:
        speed("peers" in chosen)
    for section in (*sections, stanza):
        if section.__name__ in chosen:
            section()
