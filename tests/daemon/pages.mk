.PHONY: page-references
references: page-references
page-references: $(BUILD)/fieldpost
	@RENEW_REFERENCES=1 FIELDPOST=$(abspath $<) $(PYTHON) tests/run.py \
		tests/daemon/report/pages/test_page_references.py
