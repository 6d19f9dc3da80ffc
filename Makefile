# Needs Python 3.11 or later; `run` and `test-model` need a C++ compiler too.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check install --quiet --constraint constraints.txt

# For example: make run ARGS="payloads --trials 10"
ARGS ?= support --trials 3

.PHONY: run demo install test test-slow test-model check format docs

run: .venv/.local
	$(BIN)/brownout run $(ARGS)

demo: .venv/.runtime
	@$(BIN)/brownout demo

install: .venv/.installed

# Compiled first, since tests start hundreds of processes, and PYTHONDONTWRITEBYTECODE may be set.
test test-slow: .venv/.installed
	$(BIN)/python -m compileall -q brownout client faults scenarios servers
	$(BIN)/pytest --quiet -rfEs --numprocesses 3 --dist loadfile $(SELECT)

test-slow: SELECT = -m slow

test-model: .venv/.local
	$(BIN)/pytest -m model

check: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

docs: .venv/.installed
	$(BIN)/python -m brownout.faults.reference > docs/faults.md
	$(BIN)/python -m brownout.cli.reference > docs/cli.md
	$(BIN)/python -m brownout.scenarios.schemas docs/schemas

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Brownout needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# Without the tools for development, so that the demo starts soon.
.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@touch $@

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	@touch $@ .venv/.runtime

# pip fetches CMake and Ninja if they are missing. CMAKE_ARGS=-DGGML_CUDA=on builds for a GPU.
.venv/.local: .venv/.installed
	@$(BIN)/python -c 'import llama_cpp' 2>/dev/null || { \
		command -v $(firstword $(CXX)) >/dev/null || command -v c++ >/dev/null || \
			{ echo "Running a model in process needs a C++ compiler (g++ or clang++)." >&2; exit 1; }; \
		echo "Building llama-cpp-python. This takes a few minutes, once."; }
	SKBUILD_CMAKE_ARGS="-DLLAVA_BUILD=OFF;-DCMAKE_PROJECT_INCLUDE=$(CURDIR)/tools/lean-llama.cmake" \
		$(PIP) --editable '.[local]'
	@touch $@
