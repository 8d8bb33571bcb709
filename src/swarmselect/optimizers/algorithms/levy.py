"""The constants of Mantegna's Lévy step, σ u / |v|^(1/β) for standard normal u and v."""

from math import gamma, pi, sin

BETA = 1.5
SIGMA = (gamma(1 + BETA) * sin(pi * BETA / 2) / (gamma((1 + BETA) / 2) * BETA * 2 ** ((BETA - 1) / 2))) ** (1 / BETA)
