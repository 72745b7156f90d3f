"""Real worker processes, a real cluster on this machine, and runs that are killed."""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
import pytest

import lingprof
from lingprof import Extractor, Family, LingprofError, LingprofWarning
from support import COMMAND, EXAMPLES, ROOT, run

distributed = pytest.importorskip("distributed", reason="needs the extra `dask`")
psutil = pytest.importorskip("psutil", reason="needs the extra `dask`")

WORDS = " ".join(path.read_text("utf-8") for path in sorted(EXAMPLES.glob("texts/*"))).split()
TEXTS = [" ".join(random.Random(i).choices(WORDS, k=150)) for i in range(1800)]


@pytest.fixture(scope="module")
def alone(lftk):
    return lftk.extract(TEXTS)


@pytest.fixture
def source(tmp_path):
    pl.DataFrame({"text": TEXTS}).write_csv(tmp_path / "in.csv")
    return tmp_path / "in.csv"


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def start(source, *arguments):
    """Start a run, and return once it has finished a batch."""
    out = source.with_name("out.parquet")
    command = [*COMMAND, "extract", source, "-f", "lftk", "-o", out, *arguments]
    process = psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    wait_for(lambda: list(source.parent.glob(".out.parquet.parts/*.arrow")))
    return process, out


def test_workers_give_the_same_table(alone):
    with Extractor("lftk", workers=2) as extractor:
        assert extractor.extract(TEXTS).equals(alone)
        with pytest.warns(LingprofWarning, match="1 of 2 texts failed"):
            assert extractor.extract([(x for x in "a"), "Hi"])["t_word"].to_list() == [None, 1]


def test_a_treebank_with_workers():
    table = lingprof.extract(EXAMPLES / "birds.conllu", "n_noun", workers=2)
    assert table["n_noun"].to_list() == [3]


def test_a_script_without_a_guard_and_with_its_own_family(tmp_path):
    script = """
import os, numpy, lingprof
mine = lingprof.Family("mine")
mine.each(lambda unit: os.getpid(), key="pid")
mine.each(lambda unit: int(os.environ["OPENBLAS_NUM_THREADS"]), key="threads")

@lingprof.jit
def doubled(x):
    return 2 * x

mine.derive(lambda t_word: doubled(t_word), key="twice")
table = lingprof.extract(["word " * 20_000] * 40, mine, model="blank", workers=2)
print(os.getpid() in set(table["pid"]), *set(table["threads"]), *set(table["twice"]))
"""
    (tmp_path / "script.py").write_text(script)
    # With -c, as in a notebook, the family's code has no file to be imported from.
    for arguments in ([tmp_path / "script.py"], ["-c", script]):
        printed = subprocess.check_output([sys.executable, *arguments], text=True)
        assert printed.split() == ["False", "1.0", "40000.0"]


def test_a_worker_that_dies_gives_an_error_and_the_extractor_recovers():
    mine = Family("mine")
    mine.each(lambda unit: os._exit(1) if unit.text == "die" else 1, key="alive")
    with Extractor(mine, model="blank", workers=2) as extractor:
        with pytest.raises(LingprofError, match="worker process died"):
            extractor.extract(["live", "die"])
        assert extractor.extract(["live"])["alive"].to_list() == [1]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_output_or_worker_and_carries_on(source, alone, stop):
    process, out = start(source, "--workers", "2")
    children = process.children(recursive=True)
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode in (130, -9) and not out.exists()
    wait_for(lambda: not any(c.is_running() and c.status() != "zombie" for c in children))

    assert "Carrying on" in run("extract", source, "-f", "lftk", "-o", out).stderr
    assert pl.read_parquet(out).equals(alone)
    assert sorted(path.name for path in source.parent.iterdir()) == ["in.csv", "out.parquet"]


@pytest.mark.parametrize("change", [None, "text", "option"])
def test_only_an_unchanged_run_carries_on(tmp_path, capsys, change):
    def interrupted():
        yield from TEXTS[:300]
        raise KeyboardInterrupt

    out = tmp_path / "out.csv"
    with pytest.raises(KeyboardInterrupt):
        Extractor("t_word", model="blank").write(interrupted(), out)
    texts = ["Changed", *TEXTS[1:300]] if change == "text" else TEXTS[:300]
    extractor = Extractor("t_word", model="blank", options={"stop_words": change != "option"})
    extractor.write(texts, out)
    assert ("Carrying on" in capsys.readouterr().err) == (change is None)
    assert pl.read_csv(out)["t_word"].equals(extractor.extract(texts)["t_word"])


def test_two_runs_cannot_write_one_file(tmp_path):
    extractor, out = Extractor("t_word", model="blank"), tmp_path / "out.csv"

    def texts():
        with pytest.raises(LingprofError, match="Another run"):
            extractor.write(["a"], out)
        yield "Two words"

    extractor.write(texts(), out)
    assert pl.read_csv(out)["t_word"].to_list() == [2]


class Cluster:
    def __init__(self, folder):
        self._file = folder / "scheduler.json"
        self.processes = []
        self._start("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")
        self.client = distributed.Client(scheduler_file=str(self._file), set_as_default=False)
        self.address = self.client.scheduler.address

    def _start(self, *arguments, **environment):
        command = [Path(sys.executable).with_name("dask"), *arguments, "--no-dashboard"]
        command += ["--host", "127.0.0.1", "--scheduler-file", self._file]
        self.processes.append(subprocess.Popen(command, env={**os.environ, **environment}))

    def add_worker(self, **environment):
        listening = ("--dashboard-address", "127.0.0.1:0")
        self._start("worker", "--nthreads", "1", "--no-nanny", *listening, **environment)
        self.client.wait_for_workers(len(self.processes) - 1, timeout=120)


@pytest.fixture
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    cluster.client.close()
    for process in cluster.processes:
        process.kill()
        process.wait()


def test_a_cluster_gives_the_same_table_even_if_a_worker_is_killed(cluster, source, alone):
    cluster.add_worker()
    cluster.add_worker()
    assert lingprof.extract(TEXTS, "lftk", scheduler=cluster.client).equals(alone)
    process, out = start(source, "--scheduler", cluster.address)
    cluster.processes[-1].kill()
    assert process.poll() is None
    assert process.wait(timeout=120) == 0 and pl.read_parquet(out).equals(alone)


def test_a_cluster_has_few_batches_in_flight_and_does_not_hang_without_workers(cluster):
    import dask

    cluster.add_worker()
    taken = []
    texts = (taken.append(i) or "word " * 50_000 for i in range(100))
    stream = Extractor("t_word", model="blank", scheduler=cluster.client).stream(texts)
    next(stream)
    assert len(taken) == 3
    cluster.processes[-1].kill()
    with (
        dask.config.set({"distributed.scheduler.no-workers-timeout": "1s"}),
        pytest.raises(LingprofError, match="no workers"),
    ):
        list(stream)


def test_a_worker_with_another_signature_is_refused(cluster, tmp_path):
    pack = ROOT / "tests" / "packs" / "tiny_pack"
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--target",
        tmp_path,
        pack,
    ]
    subprocess.run(install, check=True)
    cluster.add_worker(PYTHONPATH=str(tmp_path))
    with pytest.raises(LingprofError, match=r"Refusing tcp.*differs in plugins.tiny-pack"):
        lingprof.extract("Hi", "all", model="blank", scheduler=cluster.address)
