"""From (study, problem, algorithm) to flat run records."""
