# The headers <late/NAME.h>: for each, the arguments of late.sh.

LATE_cairo := 'cairo_|FcFini|FcPattern' 'cairo fontconfig' cairo/cairo-ft.h
LATE_curl := 'curl_easy_|curl_mime_|curl_slist_' curl-gnutls curl/curl.h
LATE_deflate := libdeflate_ deflate libdeflate.h
# libesmtp.h declares its TLS and login calls only after the other two.
LATE_esmtp := 'smtp_|auth_' esmtp 'openssl/ssl.h auth-client.h libesmtp.h'
LATE_etpan := 'mailimap_|mailsmtp_|mailstream_' etpan libetpan/libetpan.h
LATE_event := 'event_|evbuffer_|evconnlistener_|evhttp_|evutil_|bufferevent_' event \
	'event2/buffer.h event2/bufferevent.h event2/event.h event2/http.h event2/listener.h'
LATE_gmime := 'g_mime_|internet_address_' gmime-3.0 gmime/gmime.h
LATE_icu := 'ucnv_|ucsdet_|UCNV_' 'icuuc icui18n' 'unicode/ucnv.h unicode/ucnv_cb.h unicode/ucsdet.h'
LATE_openssl := 'SSL_|TLS_|X509_|ERR_|CMS_|d2i_CMS|OBJ_|ASN1_STRING_' 'ssl crypto' \
	'openssl/cms.h openssl/err.h openssl/ssl.h openssl/x509v3.h'
LATE_signing := nettle_ed25519_ hogweed nettle/eddsa.h
LATE_systemd := sd_ systemd systemd/sd-daemon.h
LATE_HEADERS := $(patsubst %,$(BUILD)/generated/late/%.h,cairo curl deflate etpan gmime icu systemd)
LATE_HEADERS += $(patsubst %,$(BUILD)/generated/late/%.h,esmtp event openssl signing)

$(LATE_HEADERS): $(BUILD)/generated/late/%.h: parser/libraries/late.sh parser/libraries/late.mk \
		| build-packages
	@mkdir -p $(@D)
	@CC='$(CC)' sh $< $(LATE_$*) >$@

$(call objects,$(SOURCES) $(MAIN) $(call files,tests,*.c)) lint: | $(LATE_HEADERS)

# LeakSanitizer misjudges the thread-local storage of a library loaded late, and now and
# then crashes on reading it.
export ASAN_OPTIONS := $(ASAN_OPTIONS):intercept_tls_get_addr=0

# Names every library, late or not, so that dpkg-shlibdeps can list their packages.
$(BUILD)/all-libraries: $(call objects,$(MAIN)) $(LIBRARY)
	@$(subst --as-needed,--no-as-needed,$(LINK))
