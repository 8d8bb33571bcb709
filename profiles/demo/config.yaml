keep-going: true
rerun-incomplete: true
nolock: true
scheduler: greedy
quiet: [rules, host]
set-scatter: [demo=1]  # adds config/demo.yaml; rules/common.smk says why it is named here
