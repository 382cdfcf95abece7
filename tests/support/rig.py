"""A real mail provider on loopback (tests/mailrig.sh), and players who use it."""
import email
import email.message
import email.policy
import email.utils
import imaplib
import os
import shutil
import smtplib
import ssl
import subprocess
import tempfile
import time

SCRIPT = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "mailrig.sh")
REFEREE = "referee@example.test"


def wait_for(condition, what, seconds=60):
    """Returns the first true result of condition()."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return result


def section(name, settings):
    """A section of fieldpost.conf. Underscores become hyphens, and None drops a key."""
    lines = [f"{key.replace('_', '-')} = {value}\n"
             for key, value in settings.items() if value is not None]
    return f"\n[{name}]\n" + "".join(lines)


class Rig:
    """Mailboxes: referee, alice, bob, carol and dave. Call close() when done."""

    def __init__(self, certificate="good"):
        self.folder = tempfile.mkdtemp(prefix="rig-", dir="/tmp")
        self.start(certificate)

    def start(self, certificate="good"):
        """After stop(), this brings back the same mail on the same ports."""
        subprocess.run(["sh", SCRIPT, "start", self.folder], check=True,
                       env=dict(os.environ, MAILRIG_CERT=certificate))
        with open(os.path.join(self.folder, "env")) as lines:
            self.env = dict(line.strip().split("=", 1) for line in lines)
        self.password = self.env["MAIL_PASSWORD"]
        self.tls = ssl.create_default_context(cafile=self.env["CA_FILE"])

    def stop(self):
        subprocess.run(["sh", SCRIPT, "stop", self.folder], check=True)

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def log(self):
        with open(os.path.join(self.folder, "dovecot.log")) as log:
            return log.read()

    def account(self, name, security="starttls", **changes):
        """The referee's [imap] or [smtp] section."""
        service = {"imap": "IMAP", "smtp": "SUBMISSION"}[name]
        port = self.env[service + ("S_PORT" if security == "tls" else "_PORT")]
        return section(name, {"host": "localhost", "port": port, "security": security,
                              "user": REFEREE, "password": self.password,
                              "ca_file": self.env["CA_FILE"], **changes})

    def configure(self, home):
        """Points a home made by "fieldpost init" at this rig."""
        with open(os.path.join(home, "fieldpost.conf"), "a") as config:
            config.write(self.account("imap") + self.account("smtp"))

    def player(self, name):
        return Player(self, f"{name}@example.test")


class Player:
    def __init__(self, rig, address):
        self.rig, self.address = rig, address

    def imap(self):
        session = imaplib.IMAP4_SSL("localhost", int(self.rig.env["IMAPS_PORT"]),
                                    ssl_context=self.rig.tls, timeout=60)
        session.login(self.address, self.rig.password)
        session.select()
        return session

    def fetch(self):
        """The mails not yet read, oldest first, as email.message.EmailMessage."""
        with self.imap() as session:
            numbers = session.search(None, "UNSEEN")[1][0].split()
            return [email.message_from_bytes(session.fetch(number, "(RFC822)")[1][0][1],
                                             policy=email.policy.default)
                    for number in numbers]

    def wait(self, count=1):
        """Fetches until at least `count` new mails have come."""
        mails = []
        wait_for(lambda: mails.extend(self.fetch()) or len(mails) >= count,
                 f"{count} mails to {self.address}")
        return mails

    def send(self, mail, to=REFEREE):
        """Submits a message or raw bytes. It is in the mailbox when this returns."""
        raw = mail if isinstance(mail, bytes) else mail.as_bytes(policy=email.policy.SMTP)
        with smtplib.SMTP_SSL("localhost", int(self.rig.env["SUBMISSIONS_PORT"]), "localhost",
                              context=self.rig.tls, timeout=60) as session:
            session.login(self.address, self.rig.password)
            session.sendmail(self.address, [to], raw)

    def write(self, subject, text, **headers):
        """Sends a new mail to the referee, and returns it."""
        mail = email.message.EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = self.address, REFEREE, subject
        mail["Date"] = email.utils.formatdate()
        mail["Message-ID"] = email.utils.make_msgid(domain="example.test")
        for name, value in headers.items():
            mail[name.replace("_", "-")] = value
        mail.set_content(text)
        self.send(mail)
        return mail

    def reply(self, mail, text):
        """Answers above a quotation of the whole mail, as most clients do."""
        original = mail.get_body(("plain",)).get_content()
        quoted = "".join(f"> {line}\n" for line in original.splitlines())
        return self.write(f"Re: {mail['Subject']}",
                          f"{text}\n\nOn {mail['Date']}, {mail['From']} wrote:\n{quoted}",
                          In_Reply_To=mail["Message-ID"], References=mail["Message-ID"])
