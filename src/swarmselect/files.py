"""Writing files whole or not at all, and recognising their content."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to, which becomes `target` only if the block succeeds."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def digest(content: bytes) -> str:
    """A short checksum, by which content is recognised."""
    return hashlib.sha256(content).hexdigest()[:16]


def digest_of_json(value: object) -> str:
    return digest(json.dumps(value, sort_keys=True).encode())


def write_text(target: Path, text: str) -> None:
    with replacing(target) as partial:
        partial.write_text(text, "utf-8", newline="\n")
