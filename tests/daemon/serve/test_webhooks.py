"""Posts to webhooks, against mocks of the services."""
import base64
import email.utils
import json
import re
import ssl
import subprocess

from club import (ALICE, BOB, CAROL, DAY, HOST, HOUR, MINUTE, SEED, TOKEN, ClubTest, scenario,
                  token_of, words_of)
from mock_webhooks import PATHS, SECRET, Webhooks
from rig import wait_for

START = "2030-01-07T10:00:00Z"
PNG = b"\x89PNG"


class WebhookTest(ClubTest):
    def open_hooks(self, **options):
        hooks = Webhooks(**options)
        self.addCleanup(hooks.close)
        self.addCleanup(lambda: self.assertEqual(hooks.refused, []))
        return hooks

    def setUp(self):
        self.hooks = self.open_hooks()

    def options(self, *kinds):
        return [word for kind in kinds for word in ("--webhook", self.hooks.address(kind))]

    def by_kind(self):
        posts = self.hooks.take()
        self.assertEqual(sorted(post.kind for post in posts), sorted(PATHS))
        return {post.kind: post for post in posts}

    def turns(self):
        return [post.payload["turn"] for post in self.hooks.take()]

    def outbox(self):
        return json.loads(self.club.run("status", "--json").stdout)["outbox"]


class Posts(WebhookTest):
    def test_each_kind_gets_the_story_whose_move_it_is_and_the_map_if_it_can(self):
        club = self.start_bridge(*self.options(*PATHS), maps="yes", now=START)
        opening = self.by_kind()
        club.orders("red", "1st move 24,20\nsay Good luck\nready")
        club.serve()
        posts = self.by_kind()
        turn = club.ledger()["turns"][1]
        for post in posts.values():
            text = json.dumps(post.payload)
            for phrase in ("demo: Turn 2 belongs to blue. Their deadline is Thu 10 Jan",
                           "1st moved", "Good luck", turn["key"], turn["stamp"]):
                self.assertIn(phrase, text)
        self.assertEqual(posts["discord"].query, {"wait": "true"})
        self.assertTrue(posts["discord"].files["files[0]"][1].startswith(PNG))
        plain = posts["json"].payload
        self.assertEqual(base64.b64decode(plain["map"]), posts["discord"].files["files[0]"][1])
        self.assertEqual(plain["report"], club.report())
        self.assertEqual([plain[key] for key in ("event", "game", "waiting_for", "deadline")],
                         ["turn", "demo", ["blue"], "2030-01-10T10:00:00Z"])
        self.assertNotEqual(plain["id"], opening["json"].payload["id"])
        club.run("end", "demo")
        club.serve()
        self.assertEqual(self.by_kind()["json"].payload["deadline"], None)

    def test_nothing_private_is_posted(self):
        club = self.open_club(maps="no")
        club.new("demo", scenario("lane"), *self.options(*PATHS), partisans=ALICE, convoy=BOB)
        club.serve()
        invitation = club.one_mail(ALICE)
        club.exchange(invitation, f"Wolves deploy 44,25\nsay Welcome {token_of(invitation)}\n"
                                  "tell Nobody expects the woods\nready")
        club.orders("partisans", "Wolves hold fire\nFoxes hold fire\nready")
        club.serve()
        everything = json.dumps([post.payload for post in self.hooks.take()])
        self.assertIn("Welcome", everything)
        self.assertIsNone(TOKEN.search(everything))
        for secret in ("Wolves", "Foxes", "Nobody expects", SEED, "alice", "bob@"):
            self.assertNotIn(secret, everything)

    def test_chat_mentions_nobody_and_is_no_markup(self):
        club = self.start_bridge(*self.options(*PATHS))
        self.hooks.take()
        club.orders("red", "say @everyone <@123> <!channel> & [a](http://b) ||c||\nready")
        club.serve()
        posts = self.by_kind()
        discord, slack = posts["discord"].payload, posts["slack"].payload
        self.assertEqual(discord["allowed_mentions"], {"parse": []})
        self.assertIn("@\u2060everyone \\<@\u2060123\\> \\<!channel\\> & \\[a\\]"
                      "(http\u2060:\u2060/\u2060/b) \\|\\|c\\|\\|",
                      discord["embeds"][0]["description"])
        self.assertIn("@\u2060everyone &lt;@\u2060123&gt; &lt;!channel&gt; &amp; [a]",
                      slack["blocks"][2]["text"]["text"])
        self.assertNotIn('"type": "mrkdwn"', json.dumps(slack))

    def test_a_long_turn_is_shortened_to_fit_and_keeps_its_story(self):
        with open(scenario("bridge")) as file:
            wordy = re.sub(r"(?m)^title = .*", "title = " + "<*>" * 30, file.read())
        club = self.open_club(maps="no")
        club.new("demo", club.file("wordy.ini", wordy), *self.options("discord", "slack"))
        club.orders("red", f"say {'😀*&' * 25}\n" * 50 + "1st move 24,20\nready")
        club.serve()
        posts = [json.dumps(post.payload) for post in self.hooks.take()]
        self.assertEqual(len(posts), 4)
        self.assertEqual(sum(bool(re.search(r"And \d+ more.*1st moved", post))
                             for post in posts), 2)

    def test_a_reminder_names_who_is_awaited_unless_it_is_overtaken(self):
        club = self.start_bridge(*self.options(*PATHS), now=START)
        self.hooks.take()
        club.advance(2 * DAY + MINUTE)
        club.serve()
        posts = self.by_kind()
        for post in posts.values():
            self.assertIn("demo: Turn 1 is waiting for red. The deadline is Thu 10 Jan",
                          json.dumps(post.payload))
        self.assertEqual(posts["discord"].payload["allowed_mentions"], {"parse": []})
        self.assertEqual(posts["json"].payload["event"], "reminder")
        club.orders("red", "ready")
        club.serve()
        self.hooks.take()
        club.advance(2 * DAY + MINUTE)
        self.hooks.faults = [(503,)] * 3
        club.serve()
        self.assertEqual(self.outbox(), 3)
        club.orders("blue", "ready")
        club.serve()
        self.assertEqual(self.by_kind()["json"].payload["event"], "turn")

    def test_the_usual_webhook_serves_new_games_that_name_no_other(self):
        club = self.open_club(maps="no", webhook=self.hooks.address("json"), members=CAROL)
        club.new("usual")
        club.new("quiet", None, "--webhook", "none")
        club.new("own", None, "--webhook", self.hooks.address("discord") + "?thread_id=7")
        club.write(CAROL, "challenge bot bridge", "")
        club.serve()
        club.exchange(club.one_mail(CAROL), "yes")
        posts = self.hooks.take()
        self.assertEqual([post.payload["game"] for post in posts if post.kind == "json"],
                         ["usual", "bridge-1"])
        self.assertEqual([post.query for post in posts if post.kind == "discord"],
                         [{"thread_id": "7", "wait": "true"}])

    def test_one_is_added_and_taken_off_during_a_game(self):
        club = self.start_bridge()
        club.orders("red", "ready")
        for by_name in (False, True):
            club.run("watch", "demo", *self.options("json"))
            self.assertIn("already watches",
                          club.run("watch", "demo", *self.options("json"), status=1).stderr)
            club.serve()
            self.assertEqual(self.turns(), [1 + by_name])
            [watcher] = club.status()["watchers"]
            club.orders("red" if by_name else "blue", "ready")
            which = [watcher["address"]] if by_name else self.options("json")
            club.run("unwatch", "demo", *which)
            club.serve()
            self.assertEqual((self.turns(), self.outbox()), ([], 0))


