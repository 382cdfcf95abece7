"""The public thread of a game."""
import os
import re

from club import ALICE, BOB, HOST, TOKEN, ClubTest, attachment, scenario, text_of, token_of
from discourse_mail import markdown_of

FORUM = "forum@example.test"


class Forum(ClubTest):
    def test_each_turn_is_posted_to_one_thread_with_no_token_or_secret(self):
        club = self.open_club(maps="no")
        club.new("demo", scenario("lane"), "--forum", FORUM, partisans=ALICE, convoy=BOB)
        club.serve()
        invitation = club.one_mail(ALICE)
        club.exchange(invitation, f"say Mind the trees {token_of(invitation)}\nready")
        club.orders("partisans", "Wolves hold fire\nready")
        club.serve()
        posts = club.mail(FORUM)
        self.assertEqual(len(posts), 3)
        for post, turn, before in zip(posts[1:], club.ledger()["turns"][1:], posts):
            self.assertEqual(post["In-Reply-To"], before["Message-ID"])
            self.assertEqual(post["References"].split()[0], posts[0]["Message-ID"])
            self.assert_says(post, turn["key"], turn["stamp"])
        self.assert_says(posts[1], "Mind the trees")
        for post in posts:
            everything = str(post.items()) + text_of(post)
            self.assertIsNone(TOKEN.search(everything))
            for secret in ("Wolves", "Foxes", "alice", "bob@"):
                self.assertNotIn(secret, everything)

    def test_the_host_picks_the_format(self):
        club = self.start_bridge("--forum", FORUM, forum_format="markdown")
        self.assertIn("## ", text_of(club.one_mail(FORUM)))
        club.new("other", None, "--forum", FORUM, "--forum-format", "bbcode")
        club.serve()
        self.assertIn("[b]", text_of(club.one_mail(FORUM)))

    def test_an_echo_starts_no_loop_whatever_the_list_strips(self):
        club = self.start_bridge("--forum", FORUM, host_address=HOST)
        post = club.one_mail(FORUM)
        club.deliver(post)
        for sender in (FORUM, post["From"]):
            club.write(sender, post["Subject"], text_of(post))
        club.serve()
        self.assertEqual((club.mail(FORUM), club.unread), ([], {}))


class Fitting(ClubTest):
    def post(self, form, chat=0, **settings):
        """The first turn's, with so many lines of chat."""
        club = self.start_bridge("--forum", FORUM, "--forum-format", form,
                                 **{"maps": "yes", **settings})
        club.orders("red", "1st move 24,20\n" + f"say {'ж' * 75}\n" * chat + "\nready")
        club.serve()
        post = club.mail(FORUM)[-1]
        self.assert_says(post, "1st moved", club.ledger()["turns"][1]["stamp"])
        club.audit("demo", post.path)
        return post

    def assert_within(self, post, kilobytes):
        """With line ends as they travel, and room for a relay's headers."""
        with open(post.path, "rb") as file:
            self.assertLess(len(re.sub(rb"\r?\n", b"\r\n", file.read())), kilobytes * 1024 - 2500)

    def width(self, post):
        return int.from_bytes(attachment(post, ".png")[16:20], "big")

    def test_a_post_fits_a_lists_limit_with_a_smaller_map(self):
        for form in ("text", "html", "markdown", "bbcode"):
            with self.subTest(form):
                post = self.post(form)
                self.assert_within(post, 40)
                self.assertIn(self.width(post), range(360, 641))

    def test_the_picture_gives_way_and_then_the_html_and_long_lists(self):
        post = self.post("html", chat=50, forum_limit=20)
        self.assert_within(post, 20)
        self.assertEqual(post.get_content_type(), "text/plain")
        self.assertRegex(text_of(post), r"(?s)And \d+ more.*North is up")

    def test_with_no_limit_or_a_high_one_the_map_is_whole(self):
        for limit in (0, 500):
            post = self.post("text", forum_limit=limit)
            self.assertEqual(self.width(post), 1024)
            self.assertGreater(os.path.getsize(post.path), 40 * 1024)

    def test_discourse_reads_the_same_markdown_from_either_part(self):
        for maps in ("yes", "no"):
            post = self.post("discourse", chat=1, maps=maps)
            source = markdown_of(post.get_body(("html",)).get_content())
            self.assertEqual(source.split(), text_of(post).split("[proof")[0].split())
            self.assertNotRegex(source, r"(?m)^\s*(\w*[|>]|[-=]+\s*$)")
            self.assertEqual(re.findall(r"\(cid:(.*)\)", source),
                             [part["Content-ID"][1:-1] for part in post.walk()
                              if part["Content-ID"]])
            self.assertEqual("North is up. Dots" in source, maps == "no")
