import sys
from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.utils import min_version

from swarmselect.papers import outline
from swarmselect.studies.lock import lock_folder
from swarmselect.workflow.jobs import Jobs, share_interpreter
from swarmselect.workflow.plan import Plan

min_version("9.0")

# A profile names its overlay in config/ under set-scatter, which this workflow has no other use for. Under configfile
# or config, the user's own --configfile or --config would replace it.
OVERLAYS = list(workflow.resource_settings.overwrite_scatter)
try:
    PLAN = Plan(config, OVERLAYS, Path(str(workflow.basedir)))
except ValueError as error:
    raise WorkflowError(str(error)) from None
JOBS = Jobs(PLAN)
RESULTS, OUTPUT = PLAN.results, PLAN.output
if workflow.is_main_process and PLAN.notice():
    print(PLAN.notice(), file=sys.stderr)

LIGHT = {"mem_mb": 2000, "runtime": 15}
ENVIRONMENT = "../envs/environment.yaml"
STEP = "python -m swarmselect.workflow {input.request:q} > {log:q} 2>&1"
LOCKS = []
share_interpreter()


onstart:
    # Snakemake's own lock outlives a killed run, so the profiles turn it off.
    try:
        LOCKS.append(lock_folder(Path(".snakemake")))
    except ValueError as error:
        raise WorkflowError(str(error)) from None
    # Snakemake 9.27's default rate limit adds a lasting one-second poll for each finished job, and soon uses a whole
    # core. No command-line value turns it off. A limit that the user chose stays.
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if limit and (limit.max_jobs, limit.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


onerror:
    from swarmselect.workflow.data import missing_data

    print(missing_data(Path(RESULTS), Path(PLAN.config["data"])), file=sys.stderr)


onsuccess:
    for path in sorted(Path(RESULTS).glob("agreement/*.txt")):
        print(path.read_text(), end="", file=sys.stderr)
    print(PLAN.notice(), file=sys.stderr)
