# make install, make uninstall   honour PREFIX and DESTDIR
# make deb                       build the Debian package into $(BUILD)

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
UNITDIR ?= $(PREFIX)/lib/systemd/system
DOCDIR := $(DATADIR)/doc/fieldpost
DEB_TREE := $(BUILD)/deb/fieldpost

# MODE:SOURCE:DESTINATION
INSTALLED = 755:$(BUILD)/fieldpost:$(BINDIR)/fieldpost \
	644:$(BUILD)/fieldpost.1:$(DATADIR)/man/man1/fieldpost.1 \
	644:$(BUILD)/fieldpost.conf.5:$(DATADIR)/man/man5/fieldpost.conf.5 \
	644:debian/fieldpost.bash:$(DATADIR)/bash-completion/completions/fieldpost \
	644:$(BUILD)/fieldpost.service:$(UNITDIR)/fieldpost.service \
	644:$(BUILD)/fieldpost-web.service:$(UNITDIR)/fieldpost-web.service \
	644:debian/fieldpost.sysusers:$(PREFIX)/lib/sysusers.d/fieldpost.conf \
	644:debian/home.tmpfiles:$(PREFIX)/lib/tmpfiles.d/fieldpost.conf \
	$(foreach page,$(wildcard README.md) $(call files,docs,[!.]*),644:$(page):$(DOCDIR)/$(page))
field = $(word $(1),$(subst :, ,$(2)))

define newline


endef

.PHONY: install uninstall deb

install: $(foreach file,$(INSTALLED),$(call field,2,$(file)))
	$(foreach file,$(INSTALLED),@install -D -m $(call field,1,$(file)) \
		$(call field,2,$(file)) "$(DESTDIR)$(call field,3,$(file))"$(newline))
	@echo "Installed in $(DESTDIR)$(PREFIX). To run it as a service, see docs/hosting.md."

# The home and the service's user stay: they hold games.
uninstall:
	@rm -f $(foreach file,$(INSTALLED),"$(DESTDIR)$(call field,3,$(file))")
	@rm -rf "$(DESTDIR)$(DOCDIR)"

$(BUILD)/fieldpost.1: debian/manual.sh $(BUILD)/fieldpost
	@sh debian/manual.sh $(BUILD)/fieldpost >$@

$(BUILD)/fieldpost.conf.5: debian/settings.awk docs/configuration.md
	@mkdir -p $(@D)
	@awk -f $^ >$@

# Made every time, since they hold BINDIR.
$(BUILD)/fieldpost.service: debian/service.in always
$(BUILD)/fieldpost-web.service: debian/web-service.in always
$(BUILD)/fieldpost.service $(BUILD)/fieldpost-web.service:
	@mkdir -p $(@D)
	@rm -f $@
	@sed 's|@BINDIR@|$(BINDIR)|' $(filter %.in,$^) >$@

# In a copy, since dpkg-buildpackage cleans its tree and writes beside it.
deb: | build-packages
	@sh .ci/install deb
	@rm -rf $(BUILD)/deb $(BUILD)/fieldpost_*.deb
	@mkdir -p $(DEB_TREE)
	@cp -R $(wildcard Makefile README.md .ci daemon debian docs migrations parser rules templates) $(DEB_TREE)
	@cd $(DEB_TREE) && env -u MAKEFLAGS -u MFLAGS -u MAKELEVEL -u BUILD -u CFLAGS -u PREFIX -u DESTDIR \
		DEB_BUILD_OPTIONS=noautodbgsym dpkg-buildpackage --build=binary --no-sign
	@mv $(BUILD)/deb/fieldpost_*.deb $(BUILD)
	@echo "Built" $(BUILD)/fieldpost_*.deb
