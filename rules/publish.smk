rule agreement:
    """How this run compares with the published one."""
    input:
        PLAN.record_files(*(study for study in PAPER_STUDIES if study not in PLAN.reusing)),
    output:
        f"{RESULTS}/agreement.txt",
    params:
        arguments=lambda w, input, output: step(paths=list(input), output=output[0]),
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/agreement.log",
    conda:
        ENVIRONMENT
    shell:
        call("records.compare_with_published")


rule publish:
    """Replaces data/published. Those files are no rule's output, so nothing else can touch them."""
    input:
        PLAN.record_files(*PLAN.studies),
    params:
        arguments=step(**PLAN.context(*PLAN.studies)),
    localrule: True
    log:
        f"{RESULTS}/logs/publish.log",
    conda:
        ENVIRONMENT
    shell:
        call("records.publish")


onsuccess:
    print(PLAN.agreement(), file=sys.stderr)
