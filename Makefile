PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
# For the tools that play or serve games as the tests do.
WITH_SUPPORT := PYTHONPATH=tests $(BIN)/python

.PHONY: run install install-all chromium test quick lint wheel docs formats networks playthroughs time-table

run: install
	$(BIN)/voidmind suggest ambush

install: .venv/.core
install-all: .venv/.all

test: lint chromium
	$(PYTEST)

quick: install-all
	$(PYTEST) -m "not slow"

lint: install-all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright

wheel: | $(BIN)/python
	rm -rf build
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .

docs: install
	$(BIN)/python tools/write_docs.py

formats: install-all
	$(WITH_SUPPORT) tools/write_formats.py

networks: install
	$(BIN)/python tools/retrain.py

playthroughs: install
	$(WITH_SUPPORT) tools/write_playthroughs.py

time-table: install-all chromium
	$(WITH_SUPPORT) tools/time_table.py

# The table's tests drive Debian's Chromium. Where it can't be had, they are skipped.
chromium:
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || { \
		root=$$([ "$$(id -u)" = 0 ] || echo sudo -n); \
		$$root apt-get update -qq; \
		$$root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
			chromium fonts-dejavu-core >/dev/null; \
	} || echo "Warning: chromium can't be installed, so the browser tests will be skipped." >&2

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.core: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/.all: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[train,cluster,dev]"
	touch $@ .venv/.core
