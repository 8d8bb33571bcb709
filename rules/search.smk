rule download:
    """The original files go to config["data"]. They are no rule's output, so Snakemake never deletes one."""
    input:
        unpack(lambda w: JOBS.download(w.dataset)),
    output:
        JOBS.fetched("{dataset}"),
    localrule: True
    priority: 1000
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/data/{{dataset}}.log",
    conda:
        ENVIRONMENT
    shell:
        STEP


rule search:
    """One batch of the runs that the store lacks."""
    input:
        request=ancient(PLAN.request_file("{batch}").as_posix()),
        data=lambda w: [ancient(JOBS.fetched(name)) for name in JOBS.search(w.batch)["downloads"]],
    output:
        f"{RESULTS}/runs/{{batch,[^/]+}}.jsonl",
    priority: lambda w: min(999, int(JOBS.search(w.batch)["seconds"]))
    threads: 1
    resources:
        mem_mb=2000,
        runtime=lambda w: 15 + int(JOBS.search(w.batch)["seconds"] / 4),
    log:
        f"{RESULTS}/logs/runs/{{batch}}.log",
    conda:
        ENVIRONMENT
    shell:
        STEP


rule collect:
    input:
        unpack(lambda w: JOBS.collect(w.study)),
    output:
        f"{RESULTS}/records/{{study}}.parquet",
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/collect/{{study}}.log",
    conda:
        ENVIRONMENT
    shell:
        STEP
