"""The time and memory of a command in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

SWARMSELECT = Path(sys.executable).with_name("swarmselect")
# A process inherits its parent's peak memory, so a small one stands between the benchmark and the command.
_WATCHER = """
import json, resource, subprocess, sys, time
started = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True)
wall, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps([done.returncode, wall, used.ru_utime + used.ru_stime, megabytes, done.stdout]))
"""


class Usage(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: str
    errors: str


def run(*command, fails=False, **environment):
    watched = [sys.executable, "-c", _WATCHER, *map(str, command)]
    done = subprocess.run(watched, env=os.environ | environment, check=True, capture_output=True, text=True)
    status, *measures = json.loads(done.stdout)
    if bool(status) != fails:
        raise RuntimeError(f"{command} ended with status {status}:\n{done.stderr}")
    return Usage(*measures, done.stderr)
