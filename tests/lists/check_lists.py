"""Posts by mail, through Debian's Mailman 3 and the trimmer that Discourse uses."""
import contextlib
import email
import email.policy
import glob
import os
import re
import smtplib
import socket
import subprocess

from aiosmtpd.controller import Controller
from club import CAROL, ClubTest, attachment, scenario, text_of
from discourse_mail import markdown_of
from rig import REFEREE, wait_for

LIST = "games@lists.example.test"
MAILMAN = "/usr/lib/mailman3/bin"
SHIPPED = sorted(glob.glob("rules/scenarios/*.ini"))
RELAYED = b"Received: from a.example.test by b.example.test with ESMTPS id 1234\r\n" * 30
SETTINGS = """\
[mailman]
layout: here
site_owner: owner@example.test
[paths.here]
var_dir: {folder}
[mta]
incoming: mailman.mta.null.NullMTA
smtp_host: 127.0.0.1
smtp_port: {smtp}
lmtp_host: 127.0.0.1
lmtp_port: {lmtp}
"""


def bots(path):
    with open(path) as file:
        sides = re.findall(r"(?m)^\[side (.*)\]([^[]*)", file.read())
    seats = " ".join(own[1] if (own := re.search(r"(?m)^seats = (.*)", keys)) else name
                     for name, keys in sides)
    return {seat: "bot" for seat in seats.replace(",", " ").split()}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Mailman:
    """One list with its settings as they come. `delivered` is what a subscriber has."""

    def __init__(self, club):
        self.folder = os.path.join(club.folder, "mailman")
        self.delivered, self.port = [], free_port()
        self.relay = Controller(self, hostname="127.0.0.1", port=free_port(),
                                server_hostname="localhost")
        settings = club.file("mailman.cfg", SETTINGS.format(
            folder=self.folder, lmtp=self.port, smtp=self.relay.port))
        members = club.file("members", f"{REFEREE}\n{CAROL}\n")
        for words in (["create", LIST], ["addmembers", "--no-welcome-msg", members, LIST]):
            subprocess.run([f"{MAILMAN}/mailman", "-C", settings, "--run-as-root", *words],
                           check=True, stdout=subprocess.DEVNULL)
        self.relay.start()
        self.runners = [subprocess.Popen([f"{MAILMAN}/runner", "-C", settings, "--runner", name])
                        for name in ("lmtp", "in", "pipeline", "out")]

    def close(self):
        for runner in self.runners:
            runner.kill()
            runner.wait()
        self.relay.stop()

    async def handle_DATA(self, server, session, envelope):
        if CAROL in envelope.rcpt_tos:
            self.delivered.append(email.message_from_bytes(envelope.content,
                                                           policy=email.policy.default))
        return "250 OK"

    def connect(self):
        with contextlib.suppress(ConnectionRefusedError):
            return smtplib.LMTP("127.0.0.1", self.port, local_hostname="localhost")

    def held(self):
        with open(os.path.join(self.folder, "logs", "mailman.log")) as log:
            return re.findall(r"HOLD: .*", log.read())

    def distribute(self, posts):
        with wait_for(self.connect, "Mailman's start") as session:
            for post in posts:
                with open(post.path, "rb") as file:
                    session.sendmail(REFEREE, LIST,
                                     RELAYED + re.sub(rb"\r?\n", b"\r\n", file.read()))
        wait_for(lambda: len(self.delivered) + len(self.held()) == len(posts), "the posts")
        return self.delivered


class OnMailman(ClubTest):
    def setUp(self):
        self.mailman = Mailman(self.open_club())
        self.addCleanup(self.mailman.close)

    def test_the_first_and_the_largest_post_of_every_shipped_game_pass(self):
        posts = []
        for number, path in enumerate(SHIPPED):
            form = ("html", "text", "markdown", "bbcode")[number % 4]
            self.club.new(f"game{number}", path, "--forum", LIST, "--forum-format", form,
                          **bots(path))
            self.club.serve()
            first, *rest = self.club.mail(LIST)
            posts += [first, max(rest, key=lambda post: os.path.getsize(post.path))]
        delivered = {mail["Message-ID"]: mail for mail in self.mailman.distribute(posts)}
        self.assertEqual(set(delivered), {post["Message-ID"] for post in posts})
        for post in posts:
            mail = delivered[post["Message-ID"]]
            self.assertEqual(mail["References"], post["References"])
            self.assertIn(text_of(post), text_of(mail))
            if post["References"] and not post.get_body(("html",)):
                self.assertEqual(attachment(mail, ".png"), attachment(post, ".png"))

    def test_a_post_with_the_whole_map_would_be_held(self):
        self.club.configure(forum_limit=0)
        self.club.new("demo", None, "--forum", LIST)
        self.club.serve()
        self.assertEqual(self.mailman.distribute([self.club.one_mail(LIST)]), [])
        self.assertIn("larger than the 40 KB", self.mailman.held()[0])


def trimmed(text):
    script = "print EmailReplyTrimmer.trim(STDIN.read)"
    return subprocess.run(["ruby", "-Eutf-8", "-remail_reply_trimmer", "-e", script],
                          input=text, text=True, capture_output=True, check=True).stdout


class ThroughTheTrimmer(ClubTest):
    def assert_whole(self, post):
        source = markdown_of(post.get_body(("html",)).get_content())
        self.assertEqual(trimmed(source), source)
        self.assertTrue(trimmed(text_of(post)).startswith(text_of(post).split("[proof")[0].strip()))

    def test_every_post_of_every_shipped_game_stays_whole(self):
        club = self.open_club(maps="no")
        for number, path in enumerate(SHIPPED):
            club.new(f"game{number}", path, "--forum", LIST, "--forum-format", "discourse",
                     **bots(path))
        club.serve()
        posts = club.mail(LIST)
        self.assertGreater(len(posts), 5 * len(SHIPPED))
        for post in posts:
            self.assert_whole(post)

    def test_no_words_of_a_player_or_a_scenario_cut_a_post(self):
        lines = ["From: the general", "Sent from my dugout", "I wrote on the wall: go home",
                 "Er schrieb am Montag: nein", "In 1944 he пише: так", "On Monday Bob wrote:"]
        with open(scenario("bridge")) as file:
            text = file.read().replace("[scenario]\n", "[scenario]\n" + "".join(
                f"briefing = {line}\n" for line in lines[:2]))
        club = self.open_club()
        club.new("demo", club.file("wordy.ini", text), "--forum", LIST, "--forum-format",
                 "discourse")
        club.orders("red", "".join(f"say {line}\n" for line in lines) + "ready")
        club.serve()
        opening, turn = club.mail(LIST)
        self.assert_says(opening, lines[1])
        self.assertEqual(text_of(turn).count("red says"), len(lines))
        self.assert_whole(opening)
        self.assert_whole(turn)

    def test_plain_text_would_be_cut(self):
        post = self.start_bridge("--forum", LIST).one_mail(LIST)
        self.assertLess(len(trimmed(text_of(post))), len(text_of(post)) / 10)
