/* One TLS policy for every mail connection: the handshake fails, before anything is
 * sent, unless the certificate is trusted, in date, and for the configured name. */
#ifndef DAEMON_TRANSPORT_TLS_H
#define DAEMON_TRANSPORT_TLS_H

#include <late/openssl.h>

#include "daemon/config/config.h"

struct tls_peer {
    const struct account *account;
    int verdict;   /* why the certificate was refused; X509_V_OK if it was not */
    bool tampered; /* the caller saw plain text after the reply to STARTTLS */
};

/* NULL on a fault. `peer` must outlive the context. */
SSL_CTX *tls_context(struct tls_peer *peer, struct fault *fault);

/* Says why a handshake failed and what to change. */
void tls_explain(const struct tls_peer *peer, struct fault *fault);

void tls_explain_no_starttls(const struct account *account, struct fault *fault);

#endif
