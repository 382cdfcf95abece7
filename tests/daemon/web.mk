# make web-check   the live table behind real Caddy and nginx, and its time limits

.PHONY: web-check

web-check: $(BUILD)/fieldpost | test-packages
	@sh .ci/install proxies
	@FIELDPOST=$(abspath $(BUILD)/fieldpost) PYTHONPATH=tests/support \
		$(PYTHON) -B -m unittest -v tests/daemon/web/check_hosting.py
