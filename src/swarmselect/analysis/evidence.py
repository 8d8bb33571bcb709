"""How the workflow names the records that a job is to read. A job that only passes them on needs no pandas."""

from collections.abc import Mapping
from typing import Any

EVIDENCE_VARIABLE = "SWARMSELECT_NOTEBOOK_EVIDENCE"
Evidence = Mapping[str, Mapping[str, Any]]  # each study's "file", and its presentation under "keys"
