# Use as `snakemake --profile profiles/slurm`. Each rule states its own time and memory.
executor: slurm
jobs: 100
latency-wait: 60
retries: 1
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
