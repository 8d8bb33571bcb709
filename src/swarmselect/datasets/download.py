"""Fetching a registered file: from the mirror, or else from each URL in turn."""

import hashlib
import io
import os
import zipfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import requests
from urllib3.util import Retry

from swarmselect.datasets.register import File
from swarmselect.files import replacing

MIRROR_VARIABLE = "SWARMSELECT_DATA_MIRROR"
LARGEST_BYTES = 200 * 2**20  # eight times the largest registered file


class Unavailable(Exception):
    """No source had the file. The message says how each one failed."""


def matches(content: bytes, checksum: str) -> bool:
    kind, _, expected = checksum.partition(":")
    if kind == "git-blob-sha1":
        return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() == expected
    return hashlib.new(kind, content).hexdigest() == expected


def fetch(file: File, folder: Path, timeout: float = 20, retries: int = 2) -> Path:
    """Put a verified copy of the file under `folder`, unless one is there already."""
    target, mirror = folder / file.path, os.environ.get(MIRROR_VARIABLE)
    failures = []
    if target.exists():
        if matches(target.read_bytes(), file.checksum):
            return target
        raise Unavailable(f"{target} is there but fails its checksum. Move it away to have it downloaded.")
    sources: list[Path | str] = [Path(mirror) / file.path] if mirror else []
    for source in [*sources, *file.urls]:
        try:
            content = source.read_bytes() if isinstance(source, Path) else _download(source, file, timeout, retries)
            if not matches(content, file.checksum):
                raise ValueError("wrong checksum")
        except (OSError, ValueError, zipfile.BadZipFile) as error:
            failures.append(f"{source}: {error}")
            continue
        with replacing(target) as partial:
            partial.write_bytes(content)
        return target
    raise Unavailable("\n".join(failures))


def _download(url: str, file: File, timeout: float, retries: int) -> bytes:
    retry = Retry(
        retries, backoff_factor=0.3, status_forcelist=(429, 500, 502, 503, 504), respect_retry_after_header=False
    )
    with requests.Session() as session:
        session.mount(url, requests.adapters.HTTPAdapter(max_retries=retry))
        response = session.get(url, timeout=timeout, stream=True)
        response.raise_for_status()
        content = _bounded(response.iter_content(2**20))
    if not url.endswith(".zip"):
        return content
    wanted = file.member or PurePosixPath(file.path).name
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            if PurePosixPath(name).match(wanted):
                with archive.open(name) as member:
                    return _bounded(iter(lambda: member.read(2**20), b""))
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
