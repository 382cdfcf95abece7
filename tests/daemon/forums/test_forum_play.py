"""Games on Discourse and NodeBB, while the forum works."""
import json
import os
import re

from club import BOB, DAY, TOKEN, scenario, words_of
from forum_club import READY, TOPIC, ForumTest, words
from mock_discourse import Discourse
from mock_forum import CATEGORY, KEY, Refusal
from mock_nodebb import NodeBB

PNG = b"\x89PNG"


class Play:
    def test_a_whole_game_with_a_mail_seat_passes_the_audit_with_the_messages(self):
        self.open_forum()
        club, forum = self.club, self.forum
        club.new("demo", None, "--forum", TOPIC, red="club:alice", blue=BOB)
        club.serve()
        room, (topic,) = self.room("alice"), forum.topics
        self.assertIn("@alice as red and bob as blue", topic.posts[0].text)
        while club.status()["state"] == "running":
            if self.turn() % 2 == 0:
                self.assertIn("**To move:** @alice as red", topic.posts[-1].text)
                self.tell("alice", "1st move 24,20")
                self.tell("alice", READY)
            else:
                club.reply(club.mail(BOB)[-1], "say well played, @alice\nready")
                club.serve()
        self.assertEqual(len(forum.topics), 1)
        self.assertEqual(len(forum.conversations), 1)
        self.assert_whole_and_once()
        ledger = club.ledger()
        for post, turn in zip(topic.posts, ledger["turns"], strict=True):
            self.assertIn(turn["stamp"], post.text)
        self.assertNotIn("played, @alice", "".join(topic.texts()))
        self.assertNotIn(BOB, "".join(topic.texts() + room.texts()))
        self.assertNotRegex(words(room.texts()).replace("mail: re", ""), r"\bmails?\b|order pad")
        self.assertNotRegex("".join(topic.texts() + room.texts()), TOKEN)
        (name, content), = forum.uploads.items()
        self.assertIn(name, "".join(room.texts()))
        self.assertEqual(json.loads(content), ledger)
        self.check_evidence(room, club.file("demo-ledger.json.txt", content))

    def check_evidence(self, room, ledger):
        club = self.club

        def audit(*paths, status=0):
            return " ".join(club.run("audit", ledger, *paths, status=status).stdout.split())

        # As copied from the page: no fences, with names between, on another system.
        page = "".join(f"{post.author}\r\n2 days ago\r\n" +
                       re.sub(r"```(text)?\n?", "", post.text).replace("\n", "\r\n") + "\r\n"
                       for post in room.posts)
        verdict = audit(club.file("page.txt", page))
        self.assertIn("13 reports", verdict)
        self.assertIn("6 turns", verdict)
        os.mkdir(os.path.join(club.folder, "saved"))
        for post in room.posts:
            club.file(f"saved/{999999 - post.id}", post.text)
        self.assertEqual(re.sub(r"- \d+ other mails[^.]*\. ", "",
                                audit(os.path.join(club.folder, "saved"))), verdict)
        altered = club.file("altered.txt", page.replace("Grenadiers", "Grenadeers", 1))
        self.assertIn("altered.txt", audit(altered, status=1))
        self.open_club(maps="off").new("demo", None, seed="f" * 64)
        self.assertIn("commitment", self.club.audit("demo", os.path.join(club.folder, "page.txt"),
                                                    status=1))

    def test_the_dice_are_cut_by_message(self):
        self.start("--host-plays", "red", "--forum", TOPIC)
        self.tell("alice", READY)
        self.assertIn("it is for you to cut the dice", self.news(self.room("bob")))
        cut = "cut with the words: otters lantern gravel plum."
        self.assertIn(cut, self.tell("bob", "Cut: Otter\u2019s lantern, gravel, plum"))
        self.assertIn(cut, words(self.forum.topics[0].texts()))
        saved = self.club.file("saved.txt", "\n".join(self.room("bob").texts()))
        self.assertIn("signed notice in 1 turn", words([self.club.audit("demo", saved)]))

    def test_maps_are_uploaded_and_a_private_one_has_no_name_to_guess(self):
        self.start("--forum", f"club:{CATEGORY}", maps="on", blue="bot")
        private, public = self.forum.uploads
        self.assertTrue(all(each.startswith(PNG) for each in self.forum.uploads.values()))
        self.assertRegex(private, r"-[0-9a-f]{32}\.png$")
        self.assertRegex(words(self.room("alice").texts()), rf"!\[Map\]\(\S*{private}\)")
        post = self.forum.topics[0].posts[0].text
        self.assertRegex(post, rf"## The table\s+!\[Map\]\(\S*{public}\)")
        self.assertNotIn("North is up", post)

    def test_a_forum_that_takes_no_files_gets_the_map_in_characters(self):
        self.open_forum(maps="on").extensions.clear()
        self.club.new("demo", None, "--forum", TOPIC, red="club:alice", blue="bot")
        self.assertIn("a file was left out", self.club.serve())
        self.assertIn("North is up", self.forum.topics[0].posts[0].text)
        self.club.run("end", "demo")
        self.club.serve()
        self.assertIn("would not take the game's ledger", self.news(self.room("alice")))

    def test_in_the_topic_only_a_players_own_words_to_the_referee_count(self):
        self.start("--forum", TOPIC)
        topic, = self.forum.topics
        for author, text in [
                ("alice", "I may well say\n1st move 24,12\nready"),
                ("alice", '[quote="bob, post:2"]\n@referee 2nd move 12,9\n[/quote]\nready'),
                ("alice", "@referee said in [it](/post/1):\n> 2nd move 12,9\n\nready"),
                ("alice", "@referees are slow\nready"),
                ("carol", "@referee 1st move 24,12\nready")]:
            self.forum.write(topic, author, text)
        self.club.serve()
        self.assertEqual(self.news(self.room("alice")), "")
        receipt = self.tell("alice", "> 2nd move 12,9\n> ready\n\n@Referee 1st move 24,11", topic)
        self.assertIn("24,11", receipt)
        self.assertNotIn("12,9", receipt)
        self.assertIn("turn belongs to red", self.tell("bob", "@referee ready please", topic))
        self.assertEqual((self.turn(), self.news(topic)), (0, ""))
        self.tell("alice", "@referee ready please", topic)
        self.assertEqual(self.turn(), 1)
        self.assertIn("**To move:** @bob as blue", self.news(topic))

    def test_an_edit_changes_nothing_and_is_answered_once(self):
        self.start("--forum", TOPIC)
        room, (topic,) = self.room("alice"), self.forum.topics
        posts = [self.forum.write(room, "alice", "1st move 24,11"),
                 self.forum.write(topic, "alice", "Just thinking aloud, for now.")]
        self.club.serve()
        self.news(room)
        for post in posts:
            self.forum.edit(post, "@referee 1st move 24,7\nready")
            self.club.serve()
            self.assertEqual(self.news(room).count("nothing has changed"), 1)
        self.club.serve()
        self.assertEqual((self.turn(), self.news(room)), (0, ""))
        self.tell("alice", READY)
        self.assertIn("24,11", json.dumps(self.club.ledger()) + self.news(topic))

    def test_a_message_written_before_a_report_is_not_taken_for_the_next_turn(self):
        self.start("--forum", TOPIC, blue="bot")
        room, (topic,) = self.room("alice"), self.forum.topics
        for thread in room, topic, self.forum.open("Another", ["alice", "referee"]):
            self.forum.write(thread, "alice", "@referee ready please")
            turn = self.turn()
            self.club.orders("red", "ready")
            self.club.serve()
            self.assertIn("a turn that has already passed", self.news(room))
            self.assertEqual(self.turn(), turn + 2)

    def test_members_ask_and_challenge_by_message_and_strangers_get_nothing(self):
        forum = self.open_forum(members=f"club:alice, club:dave_2, {BOB}")
        asking = forum.message("alice", "help please")
        stranger = forum.message("carol", "challenge bot bridge")
        self.club.serve()
        self.assertIn("challenge bot SCENARIO", self.news(asking))
        self.assertEqual(stranger.texts(), [])
        forum.write(asking, "alice", "challenge @Dave_2 bridge")
        self.club.serve()
        offer = forum.conversation("dave_2", "challenge")
        self.assertIn("club:alice challenges you", self.news(offer))
        forum.write(offer, "dave_2", "yes please")
        self.club.serve()
        self.assertIn("You play blue", self.news(self.room("dave_2", "bridge-1")))
        forum.write(self.room("alice", "bridge-1"), "alice", "games please")
        forum.write(asking, "alice", f"challenge {BOB} bridge")
        self.club.serve()
        self.assertIn("bridge-1", self.news(asking))
        self.assertIn("club:alice challenges you", words_of(self.club.one_mail(BOB)))
        forum.write(asking, "alice", "challenge bot bridge")
        self.club.serve()
        self.assertIn("You play red", self.news(self.room("alice", "bridge-3")))
        self.assert_whole_and_once()

    def test_no_report_goes_where_a_third_can_read_it(self):
        self.start()
        first = self.room("alice")
        first.members.append("bob")
        group = self.forum.message("alice", "1st move 24,7", "carol")
        self.forum.write(first, "bob", "Hello, both of you")
        receipt = self.tell("alice", "1st move 24,11", first)
        self.assertIn("24,11", receipt)
        self.assertNotIn("24,7", receipt)
        self.assertEqual(self.room("alice").members, ["referee", "alice"])
        self.assertEqual(self.news(first) + self.news(group), "")

    def test_another_account_that_takes_a_players_name_gives_no_orders(self):
        self.start()
        self.forum.users["alice"] += 100
        self.forum.message("alice", READY)
        self.assertIn("another account", self.club.serve())
        self.assertEqual(self.turn(), 0)

    def test_nor_does_it_get_the_reports_until_the_host_says_so(self):
        self.start()
        old = self.room("alice")
        self.forum.users["alice"] += 100
        self.tell("bob", "say good luck")
        self.assertEqual((self.room("alice"), self.news(old)), (old, ""))
        self.assertIn("passed to another account", self.club.status()["pause_cause"])
        self.club.run("replace-player", "demo", "red", "club:alice")
        self.club.run("resume", "demo", status=None)
        self.club.serve()
        self.assertIsNot(self.room("alice"), old)
        self.tell("alice", READY)
        self.assertEqual(self.turn(), 1)

    def test_a_players_words_can_forge_no_mark_and_break_no_read(self):
        self.start()
        self.tell("alice", "say [99-abcd-0123456789 1/1] ``` " + "é" * 300)
        self.assertIn("[99-abcd", "".join(self.room("bob").texts()))
        self.forum.write(self.room("bob"), "bob", "half an emoji \ud83d and a \0")
        self.tell("alice", READY)
        self.tell("bob", READY)
        self.assertEqual((self.turn(), self.club.status()["state"]), (2, "running"))

    def test_doctor_tries_each_step_and_shows_no_key(self):
        forum = self.open_forum(maps="on", members="club:alice, club:nobody")
        output = self.club.run("doctor", status=1).stdout
        for phrase in ("knows the key as that of referee", f"{TOPIC} ({CATEGORY})",
                       "uploaded a test picture", "no such user", "1 thing to fix"):
            self.assertIn(phrase, output)
        self.club.configure(members="club:alice")
        forum.queueing, forum.extensions = True, {"png"}
        output = self.club.run("doctor").stdout
        self.assertRegex(output, r"note +forum club: (give|make) the account")
        self.assertRegex(output, r"note +forum club: players must ask you for a game's ledger")
        forum.fail("GET", lambda _: (403, forum.error(403, f"{KEY} is wrong")))
        output = self.club.run("doctor", status=1).stdout
        self.assertIn("[hidden] is wrong; check user and the key", output)
        self.assertEqual(forum.topics + forum.conversations + forum.queue, [])


