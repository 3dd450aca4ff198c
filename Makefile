PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
EXTRAS := browser,cluster,natasha,parquet,postgresql,pyogrio

.PHONY: install demo test lint

install: $(VENV)/.base

demo: install
	$(BIN)/gleanery demo

test: lint
	$(BIN)/pytest -n auto --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/.base: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

# Dependency groups need pip 25.1.
$(VENV)/.dev: $(VENV)/.base
	$(BIN)/pip install --quiet "pip>=25.1"
	$(BIN)/pip install --quiet -c constraints.txt -e ".[$(EXTRAS)]" --group dev
	touch $@
