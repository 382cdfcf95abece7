"""No password leaves without verified TLS, whichever client makes the connection."""
import os
import resource
import socket
import ssl

from mock_mail import Conversation, ImapMock, SmtpMock
from rig import Rig
from served import ServedTest

# Between them, these reach libetpan's two clients and libesmtp.
WAYS = [(ImapMock, "tls", "password"), (ImapMock, "starttls", "password"),
        (SmtpMock, "tls", "password"), (SmtpMock, "starttls", "password"),
        (SmtpMock, "starttls", "xoauth2")]
STARTTLS_WAYS = [way for way in WAYS if way[1] == "starttls"]


class Connections(ServedTest):
    @classmethod
    def setUpClass(cls):
        cls.rig = Rig()
        cls.addClassCleanup(cls.rig.close)

    def doctor(self, *sections, **options):
        self.configure(*sections)
        return self.fieldpost("doctor", **options)

    def assert_refused(self, mock, cause, **changes):
        with self.subTest(mock=mock.name, security=mock.security, **changes):
            self.assertIn(cause, self.doctor(mock.account(**changes), status=1))
            self.assertFalse(mock.heard_a_login(), mock.heard)

    def test_dovecot_takes_every_kind_of_security_and_login(self):
        for security in ("tls", "starttls"):
            for auth in ("password", "xoauth2"):
                printed = self.doctor(*(self.rig.account(name, security, auth=auth)
                                        for name in ("imap", "smtp")))
                self.assertIn("ok    round trip: the test mail arrived", printed)

    def test_a_bad_certificate_gets_no_password_and_is_named(self):
        rig = Rig()
        self.addCleanup(rig.close)
        for certificate, cause in [("wrongname", "is for another name than localhost"),
                                   ("untrusted", "certificate is not trusted"),
                                   ("expired", "certificate has expired")]:
            rig.stop()
            rig.start(certificate)
            for security in ("tls", "starttls"):
                printed = self.doctor(rig.account("imap", security),
                                      rig.account("smtp", security), status=1)
                self.assertEqual(printed.count(cause), 2, printed)
            for kind, security, auth in WAYS:
                self.assert_refused(kind(self, rig, security), cause, auth=auth)

    def test_a_private_authority_is_not_trusted_unless_named(self):
        self.assert_refused(ImapMock(self, self.rig, "tls"), "set ca-file", ca_file=None)
        self.assert_refused(SmtpMock(self, self.rig), "nothing.pem", ca_file="nothing.pem")

    def test_the_host_is_named_by_sni(self):
        for kind, security, auth in WAYS:
            mock = kind(self, self.rig, security)
            self.doctor(mock.account(auth=auth))
            self.assertEqual(mock.names, ["localhost"])

    def test_an_ip_address_is_checked_against_the_certificate(self):
        for kind, security, auth in WAYS:
            mock = kind(self, self.rig, security)
            self.doctor(mock.account(auth=auth, host="127.0.0.1"))
            self.assertEqual(mock.names, [None])

    def test_the_configured_name_is_checked_and_not_the_resolvers(self):
        hosts = self.folder / "hosts"
        resolver = {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_HOSTS": str(hosts),
                    "NSS_WRAPPER_DISABLE_DEEPBIND": "1"}
        mock = SmtpMock(self, self.rig)
        hosts.write_text("127.0.0.1 localhost mail.example.test\n")
        printed = self.doctor(mock.account(host="mail.example.test"), status=1,
                              environment=resolver)
        self.assertIn("another name than mail.example.test", printed)
        self.assertFalse(mock.heard_a_login())
        hosts.write_text("127.0.0.1 mail.example.test localhost\n")
        self.doctor(mock.account(host="localhost"), environment=resolver)

    def test_a_server_without_starttls_gets_no_password(self):
        imap = ImapMock(self, self.rig, STARTTLS=lambda talk: f"{talk.tag} BAD unknown")
        self.assert_refused(imap, "does not offer STARTTLS")
        for auth in ("password", "xoauth2"):
            smtp = SmtpMock(self, self.rig)
            smtp.offers = ("AUTH PLAIN LOGIN XOAUTH2",)
            self.assert_refused(smtp, "does not offer STARTTLS", auth=auth)

    def test_preauth_is_refused_in_plain_text_and_needs_no_login_under_tls(self):
        self.assert_refused(ImapMock(self, self.rig, greeting="* PREAUTH come in"), "STARTTLS")
        mock = ImapMock(self, self.rig, "tls", greeting="* PREAUTH come in")
        self.assertIn("opened the mailbox", self.doctor(mock.account()))
        self.assertFalse(mock.heard_a_login())

    def test_plain_text_after_the_reply_to_starttls_ends_the_connection(self):
        planted = {ImapMock: lambda talk: f"{talk.tag} OK go on\r\n2 OK planted",
                   SmtpMock: "220 2.0.0 Go on\r\n250-planted\r\n250 AUTH PLAIN"}
        for kind, _, auth in STARTTLS_WAYS:
            self.assert_refused(kind(self, self.rig, STARTTLS=planted[kind]), "tampered with",
                                auth=auth)

    def test_a_server_with_only_tls_1_3_is_served(self):
        for kind, security, auth in WAYS:
            mock = kind(self, self.rig, security)
            mock.tls.minimum_version = ssl.TLSVersion.TLSv1_3
            self.doctor(mock.account(auth=auth))
            self.assertTrue(mock.heard_a_login())

    def test_silence_times_out_at_the_greeting_the_handshake_and_later(self):
        def stall_in_handshake(talk):
            talk.say(f"{talk.tag} OK go on")
            talk.stall()

        for mock, cause in [
                (ImapMock(self, self.rig, greeting=Conversation.stall), "no greeting"),
                (ImapMock(self, self.rig, STARTTLS=stall_in_handshake), "handshake failed"),
                (ImapMock(self, self.rig, EXAMINE=Conversation.stall), "not answer in time"),
                (SmtpMock(self, self.rig, greeting=Conversation.stall), "no greeting")]:
            self.assertIn(cause, self.doctor(mock.account(timeout="1s"), status=1))

    def test_a_connection_that_is_never_accepted_times_out(self):
        # With its queue full, a listener lets further connections hang.
        with socket.create_server(("127.0.0.1", 0), backlog=0) as listener:
            port = listener.getsockname()[1]
            with socket.create_connection(("127.0.0.1", port)):
                printed = self.doctor(*(self.rig.account(name, host="127.0.0.1", port=port,
                                                         timeout="1s")
                                        for name in ("imap", "smtp")), status=1)
        self.assertEqual(printed.count("cannot connect: Connection timed out"), 2, printed)

    def test_descriptors_above_1023_work(self):
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
        taken = [os.open("/dev/null", os.O_RDONLY) for _ in range(1100)]
        try:
            for security in ("tls", "starttls"):
                self.doctor(self.rig.account("imap", security),
                            self.rig.account("smtp", security), pass_fds=taken)
        finally:
            for descriptor in taken:
                os.close(descriptor)

    def test_linking_libetpan_leaves_the_program_position_independent(self):
        with open(os.environ["FIELDPOST"], "rb") as program:
            self.assertEqual(program.read(18)[16:], b"\3\0", "its ELF type is not ET_DYN")
