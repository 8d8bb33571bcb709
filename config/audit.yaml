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
    job_per: [algorithm]
  bias-diagonal: {like: bias, shift: diagonal}
  bias-alternating: {like: bias, shift: alternating}

  # 2. Ablation
  ablation: &ablation
    like: bias
    algorithms: &strategies [hho, ihho-o, ihho-e, ihho-v, ihho-oe, ihho-ov, ihho-ev, ihho]
    runs: 30
    job_per: []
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
    job_per: [problem]

  # 4. Sensitivity. Each is set beside the same problems and runs of the study that it is like.
  mutations-functions:
    {like: ihho-functions, reading: 30 mutations, algorithms: [ihho], options: {ihho: {mutations: 30}}}
  f6-functions:
    {like: ihho-functions, reading: f6 without the floor, problems: [f6], f6_floor: false, job_per: []}
  ooa-functions:
    {like: ihho-functions, reading: OOA's program, algorithms: [ooa], options: {ooa: {variant: program}}}

  mutations-selection:
    <<: &small {like: ihho-selection, problems: [aeeem-eq, aeeem-lc, sonar, dermatology, ionosphere], runs: 5, job_per: [algorithm]}
    reading: 30 mutations
    algorithms: [ihho]
    options: {ihho: {mutations: 30}}
  ooa-selection: {<<: *small, reading: OOA's program, algorithms: [ooa], options: {ooa: {variant: program}}}
  scaled-selection: {<<: *small, reading: min-max scaling, scale: true}
  folds-selection: {<<: *small, reading: 10 folds, folds: 10}

  v2-bhgso:
    <<: &named {like: bhgso, problems: [colon, leukemia, tox-171, orl, lung-discrete], runs: 10, job_per: [algorithm]}
    reading: V2 in place of V1
    algorithms: [bhgso-v]
    options: {bhgso-v: {transfer: V2}}
  set-bhgso: {<<: *named, reading: the set rule, algorithms: [bhgso-v], options: {bhgso-v: {rule: set}}}
  inv-bhgso: {<<: *named, reading: the inv rule, algorithms: [bhgso-s], options: {bhgso-s: {rule: inv}}}
  eq-bhgso:
    <<: *named
    reading: the equations without the program's quirks
    algorithms: [bhgso-v, bhgso-s]
    options: {bhgso-v: {reading: eq}, bhgso-s: {reading: eq}}
  sig-bhgso:
    <<: *named
    reading: sigmoid rivals (sig)
    algorithms: [beo, bmpa, bsca]
    options: {beo: {binarisation: sig}, bmpa: {binarisation: sig}, bsca: {binarisation: sig}}
  scaled-bhgso: {<<: *named, reading: min-max scaling, scale: true}
  folds-bhgso: {<<: *named, reading: 10 folds, folds: 10}
