keep-going: true
rerun-incomplete: true
nolock: true
scheduler: greedy
quiet: [rules, host]
configfile: config/redraw.yaml
forceall: true
