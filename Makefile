PYTHON ?= python3
EXTRAS ?= neural,cluster,dev
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run test lint lint-js install

run: install
	$(BIN)/numnlg app

test: install
	$(BIN)/pytest -n 2 --dist loadfile

lint: install lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The one target that needs Node.js.
lint-js:
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings leaderboard_app

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) --version | grep -qE '^Python 3\.(1[1-9]|[2-9][0-9])' || \
		{ echo 'numnlg needs Python 3.11 or later: make PYTHON=python3.11' >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --constraint constraints.txt --editable ".[$(EXTRAS)]"
	touch $@