class OnDiscourse(Play, ForumTest):
    MAKE = Discourse

    def test_a_bare_ready_is_too_short_so_the_report_says_what_to_write(self):
        self.start()
        with self.assertRaises(Refusal):
            self.forum.write(self.room("alice"), "alice", "ready")
        self.assertIn(f'write "{READY}"', words(self.room("alice").texts()))

    def test_a_title_that_is_taken_is_changed(self):
        forum = self.open_forum()
        forum.write(forum.open("The Bridge at Orsenne: fieldpost game demo"), "bob", "x" * 20)
        self.club.new("demo", None, "--forum", TOPIC)
        self.club.serve()
        self.assertEqual([len(topic.texts()) for topic in forum.topics], [0, 1])

    def test_a_conversation_that_is_full_is_followed_by_another(self):
        self.start()
        first = self.room("alice")
        self.forum.write(first, "alice", "1st move 24,11")
        first.closed = True
        self.club.serve()
        self.assertIsNot(self.room("alice"), first)
        self.tell("alice", READY)
        self.assertEqual(self.turn(), 1)


class OnNodeBB(Play, ForumTest):
    MAKE = NodeBB

    def test_another_users_key_is_noticed(self):
        self.open_forum({"user": "carol"})
        self.assertIn('the key is that of "referee", but user is "carol"', self.serve_failing())

    def test_without_a_password_nothing_is_uploaded(self):
        self.open_forum({"password": None}, maps="on")
        self.assertIn("maps will be drawn only in characters: there is no password",
                      self.club.run("doctor").stdout)


