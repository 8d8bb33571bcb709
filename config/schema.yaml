$schema: https://json-schema.org/draft/2020-12/schema
description: The workflow's config. The names of algorithms, options and data sets are checked on top of this.
type: object
additionalProperties: false
required: [seed, data, results, output, studies]
properties:
  seed: {type: integer, description: The base seed.}
  data: {type: string, description: The folder of downloaded files.}
  results: {type: string, description: The folder of run records and logs.}
  output: {type: string, description: "The folder that gets tables/, figures/, notebooks/ and the report."}
  reuse_published: {type: boolean, description: Take runs from data/published where their settings are the same.}
  with_audit: {type: boolean, description: Make the audit part of the default target.}
  with_readings: {type: boolean, description: "Run the grid of readings for the verdicts, and do not read the published one."}
  datasets:
    description: Your own data sets, by name.
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [path, target]
      properties:
        path: {type: string, description: Any file that `swarmselect select` reads.}
        target: {type: string, description: The column of class labels.}
        group: {type: string, description: A column whose rows stay in one fold. By default it is found from the data.}
        ignore: {type: array, items: {type: string}, description: Columns to leave out.}
        feature: {type: array, items: {type: string}, description: Columns that are no IDs or counters.}
        independent: {type: boolean, description: "Use random folds, however alike some rows are."}
        missing: {type: array, items: {type: string}, description: Words or numbers that mean no value.}
        keep_class: {type: array, items: {type: string}, description: "Values of the target, such as NA, that are classes."}
        encoding: {type: string, description: "A text file's encoding, such as gbk."}
        decimal: {enum: [".", ","], description: "The decimal mark, where the file leaves it open."}
  algorithms:
    description: Your own algorithms, and variants of registered ones, by name.
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [method]
      properties:
        method: {type: string, description: "A registered name, or a .py file that defines `algorithm`."}
        label: {type: string}
        options: {type: object}
  studies:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/study"}

$defs:
  name: {type: string, pattern: "^[a-z0-9][a-z0-9-]*$"}
  names: {type: array, items: {type: string}, uniqueItems: true}
  count: {type: integer, minimum: 1}
  counts: {type: [integer, array], minimum: 1, items: {$ref: "#/$defs/count"}}
  entries: {type: array, items: {type: [string, object]}, uniqueItems: true, minItems: 1}
  limit: {type: [integer, "null"], minimum: 1}
  job_per:
    description: What gets jobs of its own. By default runs are cut into jobs by their cost. No result depends on it.
    type: array
    items: {enum: [problem, algorithm, run]}
  study:
    type: object
    additionalProperties: false
    properties:
      like: {type: string, description: The study whose keys and seeds this one inherits.}
      reading: {type: string, description: A remark on what the study tries.}
      choices:
        description: >-
          Makes the study a grid of readings. Each choice has its values, the main one first, and each value has the keys
          that it changes.
        type: object
        additionalProperties: {type: object, additionalProperties: {$ref: "#/$defs/study"}}
      vary: {$ref: "#/$defs/names", description: The choices to vary. By default all.}
      reported_accuracy:
        description: The accuracy on which claims are judged, where there is a test part.
        enum: [test, search]
      resamples: {$ref: "#/$defs/count", description: "Of the runs, for a claim's bootstrap share. 1,000 by default."}
      tie_below: {type: number, minimum: 0, description: Errors below this count as 0 when claims are judged.}
      protocol:
        description: >-
          function: minimise f(x). cross-validation: the mean accuracy over all folds. two-part: one fold validates and the
          others train. holdout: one fold validates and one is a private test part. nested: one fold is a private test
          part and the rest is cross-validated.
        enum: [function, cross-validation, two-part, holdout, nested]
      problems: {$ref: "#/$defs/entries", description: "Names, or entries as in docs/studies.md."}
      algorithms: {$ref: "#/$defs/entries"}
      more_problems: {$ref: "#/$defs/names", description: Added to `problems`.}
      more_algorithms: {$ref: "#/$defs/names", description: Added to `algorithms`.}
      stand_ins: {$ref: "#/$defs/names", description: Data sets that stand in for ones that the paper does not name.}
      design_half: {$ref: "#/$defs/names", description: The data sets on which the default selector was designed.}
      traced: {$ref: "#/$defs/names", description: Functions on which the first algorithm's first run is traced.}
      runs: {type: integer, minimum: 2, description: "With a test part, run r tests on fold r mod `folds`."}
      population: {type: integer, minimum: 2}
      iterations: {$ref: "#/$defs/limit"}
      max_evaluations: {$ref: "#/$defs/limit"}
      options: {type: object, additionalProperties: {type: object}, description: Each algorithm's own options.}
      shift: {enum: [none, diagonal, alternating], description: "-0.1 of the range, or 0.15 (-1)^j of it."}
      f6_floor: {type: boolean}
      dimensions: {$ref: "#/$defs/counts", description: "Of f1 to f13 and the suites. A list makes a problem of each."}
      instances: {$ref: "#/$defs/counts", description: "BBOB's instances, or how many, which the runs take in turn."}
      model: {type: string, description: "knn, linear, svm, tree, forest, boosting, or a .py file that defines `model`."}
      scoring: {type: string, description: "A scikit-learn scorer's name, or a .py file that defines `scoring`."}
      test_size: {type: number, description: The share of the rows in a part that is held back. By default one fold.}
      size_weight: {type: number, minimum: 0, exclusiveMaximum: 1}
      neighbors: {$ref: "#/$defs/count"}
      folds: {type: integer, minimum: 3}
      same_split: {type: boolean, description: Every run takes the split of run 0.}
      scale: {type: boolean, description: Min-max scaling by the rows that the search may see.}
      max_rows: {$ref: "#/$defs/limit", description: Larger data sets are sampled down to this.}
      job_per: {$ref: "#/$defs/job_per"}
      per_problem:
        description: Keys that differ for one problem.
        type: object
        additionalProperties:
          type: object
          additionalProperties: false
          properties:
            population: {type: integer, minimum: 2}
            iterations: {$ref: "#/$defs/limit"}
            max_evaluations: {$ref: "#/$defs/limit"}
            max_rows: {$ref: "#/$defs/limit"}
            job_per: {$ref: "#/$defs/job_per"}
