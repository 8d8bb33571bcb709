# One job per study, so that a missing data set holds back only what needs it.
for sheet in outline.PAPER_SHEETS:

    rule:
        name:
            f"draw_{sheet.studies[0].replace('-', '_')}"
        input:
            unpack(lambda _, sheet=sheet: JOBS.draw(sheet)),
        output:
            JOBS.outputs(sheet.files),
        resources:
            **LIGHT,
        log:
            f"{RESULTS}/logs/draw/{sheet.studies[0]}.log",
        conda:
            ENVIRONMENT
        shell:
            STEP


rule draw_audit:
    input:
        unpack(lambda _: JOBS.draw(outline.AUDIT_SHEET)),
    output:
        JOBS.audit_files(),
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/draw/audit.log",
    conda:
        ENVIRONMENT
    shell:
        STEP


rule draw_own_study:
    input:
        unpack(lambda w: JOBS.own_study(w.study)),
    output:
        f"{OUTPUT}studies/{{study}}/report.html",
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/draw/studies/{{study}}.log",
    conda:
        ENVIRONMENT
    shell:
        STEP


rule verdicts:
    input:
        unpack(lambda _: JOBS.verdicts()),
    output:
        JOBS.verdict_files(),
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/verdicts.log",
    conda:
        ENVIRONMENT
    shell:
        STEP


rule own_verdicts:
    input:
        unpack(lambda _: JOBS.own_verdicts()),
    output:
        JOBS.verdict_files(f"{RESULTS}/readings/"),
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/own-verdicts.log",
    conda:
        ENVIRONMENT
    shell:
        STEP


rule report:
    input:
        unpack(lambda _: JOBS.report()),
    output:
        f"{OUTPUT}docs/report.html",
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/report.log",
    conda:
        ENVIRONMENT
    shell:
        STEP


rule article:
    input:
        unpack(lambda _: JOBS.article()),
    output:
        multiext(f"{OUTPUT}docs/article", ".md", ".pdf"),
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/article.log",
    conda:
        ENVIRONMENT
    shell:
        STEP


rule notebook:
    input:
        unpack(lambda w: JOBS.notebook(w.notebook)),
    output:
        JOBS.notebook_file("{notebook,[^/]+}"),
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/notebooks/{{notebook}}.log",
    conda:
        ENVIRONMENT
    shell:
        STEP
