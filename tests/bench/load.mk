# The programs that bench_load.py runs. QUICK=1 makes that bench small.

LOAD_PROGRAMS := $(BUILD)/tests/bench/load_floor $(BUILD)/tests/bench/load_games

$(LOAD_PROGRAMS): %: %.o $(LIBRARY)
	@$(LINK)

bench: $(LOAD_PROGRAMS)
