# make references: renews tests/daemon/report/reference/. Read the diff before keeping it.
.PHONY: references
references: $(BUILD)/tests/daemon/report/test_references
	@RENEW_REFERENCES=1 $<
