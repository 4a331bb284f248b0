PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test lint bench install

# Play in the terminal.
run: $(VENV)/installed
	@$(BIN)/mailgame try

# Just make .venv/bin/mailgame.
install: $(VENV)/installed
	@echo "Installed: $(BIN)/mailgame"

# With worksteal a folder's tests stay with one worker, so its servers start once, and no worker ends early.
test: $(VENV)/installed-test
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

lint: $(VENV)/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

bench: $(VENV)/installed-test
	$(BIN)/python -m benchmarks.compare $(ARGS)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing mailgame into $(VENV) ..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

# pip would compile on one core. Like pip, this passes over a file that does not compile.
# A third of the libraries' source is never imported here, so it is left out.
$(VENV)/installed-%: pyproject.toml | $(BIN)/pip
	@echo "Installing mailgame and its $* tools into $(VENV) ..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --editable '.[$*]'
	@$(BIN)/python -m compileall -qq -j0 -x 'numpy/(.*/)?(tests|f2py|distutils)/|pygments/lexers/|async_api/' $(VENV)/lib mailgame || true
	@touch $@ $(VENV)/installed

$(BIN)/pip:
	@command -v $(PYTHON) >/dev/null || \
		{ echo "There is no $(PYTHON). Install Python 3.11 or later, or name yours: make PYTHON=python3.11" >&2; exit 1; }
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "mailgame needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) -V 2>&1). Name a newer one: make PYTHON=python3.11" >&2; exit 1; }
	@$(PYTHON) -c 'import venv, ensurepip' 2>/dev/null || \
		{ echo "$(PYTHON) cannot make a virtual environment. On Debian or Ubuntu: sudo apt-get install python3-venv" >&2; exit 1; }
	@$(PYTHON) -m venv $(VENV)
