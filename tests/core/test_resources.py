import functools
import hashlib
import http.server
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
import spacy

import lingprof
from lingprof import LingprofError, Resource

DATA = b"word,value\n"
TABLE = Resource(
    "table", "a table", "CC0", "", "table==1.0", "table/data.csv", hashlib.sha256(DATA).hexdigest()
)


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A package index on this machine, an empty cache, and the paths that were requested."""
    (tmp_path / "table").mkdir()
    with zipfile.ZipFile(tmp_path / "table" / "table-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("table/data.csv", DATA)
    requests = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    handler = functools.partial(Handler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("PIP_INDEX_URL", address)
        monkeypatch.setenv("LINGPROF_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(spacy.about, "__download_url__", address)
        yield requests
        server.shutdown()


def test_fetched_once_by_racing_users(index, capsys):
    with ThreadPoolExecutor(4) as pool:
        assert {path.read_bytes() for path in pool.map(Resource.path, [TABLE] * 4)} == {DATA}
    assert sum(path.endswith(".whl") for path in index) == 1
    assert "Licence: CC0" in capsys.readouterr().err


def test_a_wrong_hash_stores_nothing(index):
    with pytest.raises(LingprofError, match="pinned SHA-256"):
        attrs.evolve(TABLE, sha256="0" * 64).path()
    assert not TABLE.location.exists()


def test_a_damaged_cache_is_fetched_again(index):
    TABLE.location.parent.mkdir(parents=True)
    TABLE.location.write_bytes(b"word,va")
    assert TABLE.path().read_bytes() == DATA


@pytest.mark.parametrize("name", ["table/table-1.0-py3-none-any.whl", "bare.csv"])
def test_offline_with_a_local_copy(index, tmp_path, monkeypatch, name):
    monkeypatch.setenv("LINGPROF_OFFLINE", "1")
    with pytest.raises(LingprofError, match="lingprof resources add table"):
        TABLE.path()
    (tmp_path / "bare.csv").write_bytes(DATA)
    TABLE.add(tmp_path / name)
    assert TABLE.path().read_bytes() == DATA and index == []


def test_a_model_from_spacys_releases(index, tmp_path):
    release = "nl_core_news_sm-3.8.0"
    spacy.blank("nl").to_disk(tmp_path / "model")
    (tmp_path / release).mkdir()
    with zipfile.ZipFile(tmp_path / release / f"{release}-py3-none-any.whl", "w") as wheel:
        for path in (tmp_path / "model").rglob("*"):
            wheel.write(path, f"nl_core_news_sm/{release}/{path.relative_to(tmp_path / 'model')}")
    assert lingprof.extract("De hond slaapt.", "t_word", language="nl")["t_word"][0] == 3
