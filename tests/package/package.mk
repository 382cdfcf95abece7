# make package-check   build the package and a fresh clone, and play a game with each

.PHONY: package-check

package-check: deb | test-packages
	@sh .ci/install package-check
	@env -u MAKEFLAGS -u MFLAGS -u MAKELEVEL -u BUILD PACKAGE=$$(echo $(abspath $(BUILD))/fieldpost_*.deb) \
		$(PYTHON) -B -m unittest -v tests/package/check_package.py
