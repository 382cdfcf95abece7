"""[forum NAME], its key and its certificate."""
import os
import subprocess

from club import BOB, scenario
from forum_club import ForumTest
from mock_discourse import Discourse
from mock_forum import KEY
from rig import section


class Settings(ForumTest):
    MAKE = Discourse

    def test_each_mistake_in_a_section_is_named_with_its_line(self):
        good = {"kind": "nodebb", "url": "https://forum.example.test", "user": "referee"}
        club = self.open_club()
        for name, change, cause in [
                ("forum", {}, "name the forum"), ("forum slack", {}, "name the forum"),
                ("forum a:b", {}, "name the forum"), ("forum club", {"kind": "phpbb"}, "nodebb"),
                ("forum club", {"url": "http://forum.example.test"}, "https://"),
                ("forum club", {"url": "https://a:b@forum.example.test"}, "password"),
                ("forum club", {"user": None}, "user"),
                ("forum club", {"key": "a", "key_file": "b"}, "only one of key and key-file"),
                ("forum club", {"longest_message": 20}, "500")]:
            with open(club.path("fieldpost.conf"), "w") as config:
                config.write("[referee]\naddress = r@example.test\n" +
                             section(name, {**good, **change}))
            error = club.run("status", status=1).stderr
            self.assertRegex(error, r"fieldpost\.conf:\d+: ")
            self.assertIn(cause, error)

    def test_a_bad_address_starts_no_game(self):
        self.open_forum()
        for words, cause in [(["red=clubb:alice"], "needs a [forum clubb] section"),
                             (["red=club:@alice"], "no @"), (["red=club:"], "not a forum address"),
                             (["red=club:alice,bob"], "not a forum address"),
                             (["red=club:Referee"], "referee's own account"),
                             (["red=bot", "--forum", "other:5"], "[forum other]"),
                             (["red=bot", "--forum", "club:5", "--forum-format", "html"],
                              "always in markdown")]:
            done = self.club.run("new", "demo", scenario("bridge"), f"blue={BOB}", *words, status=1)
            self.assertIn(cause, done.stderr)

    def test_the_key_comes_in_each_way_that_a_password_can(self):
        for keys in {"key_file": "key"}, {"key_command": "cat key"}, {}:
            self.open_forum({"key": None, **keys})
            self.club.environment["CREDENTIALS_DIRECTORY"] = self.club.home
            with open(self.club.path("fieldpost.password"), "w") as mail_password:
                mail_password.write(KEY)
            self.assertRegex(self.serve_failing(), "key")
            self.assertEqual(self.forum.requests, [])
            path = self.club.path("key" if keys else "fieldpost.forum-key")
            with open(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600), "w") as key:
                key.write(KEY + "\n")
            self.club.serve()
            self.club.run("doctor")

    def test_the_key_goes_to_no_untrusted_server_and_follows_no_redirection(self):
        folder = self.open_club().folder
        certificate = os.path.join(folder, "server.pem"), os.path.join(folder, "server.key")
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=localhost",
                        "-addext", "subjectAltName=DNS:localhost", "-out", certificate[0],
                        "-keyout", certificate[1]], check=True, capture_output=True)
        self.open_forum(certificate=certificate)
        self.club.environment["no_proxy"] = "*"
        self.add_section("named", {**self.forum.settings(), "ca_file": certificate[0],
                                   "url": self.forum.url.replace("localhost", "127.0.0.1")})
        self.assertEqual(self.serve_failing().count("certificate is not trusted"), 2)
        self.assertEqual(self.forum.requests, [])
        forum = self.open_forum({"ca_file": certificate[0]}, certificate)
        self.club.environment["no_proxy"] = "*"
        self.club.serve()

        def redirect(request):
            request.reply_headers["Location"] = forum.url + "/elsewhere"
            return 301, ""
        forum.fail("GET", redirect)
        self.assertIn("set url to", self.serve_failing())
        self.assertNotIn("GET /elsewhere", [line for _, line in forum.requests])

    def test_letters_wait_for_a_forum_that_has_left_the_settings(self):
        self.open_forum()
        self.club.new("demo", None, red="club:alice", blue="bot")
        with open(self.club.path("fieldpost.conf")) as config:
            whole = config.read()
        for text, outcome in (whole.partition("\n[forum club]")[0], "put off"), (whole, "sent a"):
            with open(self.club.path("fieldpost.conf"), "w") as config:
                config.write(text)
            self.assertIn(outcome, self.club.serve())
