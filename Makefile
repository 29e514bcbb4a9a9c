PYTHON ?= python3
BIN := .venv/bin
BIOME := .venv/biome/node_modules/.bin/biome
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4
FROM ?= HEAD
# NumPy's own threads would only compete with the benchmarks' processes.
export OPENBLAS_NUM_THREADS := 1

.PHONY: run test test-quick test-lab test-postgres test-install test-webkit clumsy faults lint catalogues bench load strength

run: .venv/site.installed
	$(BIN)/gin-rummy serve

# TESTS may name the folders or files to run.
test: .venv/test.installed
	$(PYTEST) $(TESTS)

# These tests start browsers, servers or other processes, or play many hands.
NOT_QUICK := browser lab ops releases web/board/test_command.py opponent/test_counting.py opponent/test_levels.py
# These are the slowest of the remaining tests.
NOT_QUICK += engine/test_against_open_spiel.py web/board/test_steps.py web/common/test_words.py \
  web/record/test_joining.py web/review/test_judging_in_parts.py

test-quick: .venv/test.installed
	$(PYTEST) $(addprefix --ignore=tests/,$(NOT_QUICK))

# This target installs PyTorch. Without PyTorch, `make test` skips the tests of training.
test-lab: .venv/test.installed .venv/lab.installed
	$(BIN)/pytest tests/lab/test_runs.py

test-postgres:
	GIN_TEST_DATABASE=postgresql $(MAKE) test

# This needs root, debootstrap and systemd-container. FROM names the release to upgrade from.
test-install: .venv/test.installed
	GIN_TEST_FROM=$(FROM) $(BIN)/pytest --exitfirst --verbose tests/install/run.py

# This needs webkit2gtk-driver, xvfb and xauth.
test-webkit: .venv/test.installed
	$(BIN)/pytest -k webkit tests/browser

# These tests spend most of their time waiting, so they use four processes even on fewer cores.
clumsy: .venv/test.installed
	$(BIN)/pytest --numprocesses 4 --verbose tests/browser/clumsy/run.py

faults: .venv/test.installed
	$(PYTEST) -rPa tests/faults/run.py

lint: .venv/lint.installed $(BIOME)
	$(BIOME) ci --error-on-warnings --colors=off
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

LANGUAGES ?= $(basename $(notdir $(wildcard game/locale/*.po)))

catalogues: .venv/site.installed
	$(BIN)/pybabel --quiet extract --output-file .venv/sentences.pot
	for each in $(LANGUAGES); do \
	  $(BIN)/pybabel update -i .venv/sentences.pot -l $$each -o game/locale/$$each.po || exit; \
	done

bench: .venv/test.installed
	for each in deadwood typed queries shortcuts weight memory coach board puzzles evenness luck long_record; do \
	  $(BIN)/python -m tests.benchmarks.$$each || exit; \
	done

load: .venv/test.installed
	$(BIN)/python -m tests.benchmarks.load
	$(BIN)/python -m tests.benchmarks.growth
	$(BIN)/python -m tests.benchmarks.flood
	$(BIN)/python -m tests.benchmarks.worst 12

MEASURE := $(BIN)/python -m tests.benchmarks

strength: .venv/test.installed
	for level in gentle steady sharp expert; do \
	  $(MEASURE).strength $$level simple && \
	  $(MEASURE).strength $$level simple --target 0 --games 4000 || exit; \
	done
	for rival in 803ca94 patient steady; do $(MEASURE).strength expert $$rival || exit; done
	for each in appraisal agreement "strangers 1000" play_outs taking gin_only marks; do $(MEASURE).$$each || exit; done
	$(MEASURE).hints check .venv/hints.json
	$(MEASURE).hints parts

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# Biome lints the JavaScript and CSS. It is installed from npm, but the site has no build step.
$(BIOME): Makefile | $(BIN)/pip
	npm install --silent --prefix .venv/biome @biomejs/biome@2.6.12
	touch $@

.venv/site.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/%.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable '.[$*]'
	touch $@
