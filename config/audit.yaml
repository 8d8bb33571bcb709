# `snakemake --cores all audit`. docs/audit.md explains the budgets.
algorithms:
  ihho-o: {method: ihho, label: Opposition, options: {energy: false, vns: false}}
  ihho-e: {method: ihho, label: Energy, options: {opposition: false, vns: false}}
  ihho-v: {method: ihho, label: VNS, options: {opposition: false, energy: false}}
  ihho-oe: {method: ihho, label: Opposition + energy, options: {vns: false}}
  ihho-ov: {method: ihho, label: Opposition + VNS, options: {energy: false}}
  ihho-ev: {method: ihho, label: Energy + VNS, options: {opposition: false}}

studies:
  # 1. Bias to the centre and the diagonal
  bias:
    protocol: function
    problems: [f1, f2, f3, f4, f5, f6, f7, f9, f10, f11, f12, f13]
    algorithms: [ihho, hho, pso, ssa, ooa, dbo, hgs, de, random]
    population: 50
    max_evaluations: 25000
    runs: 10
  bias-diagonal: {like: bias, shift: diagonal}
  bias-alternating: {like: bias, shift: alternating}

  # 2. Ablation
  ablation: &ablation
    like: bias
    algorithms: &strategies [hho, ihho-o, ihho-e, ihho-v, ihho-oe, ihho-ov, ihho-ev, ihho]
    runs: 30
  ablation-alternating: {<<: *ablation, shift: alternating}
  ablation-selection:
    like: heldout
    problems: [aeeem-eq, aeeem-jdt, aeeem-lc, aeeem-ml, aeeem-pde, sonar, dermatology, ionosphere]
    algorithms: *strategies

  # 3. Held-out comparison
  heldout:
    protocol: nested
    problems: [aeeem-eq, aeeem-jdt, aeeem-lc, aeeem-ml, aeeem-pde, glass, zoo, dermatology, libras, colon, tox-171, orl,
               sonar, ionosphere, optdigits, online-news, leukemia, coil20, lung-discrete, lymphography, spect, musk1,
               arrhythmia, lsvt]
    design_half: [aeeem-eq, aeeem-jdt, aeeem-lc, aeeem-ml, aeeem-pde, glass, zoo, dermatology, libras, colon, tox-171, orl]
    algorithms: [sift, ihho, hho, pso, ssa, ooa, dbo, bhgso-v, bhgso-s, beo, bmpa, baso, bgwo, hlbda, bsca,
                 all-features, random, forward, filter]
    population: 20
    max_evaluations: 1000
    runs: 10
    size_weight: 0.01
    scale: true
    max_rows: 800

  # 4. BHGSO-V beside random search, on the paper's budget and splits
  stalling: {like: bhgso, algorithms: [bhgso-v, random]}

  # 5. Our HGS at the settings of its authors' published results (Yang et al. 2021, doi:10.1016/j.eswa.2021.114864)
  hgs-published:
    protocol: function
    problems: [f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23]
    algorithms: [hgs]
    population: 30
    iterations: 1000
    runs: 30
    f6_floor: false

  # 6. A suite whose optima are shifted and rotated, at its competition's budget, beside strong baselines
  cec2022:
    protocol: function
    problems: [cec2022]
    dimensions: 10
    algorithms: [ihho, hho, hgs, cma-es, lshade, random]
    population: 30
    max_evaluations: 200000
    runs: 30
