# config/ holds the settings, and docs/workflow.md explains the targets.
include: "rules/common.smk"
include: "rules/search.smk"
include: "rules/report.smk"
include: "rules/publish.smk"


rule all:
    """Both papers' runs, tables and figures, the verdicts, the article and the notebooks."""
    default_target: True
    input:
        lambda _: JOBS.all(),


rule audit:
    input:
        lambda _: JOBS.audit(),


rule readings:
    """The grid of readings. The other targets read the published one."""
    input:
        lambda _: JOBS.readings(),
