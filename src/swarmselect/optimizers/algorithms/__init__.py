"""One file per algorithm, and the parts that several share."""
