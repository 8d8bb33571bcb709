"""The audit: what the papers' own experiments cannot show."""
