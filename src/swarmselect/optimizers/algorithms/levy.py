"""Mantegna's Lévy steps, σ n / |n'|^(1/β) for standard normal n and n'. numba freezes these constants into its code."""

from math import gamma, pi, sin

BETA = 1.5
SIGMA = (gamma(1 + BETA) * sin(pi * BETA / 2) / (gamma((1 + BETA) / 2) * BETA * 2 ** ((BETA - 1) / 2))) ** (1 / BETA)