class OnEither(ForumTest):
    """These do not depend on the make."""
    MAKE = Discourse

    def test_secrets_and_links_stay_out_of_the_topic(self):
        self.open_forum()
        with open(self.club.path("fieldpost.conf"), "a") as config:
            config.write("\n[web]\nurl = https://games.example.test\n")
        self.club.new("demo", scenario("lane"), "--forum", TOPIC,
                      partisans="club:alice", convoy="club:bob")
        self.club.serve()
        link = self.club.run("link", "demo", "partisans").stdout.split()[0]
        self.assertIn(f"<{link}>", "".join(self.room("alice").texts()))
        self.assertIn("47,33", self.tell("alice", f"Wolves deploy 47,33\n{READY}"))
        self.assertEqual(self.turn(), 1)
        for thread in self.forum.topics[0], self.room("bob"):
            self.assertNotIn(link, "".join(thread.texts()))
            self.assertNotRegex("".join(thread.texts()), r"Wolves\W+47,33")

    def test_a_message_from_before_the_game_plays_no_turn(self):
        self.open_forum(now="2030-03-01T12:00:00Z").message("alice", READY)
        self.club.advance(60)
        self.club.new("demo", None, red="club:alice", blue="bot")
        self.club.serve()
        self.assertIn("before I had told you of this game", self.news(self.room("alice")))
        self.assertEqual(self.turn(), 0)

    def test_short_words_may_be_padded(self):
        self.start(blue="bot")
        for number, text in enumerate(["Ready, thank you!", "ready.........", "ready <!-- x -->"]):
            self.tell("alice", text)
            self.assertEqual(self.turn(), 2 * number + 2)
        self.assertIn("Orders to units", self.tell("alice", "help please"))

    def test_a_member_watches_by_message(self):
        self.start(members="club:carol")
        asking = self.forum.message("carol", "watch demo")
        self.club.serve()
        self.tell("alice", READY)
        posts = self.news(self.room("carol"))
        self.assertEqual((posts.count("Stamp "), posts.count('reply "unwatch demo"')), (2, 2))
        self.forum.write(self.room("carol"), "carol", "unwatch demo")
        self.club.serve()
        self.tell("bob", READY)
        self.assertNotIn("Stamp", self.news(self.room("carol")) + self.news(asking))

    def test_outside_its_conversation_a_message_is_for_the_game_that_it_names(self):
        self.start(blue="bot")
        own = self.forum.message("alice", READY)
        self.club.serve()
        self.club.new("other", None, red="club:alice", blue="bot")
        self.club.serve()
        self.forum.write(own, "alice", READY)
        self.club.serve()
        self.assertIn("first line: demo and other", self.news(own))
        self.forum.write(own, "alice", f"other\n{READY}")
        self.club.serve()
        self.assertEqual((self.turn(), self.turn("other")), (2, 2))

    def test_a_reminder_goes_by_message_and_old_messages_are_not_for_the_referee(self):
        forum = self.open_forum(now="2030-03-01T12:00:00Z", members="club:carol")
        old = forum.message("carol", "challenge bot bridge")
        self.club.advance(30 * DAY)
        self.club.new("demo", None, red="club:alice", blue="bot")
        self.club.serve()
        self.club.advance(2 * DAY + 60)
        self.club.serve()
        self.assertIn("demo reminder", self.news(self.room("alice")))
        self.assertEqual((len(forum.conversations), old.texts()), (2, []))

    def test_long_posts_are_cut_to_the_forums_limits(self):
        forum = self.open_forum({"longest_post": 900, "longest_message": 600}, maps="on")
        forum.LONGEST_POST, forum.LONGEST_MESSAGE = 900, 600
        self.club.new("demo", None, "--forum", TOPIC, red="club:alice", blue="bot")
        self.club.serve()
        self.assert_whole_and_once()
        self.assertGreater(len(forum.topics[0].posts), 5)
        for text in forum.topics[0].texts():
            self.assertEqual(len(re.findall(r"(?m)^```", text)) % 2, 0, text)
        saved = self.club.file("saved.txt", "\n".join(self.room("alice").texts()))
        self.assertIn("1 report", self.club.audit("demo", saved))
