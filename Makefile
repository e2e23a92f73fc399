PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
NODE_TOOLS := tests/node_modules/.package-lock.json
GAMES := $(notdir $(wildcard content/*))
NEEDS := PYTHON=$(PYTHON) sh builder/scripts/needs.sh
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate

.PHONY: all test quick firefox validate bench gallery portable lock

## Builds every bundled game into output/.
all: $(INSTALLED)
	@$(NEEDS) pango
	@for game in $(GAMES); do $(BIN)/rulepress build $$game --strict || exit 1; done

test: $(INSTALLED)-dev $(NODE_TOOLS)
	@$(NEEDS) pango fonts git poppler mupdf ghostscript chromium
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	tests/node_modules/.bin/tsc --project builder/rulepress/web/script
	@$(BIN)/python -m compileall -q builder
	$(BIN)/pytest --quiet --numprocesses auto --dist worksteal

## Runs the tests that need no layout and no browser.
quick: $(INSTALLED)-dev
	$(BIN)/pytest --quiet --numprocesses auto $(addprefix tests/,book formula game markdown mistakes rules source)

## Runs the browser tests of the preview and the web edition in Firefox, and fills in a sheet there.
firefox: $(INSTALLED)-dev $(NODE_TOOLS)
	@$(NEEDS) pango poppler firefox
	TEST_BROWSER=firefox $(BIN)/pytest --quiet tests/preview/test_reading.py tests/preview/test_writing.py tests/web/test_app.py tests/web/test_characters.py tests/pdf/in_firefox.py

## Checks every bundled rulebook and blank sheet against PDF/UA-1.
validate: $(INSTALLED)
	@$(NEEDS) pango verapdf
	@for game in $(GAMES); do $(BIN)/rulepress build $$game --all --strict -o output/validated > /dev/null || exit 1; done
	PATH="$(CURDIR)/.tools/verapdf/bin:$$PATH" verapdf --flavour ua1 --format text \
		output/validated/*/*/rulebook.pdf output/validated/*/*/reference.pdf output/validated/*/*/sheets/*blank.pdf

## Measures speed on a generated book, or on BOOK=folder.
bench: $(INSTALLED)-dev
	@$(NEEDS) pango chromium
	$(BIN)/python tests/benchmark/run.py $(BOOK)

## Makes the pictures of the README and the how-to pages.
gallery: $(INSTALLED)
	@$(NEEDS) pango
	$(BIN)/python builder/scripts/gallery.py

## Checks the lock for Windows and macOS, and the oldest versions that pyproject.toml allows.
portable: $(INSTALLED)-dev
	@$(NEEDS) pango
	@sh builder/scripts/portable.sh

## Renews both lock files after a change to the dependencies.
lock:
	$(LOCK) --output-file requirements.lock
	$(LOCK) --extra dev --constraint requirements.lock --output-file tests/requirements.lock

$(INSTALLED): requirements.lock pyproject.toml
	@$(NEEDS) python
	@echo "Installing rulepress and its Python packages into .venv"
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(PIP) --require-hashes --requirement requirements.lock
	@$(PIP) --no-deps --editable .
	@touch $@

$(INSTALLED)-dev: $(INSTALLED) tests/requirements.lock
	@echo "Installing the development tools into .venv"
	@$(PIP) --require-hashes --requirement tests/requirements.lock
	@touch $@

$(NODE_TOOLS): tests/package-lock.json
	@$(NEEDS) npm
	@echo "Installing TypeScript and axe-core into tests/node_modules"
	@cd tests && npm ci --silent --ignore-scripts
	@touch $@
