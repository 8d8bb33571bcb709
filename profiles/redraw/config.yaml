keep-going: true
rerun-incomplete: true
nolock: true
scheduler: greedy
quiet: [rules, host]
set-scatter: [redraw=1]  # adds config/redraw.yaml; rules/common.smk says why it is named here
forceall: true
