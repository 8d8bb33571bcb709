# Zhang et al. 2024, doi:10.32604/cmc.2024.053892. docs/assumptions.md says which values the paper states.
studies:
  ihho-functions:
    protocol: function
    problems: [f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23]
    algorithms: [ihho, hho, pso, ssa, ooa, dbo]
    population: 200
    iterations: 1500
    runs: 10
    f6_floor: true
    options: &options
      ihho: {mutations: 10, both_signs: true, replace_hawk: false, levy_scale: 1.0, clip_dives: true}
      hho: {levy_scale: 1.0, clip_dives: true}
      ooa: {variant: paper}
      dbo: {groups: scaled}
    traced: [f1, f9, f14]

  ihho-selection:
    protocol: cross-validation
    problems: [aeeem-eq, aeeem-jdt, aeeem-lc, aeeem-ml, aeeem-pde, sonar, dermatology, ionosphere, optdigits, online-news]
    algorithms: [all-features, ihho, hho, pso, ssa, ooa, dbo]
    population: 100
    iterations: 150
    runs: 10
    size_weight: 0.02
    neighbors: 5
    folds: 5
    scale: false
    options: *options
