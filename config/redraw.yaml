# Every table and figure from data/published, with no data and no search.
results: results/redraw
reuse_published: true
with_audit: true
