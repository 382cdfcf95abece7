# make list-check  post whole games through Mailman 3 and Discourse's reply trimmer

.PHONY: list-check

list-check: $(BUILD)/fieldpost | test-packages
	@sh .ci/install list-check
	@FIELDPOST=$(abspath $(BUILD)/fieldpost) PYTHONPATH=tests/support \
		$(PYTHON) -B -m unittest -v tests/lists/check_lists.py
