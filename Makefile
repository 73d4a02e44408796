# Each target installs what it needs. `make help` lists the targets and the variables.

BUILD ?= build
JOBS ?= $(shell scripts/tasks/jobs.sh)
# A build folder remembers where its dependencies came from.
ifndef DEPS
  DEPS := $(shell cat "$(BUILD)/deps" 2>/dev/null || scripts/tasks/apt.sh --choose)
endif
ifeq ($(filter $(DEPS),apt conda none),)
  $(error DEPS is '$(DEPS)', and must be apt, conda or none)
endif

export CMAKE_BUILD_PARALLEL_LEVEL := $(JOBS)
ifeq ($(DEPS),conda)
  ENVIRONMENT := $(abspath $(BUILD))/environment
  TOOLS := env PATH="$(ENVIRONMENT)/bin:$$PATH" CXX="$(ENVIRONMENT)/bin/g++" \
    CMAKE_PREFIX_PATH="$(ENVIRONMENT)"
endif
CONFIGURE = $(TOOLS) cmake -S . -G Ninja --log-level=WARNING -DSTRBENCH_TESTS=ON $(CMAKE_ARGS)
CTEST = $(TOOLS) scripts/tasks/ctest.sh

.PHONY: build bench test test-address test-threads test-worker lint findings help
.PHONY: configure configure-address dependencies
.NOTPARALLEL:

build: configure  ## Build the program, as $(BUILD)/bin/strbench
	$(TOOLS) cmake --build "$(BUILD)" --target strbench-command

bench: build  ## Build, measure, and write a result folder with its report
	"$(BUILD)/bin/strbench" run $(if $(PROFILE),--profile $(PROFILE)) $(if $(OUT),--out "$(OUT)") $(ARGS)

test: test-address test-threads test-worker  ## Run every test: the three targets below

test-address: configure-address  ## The C++ tests, under ASan and UBSan
	$(CTEST) "$(BUILD)/address" --exclude-regex '_threads$$'

test-threads: dependencies  ## The threaded C++ tests, under TSan
	$(CONFIGURE) -B "$(BUILD)/threads" -DSTRBENCH_WORKER=OFF -DSTRBENCH_SANITIZE=thread
	$(CTEST) "$(BUILD)/threads" --tests-regex '_threads$$'

test-worker: build configure-address  ## The other C++ tests, then pytest with a real smoke run
	$(CTEST) "$(BUILD)" --not-in "$(BUILD)/address"
	$(TOOLS) cmake --build "$(BUILD)" --target strbench-faulty-worker
	$(TOOLS) cmake --build "$(BUILD)" --target strbench-pytest

lint: configure  ## Run clang-format, ruff, mypy and clang-tidy (needs a conda client)
	@scripts/tasks/conda.sh scripts/tasks/linters.yml "$(BUILD)/linters"
	"$(BUILD)/linters/bin/python" scripts/tasks/lint.py "$(BUILD)" $(JOBS)

findings: configure  ## Write docs/findings.md and its figures from results/reference
	$(TOOLS) cmake --build "$(BUILD)" --target strbench-findings

help:  ## Show this
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' $(MAKEFILE_LIST) | awk -F'|' '{ printf "  make %-14s %s\n", $$1, $$2 }'
	@echo
	@echo '  BUILD=DIR            the build folder (build)'
	@echo '  DEPS=apt|conda|none  the system packages, environment.yml without root, or your own'
	@echo '  JOBS=N               compilers run at once (one for each allowed CPU, if memory holds them)'
	@echo '  CMAKE_ARGS=...       more arguments for CMake'
	@echo '  STRICT_SKIPS=1       fail on a skipped test, unless tests/expected-skips.txt has its reason'
	@echo '  PROFILE=NAME         for bench: smoke, default or paper'
	@echo '  OUT=DIR              for bench: the result folder'
	@echo '  ARGS=...             for bench: more arguments for `strbench run`'

configure: dependencies
	$(CONFIGURE) -B "$(BUILD)"

configure-address: dependencies
	$(CONFIGURE) -B "$(BUILD)/address" -DSTRBENCH_WORKER=OFF -DSTRBENCH_SANITIZE=address,undefined

dependencies:
ifeq ($(DEPS),apt)
	@scripts/tasks/apt.sh
else ifeq ($(DEPS),conda)
	@scripts/tasks/conda.sh environment.yml "$(ENVIRONMENT)"
	@$(TOOLS) scripts/tasks/stringzilla.sh "$(ENVIRONMENT)"
endif
# CMake would go on using the compiler and the libraries that it found before.
	@if [ "$$(cat "$(BUILD)/deps" 2>/dev/null)" != $(DEPS) ]; then \
	  for folder in . address threads; do \
	    rm -rf "$(BUILD)/$$folder/CMakeCache.txt" "$(BUILD)/$$folder/CMakeFiles"; \
	  done; \
	  mkdir -p "$(BUILD)" && echo $(DEPS) > "$(BUILD)/deps"; \
	fi

include $(wildcard scripts/tasks/*.mk)
