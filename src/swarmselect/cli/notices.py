"""The library's notices, such as that it is compiling, as lines on standard error."""

import logging
import sys


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)  # looked up now, since a progress bar replaces it


def show_notices() -> None:
    logger = logging.getLogger("swarmselect.jit")
    logger.setLevel(logging.INFO)
    logger.handlers = [_StandardError()]
    logger.propagate = False
