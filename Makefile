PYTHON ?= python3
BIN := .venv/bin
FROM ?= HEAD
# NumPy's own threads would only compete with the benchmarks' processes.
export OPENBLAS_NUM_THREADS := 1

.PHONY: run test test-postgres test-install test-webkit faults lint catalogues bench load strength

run: .venv/site.installed
	$(BIN)/gin-rummy serve

test: .venv/test.installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

test-postgres:
	GIN_TEST_DATABASE=postgresql $(MAKE) test

# This needs root, debootstrap and systemd-container. FROM names the release to upgrade from.
test-install: .venv/test.installed
	GIN_TEST_FROM=$(FROM) $(BIN)/pytest --exitfirst --verbose tests/install/run.py

# This needs webkit2gtk-driver, xvfb and xauth.
test-webkit: .venv/test.installed
	$(BIN)/pytest tests/browser/webkit.py

faults: .venv/test.installed
	$(BIN)/pytest --capture=no tests/faults/run.py

lint: .venv/lint.installed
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
	for each in deadwood queries weight memory coach puzzles evenness luck long_record; do \
	  $(BIN)/python -m tests.benchmarks.$$each || exit; \
	done

load: .venv/test.installed
	$(BIN)/python -m tests.benchmarks.load
	$(BIN)/python -m tests.benchmarks.growth

ARENA := $(BIN)/gin-rummy arena --games 4000 --seed published
EXPERT := $(BIN)/python -m tests.benchmarks.strength

# To play an older expert too, install it elsewhere and set OLDER to that gin-rummy command.
strength: .venv/test.installed
	for level in gentle steady sharp; do \
	  $(ARENA) $$level simple && $(ARENA) $$level simple --target 0 --games 10000 || exit; \
	done
	for rival in simple patient steady; do $(EXPERT) $$rival || exit; done
	$(EXPERT) simple --target 0 --games 10000
	for rival in cautious five; do $(EXPERT) $$rival --games 400 || exit; done
ifdef OLDER
	$(EXPERT) "$(OLDER) bot --level expert"
	$(EXPERT) "$(OLDER) bot --level expert" --target 0 --games 10000
endif
	for rival in steady patient; do \
	  $(ARENA) sharp $$rival && $(ARENA) sharp $$rival --target 0 --games 10000 || exit; \
	done
	for rules in oklahoma straight old; do \
	  $(ARENA) sharp steady --rules $$rules || exit; \
	done
	for rules in standard oklahoma straight old; do \
	  $(EXPERT) sharp --rules $$rules --games 600 || exit; \
	done
	for rules in oklahoma straight old; do \
	  $(ARENA) steady gentle --rules $$rules --games 600 || exit; \
	  $(EXPERT) steady --rules $$rules --games 600 || exit; \
	done
	$(EXPERT) "$(BIN)/python -m tests.benchmarks.open_spiel_bot" --games 200
	$(BIN)/python -m tests.benchmarks.appraisal
	$(BIN)/python -m tests.benchmarks.hints
	$(BIN)/python -m tests.benchmarks.ideas

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/site.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/%.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable '.[$*]'
	touch $@
