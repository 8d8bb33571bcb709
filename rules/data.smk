rule download:
    """The original files go to config["data"]. They are no rule's output, so Snakemake never deletes one."""
    localrule: True
    input:
        sources("workflow.data"),
    output:
        f"{RESULTS}/data/{{dataset}}.npz",
    params:
        entry=lambda w: repr(register()[w.dataset].reading),
        arguments=lambda w, output: step(name=w.dataset, folder=config["data"], output=output[0]),
    wildcard_constraints:
        dataset="|".join(name for name in register() if name not in config.get("datasets", {})),
    priority: 100
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/data/{{dataset}}.log",
    conda:
        ENVIRONMENT
    shell:
        call("data.download")


rule read_own_data:
    input:
        lambda w: config["datasets"][w.dataset]["path"],
        sources("datasets.user.table", "datasets.encoding"),
    output:
        f"{RESULTS}/data/{{dataset}}.npz",
    params:
        tracked=lambda w: step(**config["datasets"][w.dataset]),
        arguments=lambda w, output: step(**config["datasets"][w.dataset], output=output[0]),
    wildcard_constraints:
        dataset="|".join(config.get("datasets", {})) or "(?!)",
    priority: 100
    resources:
        **LIGHT,
    log:
        f"{RESULTS}/logs/data/{{dataset}}.log",
    conda:
        ENVIRONMENT
    shell:
        call("data.read_own")
