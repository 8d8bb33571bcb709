# Where things go, and the base seed. schema.yaml documents every key of every file here.
seed: 0
data: data/raw
results: results
output: .
reuse_published: false
with_audit: false
with_readings: false
