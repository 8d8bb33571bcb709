import sys
from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.settings.types import DeploymentMethod
from snakemake.utils import min_version

HOME = Path(str(workflow.basedir))
try:
    from swarmselect.garbage import collect_seldom

    collect_seldom()
    from swarmselect.papers import outline
    from swarmselect.studies.lock import lock_folder
    from swarmselect.workflow import software
    from swarmselect.workflow.jobs import Jobs
    from swarmselect.workflow.plan import Plan
except ModuleNotFoundError as error:
    source = HOME if (HOME / "pyproject.toml").exists() else "PATH_OF_THE_WHEEL_OR_CLONE"
    raise WorkflowError(
        f"The Python that runs this Snakemake lacks {error.name}. Install the project there with:\n"
        f'    {sys.executable} -m pip install "{source}[workflow]"'
    ) from None

min_version("9.27")

# A profile names its overlay in config/ under set-scatter, which this workflow has no other use for. Under configfile
# or config, the user's own --configfile or --config would replace it.
OVERLAYS = list(workflow.resource_settings.overwrite_scatter)
try:
    software.check_libraries()
    PLAN = Plan(config, OVERLAYS, HOME)
except ValueError as error:
    raise WorkflowError(str(error)) from None
JOBS = Jobs(PLAN)
RESULTS, OUTPUT = PLAN.results, PLAN.output
if workflow.is_main_process and PLAN.notice():
    print(PLAN.notice(), file=sys.stderr)

if DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method:
    PYTHON = "python"
    ENVIRONMENT = software.conda_environment(HOME / "envs/environment.yaml")
    software.share_package()
    workflow.deployment_settings.conda_not_block_search_path_envvars = True  # or it would drop that PYTHONPATH
else:
    PYTHON = software.share_interpreter()
    ENVIRONMENT = "../envs/environment.yaml"

STEP = f"{PYTHON} -m swarmselect.workflow {{input.request:q}} > {{log:q}} 2>&1"
LIGHT = {"mem_mb": 2000, "runtime": 15}
LOCKS = []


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
