"""`python -m benchmarks [SECTION ...]`: time swarmselect beside its peers, on one thread, and print Markdown tables."""

import os
import sys
from importlib import import_module

SECTIONS = (
    "scorer",
    "models",
    "optimizers",
    "study",
    "selection",
    "quality",
    "shortlist",
    "startup",
    "limits",
    "growth",
    "online_news",
)

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"
for section in sys.argv[1:] or SECTIONS:
    if section not in SECTIONS:
        sys.exit(f"Choose sections from: {', '.join(SECTIONS)}")
    for title, table in import_module(f"benchmarks.{section}").tables():
        print(f"\n### {title}\n\n{table.to_markdown(index=False, disable_numparse=True)}", flush=True)
