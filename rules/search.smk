rule compile:
    """Fills numba's cache once, so that the first jobs do not all compile side by side."""
    output:
        f"{RESULTS}/compiled",
    params:
        arguments=lambda w, output: step(output=output[0]),
    priority: 90
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/compile.log",
    conda:
        ENVIRONMENT
    shell:
        call("search.compile_kernels")


rule search:
    input:
        lambda w: PLAN.search_inputs(w.study, w.job),
        ancient(rules.compile.output),
    output:
        f"{RESULTS}/runs/{{study,[^/]+}}/{{job}}.jsonl",
    params:
        # Snakemake tracks a parameter only if its function takes nothing but the wildcards.
        tracked=lambda w: step(**PLAN.search_arguments(w.study, w.job)),
        arguments=lambda w, output: step(**PLAN.search_arguments(w.study, w.job), output=output[0]),
    priority: lambda w: min(80, int(PLAN.cost(w.study, w.job) ** 0.5))
    threads: 1
    resources:
        mem_mb=2000,
        runtime=lambda w: 10 + int(PLAN.cost(w.study, w.job) / 20),
    log:
        f"{RESULTS}/logs/runs/{{study}}/{{job}}.log",
    conda:
        ENVIRONMENT
    shell:
        call("search.search")
