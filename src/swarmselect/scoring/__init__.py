"""From a subset of features to its fitness."""
