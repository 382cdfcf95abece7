"""A temporary fieldpost home, its host's commands, and players who use its Maildirs."""
import contextlib
import datetime
import email
import email.message
import email.policy
import email.utils
import glob
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest

from rig import REFEREE, wait_for

FIELDPOST = os.environ.get("FIELDPOST", "build/fieldpost")
SCENARIOS = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "scenarios")
SEED = "0123456789abcdef" * 4
ALICE, BOB, CAROL, DAVE, HOST = (f"{name}@example.test"
                                 for name in ("alice", "bob", "carol", "dave", "host"))
MINUTE, HOUR, DAY = 60, 3600, 86400
TOKEN = re.compile(r"fp\d+x\d+x\d+x[0-9a-f]{24}")


def scenario(name):
    """The path of one of the examples, which never change."""
    return os.path.join(SCENARIOS, name + ".ini")


def text_of(mail):
    return mail.get_body(("plain",)).get_content().replace("\r\n", "\n")


def words_of(mail):
    """The text with its wrapping undone, for finding a sentence."""
    return " ".join(text_of(mail).split())


def token_of(mail):
    return TOKEN.search(mail["Message-ID"]).group()


def attachment(mail, ending):
    """The bytes of the attached file whose name ends so."""
    return next(part.get_payload(decode=True) for part in mail.walk()
                if (part.get_filename() or "").endswith(ending))


def moment(written):
    """Seconds since 1970 for "2030-03-29T12:00:00Z"."""
    return int(datetime.datetime.fromisoformat(written).timestamp())


