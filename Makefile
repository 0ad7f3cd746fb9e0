PYTHON ?= python3
BIN := .venv/bin
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup

.PHONY: lab test test-slow lint bench notebooks reference

lab: .venv/workbook  ## Open the workbook. Options for JupyterLab go in ARGS.
	$(BIN)/gamelib lab . $(ARGS)

test: .venv/dev  ## Options for pytest go in ARGS.
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/dev  ## All the other tests.
	$(PYTEST) -m slow $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx --yes @biomejs/biome@2 lint --error-on-warnings $(shell git ls-files '*.js')

bench: .venv/dev
	$(BIN)/pip install --quiet --prefer-binary --editable '.[bench]'
	$(BIN)/python -m tests.benchmarks.own_game
	$(BIN)/python -m tests.benchmarks.engines
	$(BIN)/python -m tests.benchmarks.readers
	$(BIN)/python -m tests.benchmarks.posts
	$(BIN)/python -m tests.benchmarks.sliders

notebooks: .venv/dev  ## Run the notebooks in place, and redraw the gallery and posts.
	$(BIN)/python tools/run_notebooks.py --save
	for notebook in notebooks/0[1-6]*.ipynb; do $(BIN)/gamelib post $$notebook --overwrite || exit; done
	$(BIN)/gamelib post notebooks/07_write_your_own_post.ipynb --code --overwrite
	$(BIN)/gamelib post notebooks/08_your_own_rules.ipynb --overwrite

reference: .venv/dev  ## Write docs/reference.md from the docstrings.
	$(BIN)/python tools/write_reference.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# Always by path: the gamelib on PyPI is someone else's package.
.venv/workbook: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --prefer-binary --editable .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --prefer-binary --editable '.[dev]'
	@touch $@ .venv/workbook
