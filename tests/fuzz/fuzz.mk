# make fuzz        fuzz each reader for FUZZ_SECONDS; ONLY=word picks by name
# make fuzz-check  a short pass from a fixed seed

FUZZ_SECONDS ?= 600
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_FLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_CC ?= clang
FUZZ_ALL := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_NAMES := $(foreach n,$(FUZZ_ALL),$(if $(findstring $(or $(ONLY),$(n)),$(n)),$(n)))

.PHONY: fuzz fuzz-check fuzz-programs

$(FUZZ_ALL:%=$(BUILD)/tests/fuzz/fuzz_%): %: %.o $(LIBRARY)
	@$(LINK) -fsanitize=fuzzer

fuzz-programs:
	@sh .ci/install lint
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' \
		CFLAGS='$(FUZZ_FLAGS)' $(FUZZ_NAMES:%=$(FUZZ_BUILD)/tests/fuzz/fuzz_%)

fuzz: fuzz-programs
	@sh tests/fuzz/run.sh $(FUZZ_BUILD) $(FUZZ_SECONDS) $(FUZZ_NAMES)

fuzz-check: fuzz-programs
	@sh tests/fuzz/run.sh $(FUZZ_BUILD) check $(FUZZ_NAMES)
