rule collect:
    input:
        records=lambda w: PLAN.record_sources(w.study),
        code=sources("workflow.records"),
    output:
        f"{RESULTS}/records/{{study}}.parquet",
    params:
        tracked=lambda w: step(**PLAN.record_keys(w.study)),
        arguments=lambda w, input, output: step(
            **PLAN.record_keys(w.study), paths=list(input.records), output=output[0]
        ),
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/collect/{{study}}.log",
    conda:
        ENVIRONMENT
    shell:
        call("records.collect")


# One job per study, so that a missing data set holds back only what needs it.
for study, (paper, items) in PAPER_ITEMS.items():

    rule:
        name:
            f"draw_{study.replace('-', '_')}"
        input:
            PLAN.record_files(study),
            sources("workflow.papers", f"report.{paper}"),
        output:
            PLAN.item_files(paper, items),
        params:
            arguments=step(study=study, root=OUTPUT, **PLAN.context(study)),
        resources:
            **LIGHT,
        log:
            f"{RESULTS}/logs/draw/{study}.log",
        conda:
            ENVIRONMENT
        shell:
            call("papers.draw")


rule claims:
    input:
        PLAN.record_files(*PAPER_STUDIES),
        sources("workflow.papers"),
    output:
        multiext(f"{OUTPUT}tables/claims", ".csv", ".md"),
    params:
        arguments=step(root=OUTPUT, **PLAN.context(*PAPER_STUDIES)),
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/claims.log",
    conda:
        ENVIRONMENT
    shell:
        call("papers.judge")


rule draw_audit:
    input:
        PLAN.audit_context()["records"].values(),
        sources("workflow.audit"),
    output:
        PLAN.audit_files(),
    params:
        arguments=step(root=OUTPUT, **PLAN.audit_context()),
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/draw/audit.log",
    conda:
        ENVIRONMENT
    shell:
        call("audit.draw")


rule report:
    """The audit is shown as it stands in tables/audit and figures/audit, and is not run for the report's sake."""
    input:
        PLAN.paper_files(),
        PLAN.audit_files() if config.get("with_audit") else [],
        sources("workflow.pages"),
        "src/swarmselect/report/page.html",
    output:
        f"{OUTPUT}docs/report.html",
    params:
        arguments=lambda w, output: step(output=output[0]),
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/report.log",
    conda:
        ENVIRONMENT
    shell:
        call("pages.report")


rule notebook:
    input:
        lambda w: PLAN.notebook_context(w.notebook)["records"].values(),
        source="notebooks/source/{notebook}.py",
        code=sources("workflow.pages", "report.ihho", "report.bhgso", "workflow.audit", "report.verdicts"),
    output:
        f"{OUTPUT}notebooks/{{notebook,[^/]+}}.ipynb",
    params:
        tracked=lambda w: step(**PLAN.notebook_context(w.notebook)),
        arguments=lambda w, input, output: step(
            source=input.source, context=PLAN.notebook_context(w.notebook), output=output[0]
        ),
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/notebooks/{{notebook}}.log",
    conda:
        ENVIRONMENT
    shell:
        call("pages.notebook")
