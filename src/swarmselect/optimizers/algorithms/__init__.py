"""One file per algorithm, and the parts that several share.

Each file opens with its update rule, in the symbols of its source. These are common to all: N members move in D
dimensions, within the box from LB to UB, in iterations t = 1..T, and τ = t/T. Products and |·| act on each coordinate.
To be better is to have a strictly lower value.

The order of the random draws, and of the terms in a sum, decides a run's bits, so the published runs depend on both.
"""
