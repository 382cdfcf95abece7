"""A home with a running daemon, for tests of the transports and the service."""
import email
import email.policy
import os
import pathlib
import signal
import socket
import subprocess
import time

from club import ALICE, BOB, FIELDPOST, ClubTest
from rig import REFEREE, wait_for


def parse(raw):
    return email.message_from_bytes(raw, policy=email.policy.default)


def answer(mail, text, number=0):
    """The raw bytes of a player's reply, whose Message-ID is answer_id(number)."""
    return (f"From: {mail['To']}\r\nTo: {REFEREE}\r\nSubject: Re: {mail['Subject']}\r\n"
            f"Message-ID: {answer_id(number)}\r\nIn-Reply-To: {mail['Message-ID']}\r\n"
            f"\r\n{text}\r\n").encode()


def answer_id(number):
    return f"<reply-{number}@example.test>"


class Daemon:
    """Runs "fieldpost serve" as systemd would, with a notify socket of its own."""

    def __init__(self, home, environment, **options):
        self.log_path = home.parent / "serve.log"
        address = home.parent / f"notify-{time.monotonic_ns()}"
        self.socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.socket.bind(str(address))
        self.socket.settimeout(60)
        with open(self.log_path, "a") as log:
            if environment.pop("journal", False):
                stream = os.fstat(log.fileno())
                environment["JOURNAL_STREAM"] = f"{stream.st_dev}:{stream.st_ino}"
            self.process = subprocess.Popen(
                [FIELDPOST, "--home", home, "serve"], stderr=log, **options,
                env=dict(os.environ, NOTIFY_SOCKET=str(address), **environment))
        self.notices = []

    def await_notice(self, start):
        while True:
            self.notices.append(self.socket.recv(4096).decode())
            if self.notices[-1].startswith(start):
                return self.notices[-1]

    def log(self):
        return self.log_path.read_text()

    def await_log(self, part):
        def seen():
            self.drain()
            return part in self.log()
        wait_for(seen, f"{part!r} in the log")

    def drain(self):
        """A full notify socket would block the daemon."""
        self.socket.setblocking(False)
        try:
            while True:
                self.notices.append(self.socket.recv(4096).decode())
        except BlockingIOError:
            self.socket.settimeout(60)

    def stop(self, number=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(number)
            wait_for(lambda: self.drain() or self.process.poll() is not None, "the daemon's end")
            self.drain()
        self.socket.close()
        return self.process.returncode


class ServedTest(ClubTest):
    def setUp(self):
        self.folder = pathlib.Path(self.open_club(maps="off").folder)
        self.home = pathlib.Path(self.club.home)

    def configure(self, *sections, maps="off"):
        text = f"[referee]\naddress = {REFEREE}\nmaps = {maps}\n" + "".join(sections)
        (self.home / "fieldpost.conf").write_text(text)

    def fieldpost(self, *words, status=0, environment=None, **options):
        """Returns all that the command printed."""
        done = subprocess.run([FIELDPOST, "--home", self.home, *words], text=True, timeout=120,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options,
                              env=dict(os.environ, **environment or {}))
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def new_game(self, *options, name="test", first=ALICE, second=BOB):
        self.club.new(name, None, *options, red=first, blue=second)

    def serve(self, options=None, **environment):
        daemon = Daemon(self.home, environment, **options or {})
        self.addCleanup(lambda: self.assertIn(daemon.stop(), (0, -signal.SIGKILL), daemon.log()))
        daemon.await_notice("READY=1")
        return daemon

    def sent(self, to=None):
        """The mails in the outgoing Maildir, oldest first."""
        paths = sorted((self.home / "mail/out/new").iterdir())
        return [mail for mail in (parse(path.read_bytes()) for path in paths)
                if to in (None, mail["To"])]

    def invitation(self):
        """Starts a game with no server set, and gives the first player's invitation."""
        self.new_game()
        self.fieldpost("serve", "--once")
        return self.sent(ALICE)[0]

    def receipts(self, number):
        return [mail for mail in self.sent() if mail["In-Reply-To"] == answer_id(number)]

    def await_receipt(self, number):
        return wait_for(lambda: self.receipts(number), f"the receipt for reply {number}")[0]