class Club:
    """Keyword arguments are keys of [referee]. Call close() when done.

    With `now`, the clock stands still there until advance(); a daemon sees that too.
    """

    def __init__(self, now=None, folder=None, **settings):
        self.folder = tempfile.mkdtemp(prefix="club-", dir=folder)
        self.home = os.path.join(self.folder, "home")
        self.environment = dict(os.environ)
        self.now = None
        self.numbers = itertools.count(1)
        self.unread = {}
        if now is not None:
            self.set_clock(now)
        self.run("init", "--address", REFEREE)
        self.configure(**settings)

    def close(self):
        shutil.rmtree(self.folder)

    def path(self, *names):
        return os.path.join(self.home, *names)

    def file(self, name, content):
        """Writes a file beside the home, and gives its path."""
        path = os.path.join(self.folder, name)
        with open(path, "wb") as out:
            out.write(content if isinstance(content, bytes) else content.encode())
        return path

    def configure(self, **settings):
        with open(self.path("fieldpost.conf")) as config:
            text = config.read()
        for name, value in settings.items():
            key = name.replace("_", "-")
            text = re.sub(rf"(?m)^{key} *=.*\n", "", text)
            text = text.replace("[referee]\n", f"[referee]\n{key} = {value}\n", 1)
        with open(self.path("fieldpost.conf"), "w") as config:
            config.write(text)

    def set_clock(self, now):
        self.now = moment(now) if isinstance(now, str) else now
        clock = os.path.join(self.folder, "clock")
        os.replace(self.file("clock.new", str(self.now)), clock)
        # Left alone, the sanitizer's allocator reads the clock, and libfaketime allocates.
        sanitizer = "verify_asan_link_order=0:allocator_release_to_os_interval_ms=-1"
        self.environment.update(
            LD_PRELOAD=glob.glob("/usr/lib/*/faketime/libfaketime.so.1")[0],
            FAKETIME_TIMESTAMP_FILE=clock, FAKETIME_FMT="%s", FAKETIME_NO_CACHE="1",
            FAKETIME_DONT_FAKE_MONOTONIC="1", NO_FAKE_STAT="1", TZ="UTC",
            ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":" + sanitizer)

    def advance(self, seconds):
        self.set_clock(self.now + seconds)

    def command(self, *words):
        return [FIELDPOST, "--home", self.home, *map(str, words)]

    def run(self, *words, text="", status=0):
        """Checks the exit status, unless that is None. Bytes in give bytes out."""
        done = subprocess.run(self.command(*words), input=text, capture_output=True,
                              text=isinstance(text, str), env=self.environment, timeout=120)
        if status is not None and done.returncode != status:
            raise AssertionError(f"{words} exited {done.returncode}, not {status}:\n"
                                 f"{done.stdout}{done.stderr}")
        return done

    def new(self, game="demo", name=None, *options, seed=SEED, **seats):
        """By default the bridge, with Alice as red and Bob as blue."""
        seats = seats or {"red": ALICE, "blue": BOB}
        return self.run("new", game, name or scenario("bridge"),
                        *(f"{seat}={address}" for seat, address in seats.items()),
                        *(["--seed", seed] if seed else []), *options)

    def teams_scenario(self):
        """The path of the bridge with the seats red1, red2, blue1 and blue2."""
        with open(scenario("bridge")) as example:
            text = example.read()
        for side in ("red", "blue"):
            text = text.replace(f"seats = {side}", f"seats = {side}1, {side}2")
            text = text.replace(f"seat = {side}\n", f"seat = {side}1\n", 1)
            text = text.replace(f"seat = {side}\n", f"seat = {side}2\n")
        return self.file("teams.ini", text)

    def orders(self, seat, text, game="demo", status=0):
        return self.run("orders", game, seat, text=text, status=status).stdout

    def report(self, seat="public", game="demo", turn=None):
        which = [] if turn is None else ["--turn", turn]
        return json.loads(self.run("report", game, seat, "--format", "json", *which).stdout)

    def status(self, game="demo"):
        return json.loads(self.run("status", game, "--json").stdout)["games"][0]

    def ledger(self, game="demo"):
        return json.loads(self.run("ledger", game).stdout)

    def audit(self, game="demo", *mails, status=0):
        ledger = self.file("ledger.json", self.run("ledger", game).stdout)
        return self.run("audit", ledger, *mails, status=status).stdout

    def serve(self):
        """One pass of the daemon. Gives its log."""
        return self.run("serve", "--once").stderr

    @contextlib.contextmanager
    def daemon(self):
        """Gives the process of a daemon, which must stop cleanly afterwards."""
        with tempfile.TemporaryFile("w+") as log:
            process = subprocess.Popen(self.command("serve"), stderr=log, env=self.environment)
            try:
                wait_for(lambda: os.fstat(log.fileno()).st_size, "the daemon's start")
                yield process
            finally:
                process.terminate()
                process.wait()
            log.seek(0)
            if process.returncode != 0:
                raise AssertionError(f"the daemon exited {process.returncode}:\n{log.read()}")

    @contextlib.contextmanager
    def sending_broken(self):
        """Meanwhile no file can be made in the outgoing Maildir, even by root."""
        scratch = self.path("mail", "out", "tmp")
        os.rmdir(scratch)
        os.symlink("/proc/self", scratch)
        yield
        os.remove(scratch)

    def mail(self, address):
        """The mails to that address not yet read, oldest first. Each has its `path`."""
        new = glob.glob(self.path("mail", "out", "new", "*"))
        for path in sorted(new, key=lambda path: (os.stat(path).st_mtime_ns, path)):
            read = self.path("mail", "out", "cur", os.path.basename(path))
            os.rename(path, read)
            with open(read, "rb") as raw:
                mail = email.message_from_binary_file(raw, policy=email.policy.default)
            mail.path = read
            self.unread.setdefault(mail["To"].addresses[0].addr_spec, []).append(mail)
        return self.unread.pop(address, [])

    def one_mail(self, address):
        mails = self.mail(address)
        if len(mails) != 1:
            raise AssertionError(f"{address} has {[mail['Subject'] for mail in mails]}")
        return mails[0]

    def deliver(self, mail):
        """Puts a message, or raw bytes, in the referee's Maildir."""
        name = f"{next(self.numbers):08}.club"
        path = self.file(name, mail if isinstance(mail, bytes) else mail.as_bytes())
        if self.now is not None:
            os.utime(path, (self.now, self.now))
        os.rename(path, self.path("mail", "in", "new", name))
        return mail

    def letter(self, sender, subject, text, **headers):
        """A mail that is not yet delivered. A header given as None is left out."""
        mail = email.message.EmailMessage()
        usual = {"From": sender, "To": REFEREE, "Subject": subject,
                 "Date": email.utils.formatdate(self.now or time.time()),
                 "Message_ID": email.utils.make_msgid(domain="example.test")}
        for name, value in {**usual, **headers}.items():
            if value is not None:
                mail[name.replace("_", "-")] = value
        mail.set_content(text)
        return mail

    def answer(self, mail, text, quote=True, **headers):
        """A reply by the mail's reader, above a quotation. It is not yet delivered."""
        quoted = "".join(f"> {line}\n" for line in text_of(mail).splitlines())
        if quote:
            text = f"{text}\n\nOn {mail['Date']}, {mail['From']} wrote:\n{quoted}"
        thread = {"In_Reply_To": mail["Message-ID"], "References": mail["Message-ID"]}
        return self.letter(mail["To"], f"Re: {mail['Subject']}", text, **{**thread, **headers})

    def write(self, sender, subject, text, **headers):
        return self.deliver(self.letter(sender, subject, text, **headers))

    def reply(self, mail, text, **options):
        return self.deliver(self.answer(mail, text, **options))

    def exchange(self, mail, text, **options):
        """Replies, serves, and gives what that player then has to read."""
        self.reply(mail, text, **options)
        self.serve()
        return self.mail(mail["To"].addresses[0].addr_spec)


class ClubTest(unittest.TestCase):
    def open_club(self, **settings):
        self.club = Club(**settings)
        self.addCleanup(self.club.close)
        return self.club

    def start_bridge(self, *options, **settings):
        """Opens a club whose game has begun; `red` and `blue` are the invitations."""
        club = self.open_club(**{"maps": "no", **settings})
        club.new("demo", None, *options)
        club.serve()
        self.red, self.blue = club.one_mail(ALICE), club.one_mail(BOB)
        return club

    def assert_says(self, mail, *phrases):
        for phrase in phrases:
            self.assertIn(phrase, words_of(mail))
