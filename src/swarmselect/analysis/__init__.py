"""From records to summaries, rank tests and verdicts."""
