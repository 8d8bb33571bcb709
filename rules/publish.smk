rule agreement:
    """How new runs compare with the published ones."""
    input:
        unpack(lambda w: JOBS.agreement(w.target)),
    output:
        f"{RESULTS}/agreement/{{target}}.txt",
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/agreement/{{target}}.log",
    conda:
        ENVIRONMENT
    shell:
        STEP


rule publish:
    """Replaces data/published. Those files are no rule's output, so nothing else can touch them."""
    input:
        unpack(lambda _: JOBS.publish()),
    localrule: True
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/publish.log",
    conda:
        ENVIRONMENT
    shell:
        STEP
