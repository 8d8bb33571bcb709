"""The replication article."""
