"""Fetching a registered file: from the mirror, or else from each URL in turn."""

import hashlib
import io
import os
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

import requests
import tenacity
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from swarmselect.datasets.register import File
from swarmselect.files import replacing

MIRROR_VARIABLE = "SWARMSELECT_DATA_MIRROR"
LARGEST_BYTES = 200 * 2**20  # eight times the largest registered file
BUSY_STATUSES = (408, 429, 500, 502, 503, 504)
BACKOFF_SECONDS = 0.5  # doubles with each retry
LONGEST_WAIT_SECONDS = 120  # if a server asks for more, the next one is tried


class Unavailable(Exception):
    """No source had the file. The message says how each one failed."""


def matches(content: bytes, checksum: str) -> bool:
    kind, _, expected = checksum.partition(":")
    if kind == "git-blob-sha1":
        return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() == expected
    return hashlib.new(kind, content).hexdigest() == expected


def fetch(file: File, folder: Path, timeout: float = 20, retries: int = 4) -> Path:
    """Put a verified copy of the file under `folder`, unless one is there already."""
    target, mirror = folder / file.path, os.environ.get(MIRROR_VARIABLE)
    if target.exists():
        if matches(target.read_bytes(), file.checksum):
            return target
        raise Unavailable(f"{target} is there but fails its checksum. Move it away to have it downloaded.")
    failures = []
    sources: list[Path | str] = [Path(mirror) / file.path] if mirror else []
    for source in [*sources, *file.urls]:
        try:
            if isinstance(source, Path):
                content = _verified(source.read_bytes(), file)
            else:
                content = _retrying(retries)(_download, source, file, timeout)
        except (OSError, ValueError) as error:
            failures.append(f"{source}: {error}")
            continue
        with replacing(target) as partial:
            partial.write_bytes(content)
        return target
    raise Unavailable("\n".join(failures))


def _verified(content: bytes, file: File) -> bytes:
    if not matches(content, file.checksum):
        raise ValueError("wrong checksum")
    return content


def _retrying(retries: int) -> tenacity.Retrying:
    """Persist with a server that is busy or cuts its answer. Give up early where there may be no network at all."""
    backoff = tenacity.wait_exponential(multiplier=BACKOFF_SECONDS)

    def error_of(state: tenacity.RetryCallState) -> BaseException | None:
        return state.outcome.exception() if state.outcome else None

    def stop(state: tenacity.RetryCallState) -> bool:
        error = error_of(state)
        if isinstance(error, requests.HTTPError) and error.response is not None:
            worth_waiting = error.response.status_code in BUSY_STATUSES and _retry_after(error) <= LONGEST_WAIT_SECONDS
            allowed = retries if worth_waiting else 0
        elif isinstance(error, requests.exceptions.ChunkedEncodingError):
            allowed = retries
        else:
            allowed = min(retries, 1)
        return state.attempt_number > allowed

    def wait(state: tenacity.RetryCallState) -> float:
        return max(backoff(state), _retry_after(error_of(state)))

    def announce(state: tenacity.RetryCallState) -> None:
        if _retry_after(error_of(state)):
            print(f"The server is busy. Trying again in {state.upcoming_sleep:.0f} s.", file=sys.stderr)

    failed = tenacity.retry_if_exception_type((OSError, ValueError))
    return tenacity.Retrying(retry=failed, stop=stop, wait=wait, before_sleep=announce, reraise=True)


def _retry_after(error: BaseException | None) -> float:
    """The seconds that the server asked us to wait, or 0."""
    if not isinstance(error, requests.HTTPError) or error.response is None:
        return 0
    try:
        return Retry().parse_retry_after(error.response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0


def _download(url: str, file: File, timeout: float) -> bytes:
    with requests.get(url, timeout=timeout, stream=True) as response:
        response.raise_for_status()
        content = _read_with_progress(response, file.path)
    return _verified(_unzipped(content, file) if url.endswith(".zip") else content, file)


def _read_with_progress(response: requests.Response, name: str) -> bytes:
    columns = (TextColumn("Downloading {task.description}"), BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True)) as progress:
        size = None if "Content-Encoding" in response.headers else response.raw.length_remaining
        task = progress.add_task(name, total=size)

        def chunks() -> Iterator[bytes]:
            for chunk in response.iter_content(2**16):
                progress.advance(task, len(chunk))
                yield chunk

        return _bounded(chunks())


def _unzipped(content: bytes, file: File) -> bytes:
    wanted = file.member or PurePosixPath(file.path).name
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                if PurePosixPath(name).match(wanted):
                    with archive.open(name) as member:
                        return _bounded(iter(lambda: member.read(2**20), b""))
    except Exception as error:  # each of zipfile's codecs has errors of its own
        raise ValueError(f"the archive cannot be read: {error}") from error
    raise ValueError(f"the archive has no {wanted}")


def _bounded(chunks: Iterable[bytes]) -> bytes:
    content = bytearray()
    for chunk in chunks:
        content += chunk
        if len(content) > LARGEST_BYTES:
            raise ValueError("far larger than expected")
    return bytes(content)


def missing_message(files: Iterable[File], folder: Path) -> str:
    lines = ["These data files could not be had. Everything that does not need them is built."]
    for file in files:
        lines += [f"  Put at {folder / file.path}" + (f" (member {file.member})" if file.member else "") + ", from:"]
        lines += [f"    {url}" for url in file.urls]
    return "\n".join([*lines, f"Or set {MIRROR_VARIABLE} to a folder laid out as <dataset>/<file>. Then run again."])
