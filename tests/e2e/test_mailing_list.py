"""A game's forum on a real mailing list, to which the referee itself subscribes."""
from club import ALICE, BOB, CAROL, SEED, TOKEN, ClubTest, scenario, token_of
from mailing_list import MailingList
from rig import REFEREE, Rig


def everything_in(mail):
    """Headers and parts, with their encodings undone."""
    return "\n".join(str(part.items()) + (part.get_payload(decode=True) or b"").decode("latin-1")
                     for part in mail.walk())


class OnAMailingList(ClubTest):
    def start(self, *options, **controls):
        self.rig = Rig()
        self.addCleanup(self.rig.close)
        club = self.open_club(members=CAROL, host_address=CAROL)
        self.rig.configure(club.home)
        self.list = MailingList(self.rig, club.folder, "dave", [CAROL, REFEREE], **controls)
        club.new("demo", scenario("lane"), "--forum", self.list.address, *options,
                 partisans=ALICE, convoy=BOB)
        self.reader, self.alice = self.rig.player("carol"), self.rig.player("alice")

    def next_post(self):
        self.club.serve()
        self.assertEqual(self.list.distribute(), 1)
        [post] = self.reader.wait()
        return post

    def assert_ignored(self, count):
        """The referee reads that many mails from the list, and sends nothing."""
        log = self.club.serve()
        self.assertEqual(log.count("ignored automatic mail"), count, log)
        self.assertNotIn("sent a mail", log)
        self.assertEqual(self.list.distribute(), 0)

    def test_subscribers_get_one_thread_with_no_secret_and_echoes_start_nothing(self):
        self.start("--forum-format", "html", prefix="[club]")
        posts = [self.next_post()]
        self.assert_ignored(1)
        [invitation] = self.alice.fetch()
        self.alice.reply(invitation, f"Wolves deploy 44,25\nsay Welcome {token_of(invitation)}\n"
                                     "tell Nobody expects the woods\nready")
        posts.append(self.next_post())
        self.club.orders("partisans", "Wolves hold fire\nFoxes hold fire\nready")
        posts.append(self.next_post())
        self.assert_ignored(1)

        self.assert_says(posts[1], "Welcome")
        for post, before, turn in zip(posts[1:], posts, self.club.ledger()["turns"][1:]):
            self.assertEqual(post["In-Reply-To"], before["Message-ID"])
            self.assertEqual(post["References"].split()[0], posts[0]["Message-ID"])
            self.assert_says(post, turn["key"], turn["stamp"])
        for post in posts:
            self.assertIn("[club]", post["Subject"])
            self.assertIn("image/png", [part.get_content_type() for part in post.walk()])
            everything = everything_in(post)
            self.assertIsNone(TOKEN.search(everything))
            for secret in ("Wolves", "Foxes", "Nobody expects", SEED, ALICE, BOB):
                self.assertNotIn(secret, everything)

    def test_a_list_that_posts_in_its_own_name_starts_no_loop(self):
        """Lists do so to pass DMARC."""
        self.start(delheaders="From:", customheaders="From: Club <dave@example.test>")
        self.assertEqual(self.next_post()["From"], "Club <dave@example.test>")
        self.assertNotIn("sent a mail", self.club.serve())
        self.assertEqual(self.list.distribute(), 0)

    def test_talk_on_the_list_is_no_order(self):
        self.start()
        post = self.next_post()
        self.assert_ignored(1)
        self.alice.send(self.club.letter(ALICE, f"Re: {post['Subject']}", "ready",
                                         To=self.list.address, In_Reply_To=post["Message-ID"]),
                        to=self.list.address)
        self.assertEqual(self.list.distribute(), 1)
        self.assert_ignored(1)
        self.assertEqual(self.club.status()["turn"], 0)
