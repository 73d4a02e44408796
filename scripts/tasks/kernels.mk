# These use Debian's compilers and libraries, whatever DEPS is.

CROSS ?=
FUZZ ?=
FUZZ_SECONDS ?= 60

.PHONY: test-cross fuzz

test-cross:  ## The kernel and string tests on other CPUs, under qemu (CROSS=aarch64 for one)
	scripts/tasks/cross.sh "$(BUILD)/cross" $(CROSS)

fuzz:  ## Run each libFuzzer target for FUZZ_SECONDS (FUZZ=NAME for one)
	scripts/tasks/fuzz.sh "$(BUILD)/fuzz" "$(FUZZ_SECONDS)" $(FUZZ)
