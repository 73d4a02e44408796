# These use Debian's compilers and libraries, whatever DEPS is.

CROSS ?=
MODEL ?= max
FUZZ ?=
FUZZ_SECONDS ?= 60
FUZZ_RUNS ?= 2000

.PHONY: test-cross bench-cross fuzz test-fuzz

test-cross:  ## The kernel and string tests on other CPUs, under qemu (CROSS=aarch64 for one)
	scripts/tasks/cross.sh "$(BUILD)/cross" $(CROSS)

bench-cross: CROSS_CPU = $(or $(CROSS),aarch64)
bench-cross: FOLDER = $(BUILD)/cross/$(CROSS_CPU)-bench
bench-cross:  ## A smoke run for aarch64 (or CROSS) under qemu, as its CPU MODEL (max)
	scripts/tasks/cross-bench.sh "$(FOLDER)" "$(CROSS_CPU)" "$(MODEL)" $(CMAKE_ARGS)
	STRBENCH_WORKER="$(FOLDER)/bin/worker-$(MODEL)" "$(FOLDER)/bin/strbench" run \
	  --profile $(or $(PROFILE),smoke) --label "$(CROSS_CPU) $(MODEL)" $(if $(OUT),--out "$(OUT)") $(ARGS)

fuzz:  ## Run each libFuzzer target for FUZZ_SECONDS (FUZZ=NAME for one)
	scripts/tasks/fuzz.sh "$(BUILD)/fuzz" SECONDS "$(FUZZ_SECONDS)" $(FUZZ)

test-fuzz:  ## Run each libFuzzer target on FUZZ_RUNS inputs, from a fixed seed
	scripts/tasks/fuzz.sh "$(BUILD)/fuzz" RUNS "$(FUZZ_RUNS)" $(FUZZ)
