# Each target does its own set-up, and does it again when what it installed from has changed.

PYTHON ?= python3
DEMO := .venv-demo
DEV := .venv
# Compiling every module beforehand takes longer than installing it, so Python compiles and keeps those it imports.
unexport PYTHONDONTWRITEBYTECODE
PIP := -m pip install --quiet --disable-pip-version-check --no-compile
# The release that the tests are run with. It goes in first so that the train extra doesn't take the newest.
TORCH := torch==2.13.0
PACKAGE := $(shell find src -name __pycache__ -prune -o -type f -print)

.PHONY: demo test lint pytest

demo: $(DEMO)/.installed
	$(DEMO)/bin/anaphora resolve examples/en.txt examples/es.txt examples/ca.txt

test: $(DEV)/.installed
	$(MAKE) --no-print-directory -j2 lint pytest

pytest: $(DEV)/.installed
	$(DEV)/bin/pytest --numprocesses 2 --dist loadfile

lint: $(DEV)/.installed
	$(DEV)/bin/ruff check
	$(DEV)/bin/ruff format --check
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

# The demo runs what a user gets: the built package, with no extras.
$(DEMO)/.installed: pyproject.toml $(PACKAGE) | $(DEMO)/bin/pip
	$(DEMO)/bin/python $(PIP) .
	@touch $@

$(DEV)/.installed: pyproject.toml tests/integrations/neighbours.txt | $(DEV)/bin/pip
	$(DEV)/bin/python $(PIP) $(TORCH)
	$(DEV)/bin/python $(PIP) --editable '.[train,dev]'
# The migration guide is tested against these. Without their dependencies they can't disturb ours.
	$(DEV)/bin/python $(PIP) --no-deps --upgrade --target $(DEV)/neighbours -r tests/integrations/neighbours.txt
	@touch $@

$(DEMO)/bin/pip $(DEV)/bin/pip:
	$(PYTHON) -m venv $(@:/bin/pip=)
