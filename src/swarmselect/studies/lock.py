"""One run at a time in a folder."""

from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout


def lock_folder(folder: Path) -> AbstractContextManager[object]:
    """Take a lock that the system releases when this process ends, however it ends. Keep the result to keep it."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        return FileLock(folder / ".lock", thread_local=False).acquire(blocking=False)
    except Timeout:
        raise ValueError(f"Another run is at work in {folder.resolve()}. Wait for it, or stop it.") from None
