"""Downloads, against a loopback server that fails in the ways that real ones do."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from swarmselect.datasets.download import MIRROR_VARIABLE, Unavailable, fetch, matches
from swarmselect.datasets.register import File

CONTENT = b"1,2,a\n" * 50
CHECKSUM = "sha256:" + hashlib.sha256(CONTENT).hexdigest()


def archive(corrupt=False):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("../escape.txt", "no")
        zipped.writestr("inner/file.data", CONTENT)
    content = bytearray(content.getvalue())
    if corrupt:
        content[content.index(b"inner/file.data") + len("inner/file.data")] = 0xFF  # no such type of block
    return bytes(content)


def answer(status=200, body=CONTENT, sent=None, **headers):
    return status, {"Content-Length": len(body), **headers}, body[:sent]


def busy(retry_after):
    return answer(429, **{"Retry-After": retry_after})


# Each path's answers in turn. The last one repeats.
ANSWERS = {
    "/good": [answer()],
    "/absent": [answer(404)],
    "/wrong": [answer(body=b"other")],
    "/cut": [answer(sent=20)],
    "/down": [answer(503)],
    "/flaky": [answer(503), answer()],
    "/moved": [answer(302, Location="/flaky")],
    "/cut-twice": [answer(sent=20), answer(sent=0), answer()],
    "/cut-silently": [answer(body=CONTENT[:20]), answer()],
    "/limited": [busy(2), busy(30), answer()],
    "/limited-oddly": [busy("soon"), answer()],
    "/limited-for-an-hour": [busy(3600), answer()],
    "/all.zip": [answer(body=archive())],
    "/corrupt.zip": [answer(body=archive(corrupt=True))],
}


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr("tenacity.nap.time.sleep", seconds.append)
    return seconds


@pytest.fixture
def server(monkeypatch):
    """Makes a File whose URLs are these paths on a loopback server."""
    monkeypatch.delenv(MIRROR_VARIABLE, raising=False)
    requested, released = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path == "/slow":
                released.wait(5)
                return
            answers = ANSWERS[self.path]
            status, headers, body = answers[min(requested.count(self.path), len(answers) - 1)]
            requested.append(self.path)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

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


@pytest.mark.parametrize("paths", [["absent", "wrong", "cut", "slow", "corrupt.zip", "good"], ["all.zip"]])
def test_each_url_is_tried_until_one_has_the_file(server, tmp_path, paths):
    assert fetch(server(*paths), tmp_path / "raw", timeout=0.3, retries=1).read_bytes() == CONTENT
    assert files_in(tmp_path) == ["raw/set/file.data"]


@pytest.mark.parametrize(
    ("paths", "expected_waits"),
    [
        (["flaky"], [0.5]),
        (["moved"], [0.5]),
        (["cut-twice"], [0.5, 1]),
        (["cut-silently"], [0.5]),
        (["limited"], [2, 30]),
        (["limited-oddly"], [0.5]),
        (["limited-for-an-hour", "good"], []),
        (["absent", "good"], []),
        (["down", "good"], [0.5, 1, 2, 4]),
    ],
)
def test_a_passing_failure_is_retried_after_a_wait(server, tmp_path, waits, paths, expected_waits):
    assert fetch(server(*paths), tmp_path).read_bytes() == CONTENT
    assert waits == expected_waits


def test_progress_is_shown(server, tmp_path, capsys):
    fetch(server("good"), tmp_path)
    shown = capsys.readouterr().err
    assert "Downloading set/file.data" in shown and "300/300 bytes" in shown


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
