# make            build build/fieldpost
# make demo       play a short game by mail and audit it
# make test       run every test; ONLY=word picks those whose path holds the word
# make lint       run the formatters and linters; FILES=... picks files
# make layers     check that the folders use each other one way only; part of lint

BUILD ?= build
CFLAGS ?= -O2 -g
PYTHON := /usr/bin/python3

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wcast-qual
LANGUAGE := -std=c11 -D_DEFAULT_SOURCE -D_POSIX_C_SOURCE=200809L -I. -I$(BUILD)/generated
# Plain -l flags: libetpan's pkg-config flags switch PIE off.
# --as-needed leaves out those that parser/libraries/ loads late.
# Symbols are bound at the start, or each child that reads a mail would bind them afresh.
LIBS := -Wl,--as-needed,-z,now -letpan -lesmtp -lsqlite3 -lssl -lcrypto -lnettle -ljansson -lgumbo \
	-lgmime-3.0 -lgobject-2.0 -lglib-2.0 -licui18n -licuuc \
	-lcurl-gnutls -lhogweed -lutf8proc -levent -lcairo -ldeflate -lfontconfig -lsystemd -lm
# Asked for late, once the packages are in. As system headers they escape our warnings.
headers = $$(pkg-config --cflags-only-I $(1) | sed 's/\(^\| \)-I/ -isystem /g')
GMIME = $(call headers,gmime-3.0)
FREETYPE = $(call headers,freetype2)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

files = $(sort $(shell find $(1) -type f -name '$(2)' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

MAIN := daemon/cli/main.c
SOURCES := $(filter-out $(MAIN),$(call files,rules parser daemon,*.c))
COMMANDS := $(basename $(notdir $(call files,daemon/cli/commands,*.c)))
ASSETS := $(call files,templates migrations rules/books rules/scenarios rules/campaigns,[!.]*)
TEST_SUPPORT := $(call files,tests/support,*.c)
TEST_SOURCES := $(call files,tests,test_*.c)
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
LIBRARY := $(BUILD)/libfieldpost.a
SUPPORT_LIBRARY := $(BUILD)/libsupport.a

.PHONY: all test demo layers lint clean build-packages test-packages always
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/fieldpost

$(BUILD)/fieldpost: $(call objects,$(MAIN)) $(LIBRARY)
	$(LINK)

$(LIBRARY): $(call objects,$(SOURCES)) $(BUILD)/generated/assets.o $(BUILD)/generated/files
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

$(SUPPORT_LIBRARY): $(call objects,$(TEST_SUPPORT))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c | build-packages
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE)

# Rewritten only when a file comes or goes, so that what lists files is made again.
$(BUILD)/generated/files: always
	@mkdir -p $(@D)
	@echo $(SOURCES) $(ASSETS) | cmp -s - $@ || echo $(SOURCES) $(ASSETS) >$@

$(BUILD)/generated/commands.inc: $(BUILD)/generated/files
	@printf 'COMMAND(%s)\n' $(COMMANDS) | grep -v '()' >$@ || true

$(call objects,$(MAIN)): $(BUILD)/generated/commands.inc

$(BUILD)/generated/assets.c: daemon/os/embed.sh $(ASSETS) $(BUILD)/generated/files
	@sh daemon/os/embed.sh $(ASSETS) >$@

$(BUILD)/generated/assets.o: $(BUILD)/generated/assets.c | build-packages
	@$(COMPILE)

$(BUILD)/parser/%.o $(BUILD)/daemon/%.o: LANGUAGE += $(GMIME)
$(BUILD)/daemon/report/drawing/png.o: LANGUAGE += $(FREETYPE)
$(BUILD)/tests/%.o: WARNINGS := -Wall -Wextra
$(call objects,$(TEST_SOURCES) $(TEST_SUPPORT)): | test-packages

$(TEST_PROGRAMS): %: %.o $(SUPPORT_LIBRARY) $(LIBRARY)
	@$(LINK) -lcmocka -lpng

CHOSEN_TESTS = $(foreach t,$(TEST_PROGRAMS) $(call files,tests,test_*.py), \
	$(if $(findstring $(or $(ONLY),tests),$(t)),$(t)))

test: $(BUILD)/fieldpost $(filter $(TEST_PROGRAMS),$(CHOSEN_TESTS)) | test-packages
	@FIELDPOST=$(abspath $(BUILD)/fieldpost) $(PYTHON) tests/run.py $(CHOSEN_TESTS)

demo: $(BUILD)/fieldpost
	@sh docs/demo.sh $(BUILD)/fieldpost

layers: $(BUILD)/fieldpost | test-packages
	@$(PYTHON) .ci/layers.py $(BUILD)

lint: $(if $(FILES),,layers) $(BUILD)/generated/commands.inc | test-packages
	@sh .ci/install lint
	@LANGUAGE_FLAGS="$(LANGUAGE) $(GMIME) $(FREETYPE)" sh .ci/lint $(FILES)

build-packages:
	@sh .ci/install build

test-packages: | build-packages
	@sh .ci/install test

clean:
	rm -rf $(BUILD)

include parser/libraries/late.mk $(wildcard debian/*.mk tests/*/*.mk)
-include $(call files,$(BUILD),*.d)
