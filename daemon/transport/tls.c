#include "daemon/transport/tls.h"

#include <glib.h>

static struct tls_peer *peer_of(const SSL *connection)
{
    return SSL_CTX_get_app_data(SSL_get_SSL_CTX(connection));
}

static int on_certificate(int trusted, X509_STORE_CTX *store)
{
    struct tls_peer *const peer = peer_of(
        X509_STORE_CTX_get_ex_data(store, SSL_get_ex_data_X509_STORE_CTX_idx()));
    if (!trusted) {
        peer->verdict = X509_STORE_CTX_get_error(store);
    }
    return trusted && !peer->tampered;
}

/* libesmtp makes its connection itself, so this is the only place to set SNI. OpenSSL
 * takes both arguments as mutable, though it hands us the one const and copies the
 * other. */
static void on_progress(const SSL *connection, int stage, int value)
{
    (void)value;
    const union {
        const void *given;
        void *wanted;
    } ssl = {connection}, host = {peer_of(connection)->account->host};
    if ((stage & SSL_CB_HANDSHAKE_START) && !g_hostname_is_ip_address(host.given)) {
        SSL_set_tlsext_host_name(ssl.wanted, host.wanted);
    }
}

static bool expect_host(SSL_CTX *context, const char *host)
{
    X509_VERIFY_PARAM *const check = SSL_CTX_get0_param(context);
    X509_VERIFY_PARAM_set_hostflags(check, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    return g_hostname_is_ip_address(host) ? X509_VERIFY_PARAM_set1_ip_asc(check, host)
                                          : X509_VERIFY_PARAM_set1_host(check, host, 0);
}

SSL_CTX *tls_context(struct tls_peer *peer, struct fault *fault)
{
    const struct account *const account = peer->account;
    SSL_CTX *const context = SSL_CTX_new(TLS_client_method());
    if (context == NULL || !SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) ||
        !SSL_CTX_set_app_data(context, peer) || !expect_host(context, account->host)) {
        fault_set(fault, "cannot set up TLS");
    } else if (account->ca_file == NULL
                   ? !SSL_CTX_set_default_verify_paths(context)
                   : !SSL_CTX_load_verify_file(context, account->ca_file)) {
        fault_set(fault, "cannot read certificates from the ca-file %s",
                  account->ca_file == NULL ? "of the system" : account->ca_file);
    } else {
        SSL_CTX_set_verify(context, SSL_VERIFY_PEER, on_certificate);
        SSL_CTX_set_info_callback(context, on_progress);
        ERR_clear_error();
        return context;
    }
    SSL_CTX_free(context);
    return NULL;
}

static void explain_certificate(const struct tls_peer *peer, struct fault *fault)
{
    switch (peer->verdict) {
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
        fault_set(fault,
                  "the certificate is for another name than %s; set host to the name "
                  "that your provider gives",
                  peer->account->host);
        break;
    case X509_V_ERR_CERT_HAS_EXPIRED:
    case X509_V_ERR_CERT_NOT_YET_VALID:
        fault_set(fault, "the %s; check this machine's clock, or tell the provider",
                  X509_verify_cert_error_string(peer->verdict));
        break;
    default:
        fault_set(fault,
                  "the certificate is not trusted (%s); for a private authority, set "
                  "ca-file",
                  X509_verify_cert_error_string(peer->verdict));
    }
}

void tls_explain(const struct tls_peer *peer, struct fault *fault)
{
    const char *const reason = ERR_reason_error_string(ERR_peek_error());
    if (peer->tampered) {
        fault_set(fault, "plain text followed the reply to STARTTLS, so the connection "
                         "may have been tampered with");
    } else if (peer->verdict != X509_V_OK) {
        explain_certificate(peer, fault);
    } else {
        fault_set(fault, "the TLS handshake failed (%s); check port and security",
                  reason == NULL ? "no answer" : reason);
    }
    fault_set(fault, "%s. No password was sent", fault->message);
    ERR_clear_error();
}

void tls_explain_no_starttls(const struct account *account, struct fault *fault)
{
    fault_set(fault,
              "the server does not offer STARTTLS; try security = tls with port %d. No "
              "password was sent",
              string_equals(account->section, "imap") ? 993 : 465);
}
