PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
GAMES := $(notdir $(wildcard content/*))
NEEDS := PYTHON=$(PYTHON) sh builder/scripts/needs.sh
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: all test validate bench gallery

## Builds every bundled game into output/.
all: $(INSTALLED)
	@$(NEEDS) pango
	@for game in $(GAMES); do $(BIN)/rulepress build $$game --strict || exit 1; done

test: $(INSTALLED)-dev
	@$(NEEDS) pango fonts git poppler mupdf ghostscript chromium
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --quiet --numprocesses auto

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

## Makes the README's pictures.
gallery: $(INSTALLED)
	@$(NEEDS) pango
	$(BIN)/python builder/scripts/gallery.py

$(INSTALLED): requirements.lock pyproject.toml
	@$(NEEDS) python
	@echo "Installing rulepress and its Python packages into .venv"
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(PIP) --editable .
	@touch $@

$(INSTALLED)-dev: $(INSTALLED)
	@echo "Installing the development tools into .venv"
	@$(PIP) --requirement requirements.lock
	@touch $@
