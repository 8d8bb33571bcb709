configfile: "config/workflow.yaml"
configfile: "config/ihho.yaml"
configfile: "config/bhgso.yaml"


include: "rules/common.smk"
include: "rules/data.smk"
include: "rules/search.smk"


rule all:
    default_target: True
    input:
        PLAN.run_files(*PLAN.studies),
