"""`python -m swarmselect.workflow REQUEST`: run the step that a request names, on its arguments."""

import json
import sys
from importlib import import_module
from pathlib import Path

from swarmselect.garbage import collect_seldom

collect_seldom()
request = json.loads(Path(sys.argv[1]).read_text("utf-8"))
module, function = request["step"].split(".")
getattr(import_module(f"swarmselect.workflow.{module}"), function)(**request["arguments"])
