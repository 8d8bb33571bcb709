# `snakemake --cores all readings` runs every combination of these choices. docs/verdicts.md gives each one's basis.
# A choice's first value is the main reading's.
studies:
  readings-functions:
    like: ihho-functions
    choices:
      the number of mutations: &mutations
        10 mutations: {}
        100 mutations: {options: {ihho: {mutations: 100}}}
      what a better neighbour replaces: &neighbour
        the rabbit replaced: {}
        the best hawk replaced too: {options: {ihho: {replace_hawk: true}}}
      OOA: &ooa
        OOA as in its paper: {}
        OOA as in its program: {options: {ooa: {variant: program}}}
      SSA: &ssa
        SSA as in its program: {}
        SSA as in mealpy: {options: {ssa: {variant: mealpy}}}
      the Lévy scale:
        Lévy scale 1: {}
        Lévy scale 0.01: {options: {ihho: {levy_scale: 0.01}, hho: {levy_scale: 0.01}}}
      the form of f6:
        f6 with the floor: {}
        f6 without the floor: {f6_floor: false}
      the rule for ties:
        tiny errors told apart: {}
        errors below 1e-8 tied: {tie_below: 1.0e-8}

  readings-selection:
    like: ihho-selection
    problems: [aeeem-eq, aeeem-jdt, aeeem-lc, aeeem-ml, aeeem-pde, sonar, dermatology, ionosphere]
    runs: 5
    choices:
      the number of mutations: *mutations
      what a better neighbour replaces: *neighbour
      OOA: *ooa
      SSA: *ssa
      scaling: &scaling
        no scaling: {}
        min-max scaling: {scale: true}
      the folds:
        5 folds drawn for each run: {}
        the same 10 folds in all runs: {folds: 10, same_split: true}

  readings-bhgso:
    like: bhgso
    problems: [colon, leukemia, tox-171, coil20, orl, lung-discrete]
    runs: 10
    choices:
      how V makes bits:
        a flip by V(position): {}
        a flip by V(step): {options: {bhgso-v: {argument: step}}}
        a set rule by V(position): {options: {bhgso-v: {rule: set}}}
        a flip by V(real position): {options: {bhgso-v: {argument: real}}}
      a worse move:
        worse moves kept: {}
        worse moves undone: {options: {bhgso-v: {undo_worse: true}, bhgso-s: {undo_worse: true}}}
      the hunger-games move:
        the move of the program: {}
        the move of the equations: {options: {bhgso-v: {reading: eq}, bhgso-s: {reading: eq}}}
      how the rivals make bits:
        threshold rivals: {}
        sigmoid rivals: {options: {beo: &sigmoid {binarisation: sig}, bmpa: *sigmoid, bsca: *sigmoid}}
        V-shaped rivals: {options: {beo: &flip {binarisation: v-flip}, bmpa: *flip, bsca: *flip}}
      the accuracy reported:
        accuracy on private test rows: {}
        accuracy on the validation rows: {reported_accuracy: search}
        accuracy on a searched 20%: {protocol: two-part}
        accuracy on one searched 20% in all runs: {protocol: two-part, same_split: true}
      scaling: *scaling
