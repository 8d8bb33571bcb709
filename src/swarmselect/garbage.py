"""The garbage collector's settings for a process that is ours alone. A library call must not change them."""

import atexit
import gc

YOUNG_OBJECTS = 200_000  # between two collections; Python's default is 2,000 or fewer


def collect_seldom() -> None:
    """Imports and compiling make millions of lasting objects, and the collector would search them again and again.

    Its last searches, at exit, take half a second and free what the system is about to free anyway.
    """
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)
