"""From a task to a choice of features: by the shortlist method, or by any of the optimizers."""
