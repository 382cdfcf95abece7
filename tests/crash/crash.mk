# make crash-test  kill the daemon 1,000 times at work; CRASH_SEED=n picks other games

.PHONY: crash-test

crash-test: $(BUILD)/fieldpost | test-packages
	@FIELDPOST=$(abspath $(BUILD)/fieldpost) PYTHONPATH=tests/support CRASH_KILLS=500 \
		$(PYTHON) -B -m unittest tests/crash/test_crashes.py
