"""People and forums that begin and stop watching during a game."""
from club import (ALICE, BOB, CAROL, DAVE, MINUTE, SEED, TOKEN, ClubTest, attachment, scenario,
                  text_of)
from rig import REFEREE

FORUM = "forum@example.test"


class ByTheHost(ClubTest):
    def test_a_spectator_gets_the_latest_public_report_and_the_rest_in_one_thread(self):
        club = self.open_club()
        club.new("demo", scenario("lane"), partisans=ALICE, convoy=BOB)
        club.orders("partisans", "Wolves deploy 44,25\ntell Nobody expects the woods\nready")
        self.assertIn(CAROL, club.run("watch", "demo", CAROL).stdout)
        club.orders("partisans", "Wolves hold fire\nFoxes hold fire\nready")
        club.serve()
        first, second = club.mail(CAROL)
        self.assert_says(first, "turn 1. This is the public report", "unwatch demo")
        self.assertEqual((first["In-Reply-To"], second["In-Reply-To"]), (None, first["Message-ID"]))
        self.assertEqual(first["Auto-Submitted"], "auto-generated")
        self.assertTrue(attachment(first, ".png"))
        for post in (first, second):
            everything = str(post.items()) + text_of(post) + post.get_body(("html",)).get_content()
            self.assertIsNone(TOKEN.search(everything))
            for secret in ("Wolves", "Foxes", "Nobody expects", SEED, "alice", "bob@"):
                self.assertNotIn(secret, everything)
        club.audit("demo", first.path, second.path)

    def test_forums_come_and_go_each_with_its_format(self):
        club = self.start_bridge("--forum", FORUM)
        club.run("watch", "demo", "--forum", DAVE, "--forum-format", "bbcode")
        club.orders("red", "ready")
        club.run("unwatch", "demo", FORUM.upper())
        club.serve()
        self.assertEqual(len(club.mail(FORUM)), 1)
        self.assertEqual(["[b]" in text_of(post) for post in club.mail(DAVE)], [True, True])
        status = club.status()
        self.assertEqual((status["forum"], status["watchers"]),
                         (DAVE, [{"address": DAVE, "kind": "forum", "format": "bbcode"}]))

    def test_a_spectator_who_takes_a_seat_stops_watching_and_a_forum_cannot(self):
        club = self.start_bridge("--forum", FORUM)
        club.run("watch", "demo", CAROL)
        self.assertIn("is the forum",
                      club.run("replace-player", "demo", "red", FORUM, status=1).stderr)
        club.run("replace-player", "demo", "red", CAROL)
        self.assertEqual([watcher["address"] for watcher in club.status()["watchers"]], [FORUM])

    def test_a_refusal_names_its_cause_and_changes_nothing(self):
        club = self.start_bridge()
        for status, cause, *words in (
                (2, "needs an ADDRESS", "watch", "demo"),
                (2, "needs an ADDRESS", "unwatch", "demo"),
                (2, "needs --forum", "watch", "demo", CAROL, "--forum-format", "html"),
                (1, "no game", "watch", "other", CAROL),
                (1, "plays in demo", "watch", "demo", CAROL, ALICE),
                (1, "is the forum", "watch", "demo", "--forum", BOB),
                (1, "own address", "watch", "demo", REFEREE),
                (1, "already watches", "watch", "demo", CAROL, CAROL.upper()),
                (1, "nonsense", "watch", "demo", "nonsense"),
                (1, "does not watch", "unwatch", "demo", CAROL)):
            with self.subTest(words):
                self.assertIn(cause, club.run(*words, status=status).stderr)
        club.serve()
        self.assertEqual((club.status()["watchers"], club.mail(CAROL)), ([], []))
        club.run("end", "demo")
        self.assertIn("is over", club.run("watch", "demo", CAROL, status=1).stderr)


class ByMail(ClubTest):
    def setUp(self):
        self.start_bridge("--forum", FORUM, members=f"{ALICE}, {CAROL}", now="2030-01-07T10:00:00Z")

    def ask(self, sender, text):
        self.club.write(sender, "Hello", text)
        self.club.serve()
        return self.club.mail(sender)

    def watchers(self, game="demo"):
        return [watcher["address"] for watcher in self.club.status(game)["watchers"]
                if watcher["kind"] == "person"]

    def test_a_member_watches_and_stops_by_replying(self):
        club = self.club
        answer, post = self.ask(CAROL, "Watch Demo.\n\nThanks")
        self.assert_says(answer, "You now watch demo")
        self.assert_says(post, "This is the public report")
        club.orders("red", "ready")
        club.serve()
        [answer] = club.exchange(club.one_mail(CAROL), "unwatch demo")
        self.assert_says(answer, "You no longer watch demo")
        club.orders("blue", "ready")
        club.serve()
        self.assertEqual(club.mail(CAROL), [])

    def test_a_reply_that_only_quotes_the_way_to_stop_stops_nothing_and_orders_nothing(self):
        post = self.ask(CAROL, "watch demo")[1]
        self.club.exchange(post, "ready")
        self.assertEqual((self.watchers(), self.club.status()["turn"]), ([CAROL], 0))

    def test_each_refusal_is_explained(self):
        club = self.club
        club.new("Done_2.b")
        club.run("end", "Done_2.b")
        club.serve()
        club.mail(ALICE)
        self.ask(CAROL, "watch demo")
        for sender, line, *phrases in (
                (CAROL, "watch", "demo: The Bridge"),
                (CAROL, "watch dmeo", 'no game called "dmeo"', "demo: The Bridge"),
                (CAROL, "watch demo", "already watch demo"),
                (CAROL, "watch done_2.b", "Done_2.b is over"),
                (CAROL, "unwatch other", "not watching other"),
                (ALICE, "watch demo", "You play in demo"),
                (ALICE, "watch", "No game that you could watch")):
            club.advance(11 * MINUTE)
            [answer] = self.ask(sender, line)
            self.assert_says(answer, *phrases)
        self.assertEqual(self.watchers(), [CAROL])

    def test_a_stranger_cannot_watch_but_a_guest_of_the_host_can_stop(self):
        self.assertEqual((self.ask(DAVE, "watch demo"), self.ask(DAVE, "unwatch")), ([], []))
        self.club.new("other")
        for game in ("demo", "other"):
            self.club.run("watch", game, DAVE)
        self.club.serve()
        self.club.mail(DAVE)
        self.assertEqual(self.ask(DAVE, "challenge bot bridge"), [])
        self.assert_says(*self.ask(DAVE, "unwatch"), "no longer watch demo and other")
        self.assertEqual(self.watchers() + self.watchers("other"), [])

    def test_mail_from_a_forum_cannot_take_it_off(self):
        self.ask(FORUM, "unwatch demo")
        self.assertEqual(self.club.status()["forum"], FORUM)

    def test_forged_requests_cannot_flood_a_member(self):
        self.assertEqual(len(self.ask(CAROL, "watch demo\nunwatch demo\n" * 20)), 3)
