"""Binary Hunger Games Search (Manjula Devi et al. 2022, doi:10.32604/cmc.2022.019611)."""
