# The studies that only format 1 of the config defined. One is added if a user's config names it.
studies:
  mutations-functions:
    {like: ihho-functions, reading: 30 mutations, algorithms: [ihho], options: {ihho: {mutations: 30}}}
  f6-functions:
    {like: ihho-functions, reading: f6 without the floor, problems: [f6], f6_floor: false}
  ooa-functions:
    {like: ihho-functions, reading: OOA's program, algorithms: [ooa], options: {ooa: {variant: program}}}

  mutations-selection:
    <<: &small {like: ihho-selection, problems: [aeeem-eq, aeeem-lc, sonar, dermatology, ionosphere], runs: 5}
    reading: 30 mutations
    algorithms: [ihho]
    options: {ihho: {mutations: 30}}
  ooa-selection: {<<: *small, reading: OOA's program, algorithms: [ooa], options: {ooa: {variant: program}}}
  scaled-selection: {<<: *small, reading: min-max scaling, scale: true}
  folds-selection: {<<: *small, reading: 10 folds, folds: 10}

  v2-bhgso:
    <<: &named {like: bhgso, problems: [colon, leukemia, tox-171, orl, lung-discrete], runs: 10}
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
