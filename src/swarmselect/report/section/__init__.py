"""The experiments section of any study, always about its first algorithm."""
