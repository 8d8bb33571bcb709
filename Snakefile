configfile: "config/workflow.yaml"
configfile: "config/ihho.yaml"
configfile: "config/bhgso.yaml"
configfile: "config/audit.yaml"


include: "rules/common.smk"
include: "rules/data.smk"
include: "rules/search.smk"
include: "rules/report.smk"
include: "rules/publish.smk"


# The runs are listed too, or the committed figures would make a fresh clone look finished.
rule all:
    default_target: True
    input:
        PLAN.run_files(*PAPER_STUDIES),
        PLAN.record_files(*PAPER_STUDIES),
        PLAN.paper_files(),
        rules.report.output,
        PLAN.notebook_files(audit=False),
        rules.agreement.output,
        PLAN.audit_target() if config.get("with_audit") else [],


rule audit:
    input:
        PLAN.audit_target(),
