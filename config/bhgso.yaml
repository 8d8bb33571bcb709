# Manjula Devi et al. 2022, doi:10.32604/cmc.2022.019611. docs/assumptions.md says which values the paper states.
studies:
  bhgso:
    protocol: holdout
    problems: [colon, leukemia, tox-171, coil20, orl, lung-discrete,
               glass, zoo, lymphography, spect, ionosphere, dermatology, libras, musk1, arrhythmia, lsvt]
    stand_ins: [glass, zoo, lymphography, spect, ionosphere, dermatology, libras, musk1, arrhythmia, lsvt]
    algorithms: [bhgso-v, bhgso-s, beo, bmpa, baso, bgwo, hlbda, bsca]
    population: 10
    iterations: 100
    runs: 30
    size_weight: 0.01
    neighbors: 5
    folds: 5
    scale: false
    options:
      bhgso-v: {transfer: V1, rule: flip, reading: program}
      bhgso-s: {transfer: S2, rule: set, reading: program}
      beo: {binarisation: threshold}
      bmpa: {binarisation: threshold}
      bsca: {binarisation: threshold}
      baso: {rule: three-way}