class Faults(WebhookTest):
    def start(self, *kinds):
        club = self.start_bridge(*self.options(*kinds), now=START, host_address=HOST,
                                 digest="off", turn_time="30d")
        self.hooks.take()
        return club

    def test_retry_after_is_honoured_across_runs_and_posts_keep_their_order(self):
        club = self.start("json")
        for seat, fault in (
                ("red", lambda: (429, "", [("Retry-After", 600)])),
                ("blue", lambda: (503, "", [("Retry-After", email.utils.formatdate(
                    club.now + 600, usegmt=True))])),
                ("red", lambda: (429, '{"retry_after": 599.5, "global": false}'))):
            self.hooks.faults = [fault()]
            club.orders(seat, "ready")
            club.serve()
            tries = self.hooks.tries
            club.advance(599)
            club.serve()
            self.assertEqual(self.hooks.tries, tries)
            club.advance(2)
            club.serve()
            self.assertEqual(self.turns(), [club.status()["turn"]])
        self.hooks.faults = [(500,)]
        club.orders("blue", "ready")
        club.orders("red", "ready")
        club.serve()
        self.assertEqual(self.turns(), [])
        club.serve()
        self.assertEqual((self.turns(), club.mail(HOST)), ([4, 5], []))

    def test_a_wait_holds_for_every_game_on_that_webhook(self):
        club = self.start("json")
        self.hooks.faults = [(429, "", [("Retry-After", 60)])]
        club.orders("red", "ready")
        club.serve()
        club.new("other", None, *self.options("json"))
        club.serve()
        self.assertEqual(self.turns(), [])
        club.advance(2 * MINUTE)
        club.serve()
        self.assertEqual(self.turns(), [1, 0])

    def test_a_deleted_webhook_is_taken_off_and_told_once_and_the_game_goes_on(self):
        club = self.start("discord")
        self.hooks.faults = [(404, '{"message": "Unknown Webhook", "code": 10015}')]
        club.orders("red", "ready")
        club.orders("blue", "ready")
        club.serve()
        self.assert_says(club.one_mail(HOST), "HTTP 404", "taken off demo")
        club.orders("red", "ready")
        club.serve()
        self.assertEqual(club.mail(HOST), [])
        status = club.status()
        self.assertEqual((status["state"], status["watchers"], self.outbox(), self.hooks.tries),
                         ("running", [], 0, 2))

    def test_a_refused_or_redirected_post_is_dropped_and_the_next_is_tried(self):
        club = self.start("json")
        elsewhere = self.open_hooks()
        self.hooks.faults = [(400,), (307, "", [("Location", elsewhere.address("json")[5:])])]
        for seat in ("red", "blue", "red"):
            club.orders(seat, "ready")
        club.serve()
        self.assertEqual((self.turns(), elsewhere.tries), ([3], 0))
        self.assert_says(club.one_mail(HOST), "HTTP 400")

    def test_a_long_outage_is_told_once_and_its_posts_lapse(self):
        club = self.start("json")
        self.hooks.close()
        club.orders("red", "ready")
        for _ in range(12):
            club.advance(HOUR)
            club.serve()
        self.assert_says(club.one_mail(HOST), "cannot connect")
        club.advance(7 * DAY)
        club.serve()
        self.assertEqual((club.status()["state"], self.outbox()), ("running", 0))

    def test_one_that_hangs_holds_up_neither_mail_nor_another(self):
        slow = self.open_hooks()
        slow.open.clear()
        club = self.open_club(maps="no")
        club.new("demo", None, "--webhook", slow.address("json"), *self.options("json"))
        with club.daemon():
            wait_for(lambda: slow.tries, "the first try")
            club.reply(wait_for(lambda: club.mail(ALICE), "the invitation")[0], "ready")
            wait_for(lambda: len(self.hooks.posts) == 2, "the other webhook's posts")
            self.assertEqual(slow.tries, 1)
            slow.open.set()
            wait_for(lambda: len(slow.posts) == 2, "its own posts")
        self.assertEqual([post.payload["turn"] for post in slow.posts], [0, 1])

    def test_an_untrusted_certificate_is_sent_nothing(self):
        club = self.open_club(maps="no")
        pem = club.file("server.pem", "")
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
                        "/CN=127.0.0.1", "-keyout", pem, "-out", pem],
                       check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(pem)
        hooks = self.open_hooks(tls=tls)
        club.new("demo", None, "--webhook", hooks.address("json"))
        self.assertIn("certificate is not trusted", club.serve())
        self.assertEqual(hooks.tries, 0)


