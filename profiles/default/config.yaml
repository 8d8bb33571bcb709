# A missing data set stops only the jobs that need it, and a killed run resumes with the same command.
keep-going: true
rerun-incomplete: true
nolock: true
scheduler: greedy
quiet: [rules, host]
