"""`python -m swarmselect.workflow MODULE.FUNCTION JSON`: run one step of the workflow with these keyword arguments."""

import json
import sys
from importlib import import_module

module, function = sys.argv[1].split(".")
getattr(import_module(f"swarmselect.workflow.{module}"), function)(**json.loads(sys.argv[2]))
