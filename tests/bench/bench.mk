# make bench      measure speed and memory; ONLY=word picks by name
# make dieharder  test the dice's randomness, in about 20 minutes

BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/bench_*.c))
BENCHES := $(foreach b,$(BENCH_PROGRAMS) $(wildcard tests/bench/bench_*.py), \
	$(if $(findstring $(or $(ONLY),bench),$(b)),$(b)))
DICE_STREAM := $(BUILD)/tests/bench/dice_stream
# All that dieharder rates "Good", but those of the 200s that need a tuple size.
DIEHARDER_TESTS := 0 1 2 3 4 8 9 10 11 12 13 15 16 17 100 101 102 204 205 206 207 208 209

.PHONY: bench dieharder

$(BENCH_PROGRAMS) $(DICE_STREAM): %: %.o $(SUPPORT_LIBRARY) $(LIBRARY)
	@$(LINK) -lcmocka

bench: $(BUILD)/fieldpost $(filter $(BENCH_PROGRAMS),$(BENCHES)) | test-packages
	@set -e; for bench in $(BENCHES); do \
		echo "== $${bench##*/}"; \
		case $$bench in *.py) run='$(PYTHON) -B' ;; *) run= ;; esac; \
		FIELDPOST=$(abspath $(BUILD)/fieldpost) PYTHONPATH=tests/support $$run $$bench; \
	done

dieharder: $(DICE_STREAM)
	@sh .ci/install dieharder
	@for test in $(DIEHARDER_TESTS); do \
		$(DICE_STREAM) $$test | dieharder -g 200 -d $$test | grep -E 'PASSED|WEAK|FAILED'; \
	done
