import hashlib
import io
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from swarmselect.datasets.download import MIRROR_VARIABLE, Unavailable, fetch, matches
from swarmselect.datasets.readers import load
from swarmselect.datasets.register import File, register

CONTENT = b"1,2,a\n" * 50
CHECKSUM = "sha256:" + hashlib.sha256(CONTENT).hexdigest()
# fmt: off
SMALLEST_AND_LARGEST_CLASS = {
    "aeeem-eq": (129, 195), "aeeem-jdt": (206, 791), "aeeem-lc": (64, 627), "aeeem-ml": (245, 1617),
    "aeeem-pde": (209, 1288), "sonar": (97, 111), "dermatology": (20, 112), "ionosphere": (126, 225),
    "optdigits": (554, 572), "online-news": (3764, 4164), "online-news-full": (18490, 21154), "colon": (22, 40),
    "leukemia": (25, 47), "tox-171": (39, 45), "coil20": (72, 72), "orl": (10, 10), "lung-discrete": (5, 21),
    "glass": (9, 76), "zoo": (4, 41), "lymphography": (2, 81), "spect": (55, 212), "libras": (24, 24),
    "musk1": (207, 269), "arrhythmia": (2, 245), "lsvt": (42, 84), "wine": (48, 71), "breast-cancer": (212, 357),
    "digits": (174, 183),
}
# fmt: on


@pytest.mark.parametrize("name", register())
def test_reader_against_the_real_file(name, root, tmp_path):
    entry = register()[name]
    folder = root / "data/raw" if all((root / "data/raw" / file.path).exists() for file in entry.files) else tmp_path
    for file in entry.files:
        try:
            fetch(replace(file, urls=[]), folder)
        except Unavailable:
            pytest.skip(f"{file.path} is neither in data/raw nor in the mirror")
    X, y = load(name, folder)
    counts = np.bincount(y)
    assert (X.shape, X.dtype, len(counts)) == ((entry.rows, entry.features), np.float64, entry.classes)
    assert name == "lung" or (counts.min(), counts.max()) == SMALLEST_AND_LARGEST_CLASS[name]
    assert np.isnan(X).sum() == {"dermatology": 8, "arrhythmia": 408}.get(name, 0)


@pytest.fixture
def server(monkeypatch):
    """Makes a File whose URLs are these paths on a loopback server."""
    monkeypatch.delenv(MIRROR_VARIABLE, raising=False)
    archive, requested, released = io.BytesIO(), [], threading.Event()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("../escape.txt", "no")
        zipped.writestr("inner/file.data", CONTENT)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requested.append(self.path)
            if self.path == "/slow":
                released.wait(5)
                return
            if self.path == "/absent" or (self.path == "/flaky" and requested.count("/flaky") == 1):
                return self.send_error(404 if self.path == "/absent" else 503)
            body = {"/wrong": b"other", "/all.zip": archive.getvalue()}.get(self.path, CONTENT)
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:20] if self.path == "/cut" else body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield lambda *paths: File(
            "set/file.data", CHECKSUM, [f"http://127.0.0.1:{httpd.server_port}/{p}" for p in paths]
        )
        released.set()
        httpd.shutdown()


def files_in(folder):
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize("paths", [["absent", "wrong", "cut", "slow", "good"], ["flaky"], ["all.zip"]])
def test_each_url_is_tried_until_one_has_the_file(server, tmp_path, paths):
    assert fetch(server(*paths), tmp_path / "raw", timeout=0.3, retries=1).read_bytes() == CONTENT
    assert files_in(tmp_path) == ["raw/set/file.data"]


def test_a_failed_download_leaves_nothing_and_says_why(server, tmp_path):
    with pytest.raises(Unavailable, match=r"(?s)/wrong: wrong checksum.*/absent: 404"):
        fetch(server("cut", "wrong", "absent"), tmp_path)
    assert files_in(tmp_path) == []


@pytest.mark.parametrize(("mirrored", "url"), [(CONTENT, "absent"), (b"stale", "good")])
def test_the_mirror_comes_first_under_the_same_checksum(server, tmp_path, monkeypatch, mirrored, url):
    (tmp_path / "set").mkdir()
    (tmp_path / "set/file.data").write_bytes(mirrored)
    monkeypatch.setenv(MIRROR_VARIABLE, str(tmp_path))
    assert fetch(server(url), tmp_path / "raw").read_bytes() == CONTENT


def test_a_wrong_file_that_the_user_put_there_is_refused_and_kept(server, tmp_path):
    (tmp_path / "set").mkdir()
    (tmp_path / "set/file.data").write_bytes(b"mine")
    with pytest.raises(Unavailable, match="fails its checksum"):
        fetch(server("good"), tmp_path)
    assert (tmp_path / "set/file.data").read_bytes() == b"mine"


def test_git_checksums():
    assert matches(b"hello\n", "git-blob-sha1:ce013625030ba8dba906f756967f9e9ca394464a")
