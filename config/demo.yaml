# The whole workflow at small scale, on data that ships with scikit-learn. Its numbers mean nothing.
results: results/demo
output: results/demo
with_audit: true
with_readings: true
studies:
  ihho-functions: {problems: [f1, f5, f6, f9, f10, f14], population: 20, iterations: 40, runs: 4, resamples: 50}
  ihho-selection: {problems: &data [wine, breast-cancer, digits], max_rows: 300, population: 10, iterations: 10, runs: 4,
                   resamples: 50}
  bhgso: {problems: *data, stand_ins: [digits], max_rows: 300, iterations: 20, runs: 5, resamples: 50}
  bias: {problems: [f1, f5, f9], population: 20, max_evaluations: 500, runs: 3}
  ablation: {runs: 3}
  ablation-alternating: {runs: 3}
  ablation-selection: {problems: *data}
  heldout: {problems: *data, design_half: [wine], max_rows: 200, max_evaluations: 100, runs: 3}
  stalling: {runs: 3}
  hgs-published: {problems: [f1, f9, f14], iterations: 30, runs: 3}
  cec2022: {problems: [f5, f9, f10], algorithms: [ihho, hho, hgs, de, random], max_evaluations: 600, runs: 3}  # needs no suite
  readings-functions: {problems: [f1, f6, f9, f14], runs: 3, vary: [OOA, the rule for ties]}
  readings-selection: {problems: [wine], runs: 3, vary: [scaling, the folds]}
  readings-bhgso: {problems: [wine], runs: 3, vary: [a worse move, the accuracy reported]}
