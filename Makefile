PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
TESTS ?= -n auto --dist worksteal
EXTRAS := alerts,browser,cluster,natasha,parquet,postgresql,pyogrio
QUICK_FOLDERS := advice documents export forums geo language learning ontology prose store values wrappers

.PHONY: install demo test test-quick lint test-lowest

install: $(VENV)/.base

demo: install
	$(BIN)/gleanery demo

test: lint
	$(BIN)/pytest -n auto --dist worksteal

# The packages that need no crawl. QUICK also skips what needs a server, a corpus or the command.
test-quick: $(VENV)/.dev
	QUICK=true $(BIN)/pytest -n auto --dist worksteal --ignore-glob "*/test_crawling.py" \
		$(addprefix tests/,$(QUICK_FOLDERS))

# Every dependency at its lower bound, in an environment that is thrown away. TESTS picks some.
test-lowest:
	set -e; env=$$(mktemp -d); trap 'rm -rf "$$env"' EXIT; \
	$(PYTHON) -m venv "$$env"; \
	"$$env/bin/python" scripts/lowest.py > "$$env/lowest.txt"; \
	"$$env/bin/pip" install --quiet "pip>=25.1"; \
	"$$env/bin/pip" install --quiet -c "$$env/lowest.txt" -e ".[$(EXTRAS)]" --group dev; \
	"$$env/bin/pytest" $(TESTS)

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
