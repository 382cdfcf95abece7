# make browser-games    play whole games by touch in Chromium
# make other-browsers   play a turn in Firefox and in WebKitGTK; needs geckodriver on the PATH
.PHONY: browser-games other-browsers
browser-games: $(BUILD)/fieldpost | test-packages
	@FIELDPOST=$(abspath $<) $(PYTHON) tests/run.py tests/browsers/check_games.py

other-browsers: $(BUILD)/fieldpost | test-packages
	@sh .ci/install other-browsers
	@FIELDPOST=$(abspath $<) $(PYTHON) tests/run.py tests/browsers/check_browsers.py
