"""What the Snakefile calls: the plan of jobs, and the steps that they run."""
