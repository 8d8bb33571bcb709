PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed

.PHONY: demo test reproduce audit redraw benchmark pins

demo: $(READY)
	$(BIN)/snakemake --cores all --workflow-profile demo

test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy src
	$(BIN)/pytest -n auto --dist loadgroup

reproduce: $(READY)
	$(BIN)/snakemake --cores all

audit: $(READY)
	$(BIN)/snakemake --cores all audit

redraw: $(READY)
	$(BIN)/snakemake --cores all --workflow-profile redraw

benchmark: $(READY)
	$(BIN)/python -m benchmarks

pins: $(READY)
	$(BIN)/uv pip compile -q pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate -o envs/requirements.txt

$(READY): envs/requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c envs/requirements.txt uv
	$(BIN)/uv pip install -q -p $(BIN)/python --compile-bytecode -r envs/requirements.txt -e .
	touch $@
