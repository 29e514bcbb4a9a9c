PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench strength

run: .venv/site.installed
	$(BIN)/gin-rummy serve

test: .venv/test.installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

lint: .venv/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/test.installed
	$(BIN)/python -m tests.benchmarks.deadwood
	$(BIN)/python -m tests.benchmarks.queries
	$(BIN)/python -m tests.benchmarks.weight
	$(BIN)/python -m tests.benchmarks.memory

ARENA := $(BIN)/gin-rummy arena --games 4000 --seed published

strength: .venv/test.installed
	for level in gentle steady expert; do \
	  $(ARENA) $$level simple && $(ARENA) $$level simple --target 0 --games 10000 || exit; \
	done
	for rival in patient steady cautious five; do \
	  $(ARENA) expert "$$rival" || exit; \
	done
	$(ARENA) expert "$(BIN)/python -m tests.benchmarks.open_spiel_bot" --games 200

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/site.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/%.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