class Secrecy(WebhookTest):
    def test_the_address_is_in_no_output_log_or_mail(self):
        club = self.open_club(maps="no", host_address=HOST, webhook=self.hooks.address("slack"))
        seen = [club.new("demo").stdout]
        added = club.run("watch", "demo", self.hooks.address("json") + "/gone",
                         *self.options("discord"))
        self.hooks.faults = [(500, SECRET)]
        seen += [added.stdout, added.stderr, club.serve(), club.serve()]
        for words in (["status"], ["status", "demo"], ["status", "--json"], ["ledger", "demo"],
                      ["report", "demo", "public", "--format", "json"], ["doctor"]):
            done = club.run(*words, status=None)
            seen += [done.stdout, done.stderr]
        alerts = [words_of(mail) for mail in club.mail(HOST)]
        self.assertIn("HTTP 404", "".join(alerts))
        seen += alerts + [words_of(mail) for mail in club.mail(ALICE) + club.mail(BOB)]
        self.assertRegex("".join(seen), r"discord:[0-9a-f]{12}")
        for secret in (SECRET, f":{self.hooks.server_port}"):
            self.assertNotIn(secret, "".join(seen))

    def test_a_mistake_is_named_without_the_address(self):
        club = self.start_bridge()
        good = self.hooks.address("discord")
        url = good.removeprefix("discord:")
        new = ["new", "g", "bridge", f"red={ALICE}"]
        for cause, *words in (
                ("https://", "watch", "demo", "--webhook", f"json:http://hooks.invalid/{SECRET}"),
                ("discord:URL", "watch", "demo", "--webhook", url),
                ("discord:URL", "watch", "demo", "--webhook", f"teams:{url}"),
                ("discord:URL", "watch", "demo", url),
                ("discord:URL", "watch", "demo", "--forum", url),
                ("whole address", "watch", "demo", "--webhook", f"slack:{SECRET}"),
                ("a space", "watch", "demo", "--webhook", f"{good} x"),
                ("no game", "watch", good, CAROL),
                ("does not watch", "unwatch", "demo", good),
                ("does not watch", "unwatch", "demo", url),
                ("cannot take a seat", *new, f"blue={good}"),
                ("cannot take a seat", "replace-player", "demo", "red", good),
                ("SEAT=ADDRESS", *new, f"blue={BOB}", good),
                ("seat", *new, f"blue={BOB}", good + "?thread_id=7")):
            with self.subTest(words):
                done = club.run(*words, status=None)
                self.assertIn(done.returncode, (1, 2))
                self.assertIn(cause, done.stderr)
                self.assertNotIn(SECRET, done.stderr)
        with open(club.path("fieldpost.conf")) as file:
            config = file.read()
        for line in (f"webhook = {url}", f"webhook {good}", good,
                     f"webhok = {good}", f"webhook {good}?thread_id=7"):
            with self.subTest(line), open(club.path("fieldpost.conf"), "w") as file:
                file.write(config.replace("[referee]\n", f"[referee]\n{line}\n"))
                file.flush()
                refusal = club.run("status", status=1).stderr
                self.assertIn("fieldpost.conf:", refusal)
                self.assertNotIn(SECRET.lower(), refusal.lower())
