# A user's overrides as format 1 took them: the demo of version 0.1.0.
results: results/demo
output: results/demo
with_audit: true
studies:
  ihho-functions: {population: 20, iterations: 40, runs: 4, job_per: []}
  ihho-selection: {problems: &data [wine, breast-cancer, digits], max_rows: 300, population: 10, iterations: 10, runs: 4, job_per: []}
  bhgso: {problems: *data, stand_ins: [digits], max_rows: 300, iterations: 20, runs: 5, job_per: []}
  bias: {problems: [f1, f5, f9], population: 20, max_evaluations: 500, runs: 3, job_per: []}
  ablation: {runs: 3}
  ablation-alternating: {runs: 3}
  ablation-selection: {problems: *data}
  heldout: {problems: *data, design_half: [wine], max_rows: 200, max_evaluations: 100, runs: 3, job_per: []}
  mutations-selection: &reading {problems: [wine], runs: 3, job_per: []}
  ooa-selection: *reading
  scaled-selection: *reading
  folds-selection: *reading
  v2-bhgso: *reading
  set-bhgso: *reading
  inv-bhgso: *reading
  eq-bhgso: *reading
  sig-bhgso: *reading
  scaled-bhgso: *reading
  folds-bhgso: *reading
