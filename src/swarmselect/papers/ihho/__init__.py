"""Improved Harris Hawks Optimization (Zhang et al. 2024, doi:10.32604/cmc.2024.053892)."""
