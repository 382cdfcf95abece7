# make blind-check: the properties of double-blind games, over twenty times as many.
.PHONY: blind-check
blind-check: $(BUILD)/tests/daemon/blind/test_knowledge \
		$(BUILD)/tests/daemon/blind/test_non_interference
	@set -e; for test in $^; do BLIND_SEEDS=20 $$test; done
