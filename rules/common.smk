import sys

from snakemake.exceptions import WorkflowError
from snakemake.utils import min_version, validate

from swarmselect.datasets.register import register
from swarmselect.studies.config import PAPER_STUDIES
from swarmselect.workflow.outputs import PAPER_ITEMS
from swarmselect.workflow.plan import Plan, share_interpreter, step
from swarmselect.workflow.sources import sources

min_version("9.0")
validate(config, "../config/schema.yaml", set_default=False)
try:
    PLAN = Plan(config)
except ValueError as error:
    raise WorkflowError(str(error)) from None

RESULTS, OUTPUT = PLAN.results, PLAN.output
LIGHT = {"mem_mb": 2000, "runtime": 15}
ENVIRONMENT = "../envs/environment.yaml"
share_interpreter()


def call(function):
    """The shell command that runs a function of swarmselect.workflow on `params.arguments`."""
    return f"python -m swarmselect.workflow {function} {{params.arguments:q}} > {{log:q}} 2>&1"


onerror:
    print(PLAN.missing_data(), file=sys.stderr)


# With its rate limit on, Snakemake 9.27 adds a lasting one-second poll for each finished job, and soon uses a whole
# core. No command-line value turns the limit off.
onstart:
    workflow.scheduler.job_rate_limiter = None
