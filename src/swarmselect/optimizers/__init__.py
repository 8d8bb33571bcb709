"""One file per algorithm, and the run loop that they share."""
