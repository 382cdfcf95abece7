"""Members arrange their games, and change their address, by private message."""
from club import ALICE
from forum_club import READY, ForumTest
from mock_discourse import Discourse


class ForumMembers(ForumTest):
    MAKE = Discourse

    def say(self, thread, member, text):
        self.forum.write(thread, member, text)
        self.club.serve()
        return self.news(thread)

    def test_a_challenge_has_terms_and_pasted_lists(self):
        forum = self.open_forum(members="club:alice, club:bob")
        forum.message("alice", "I'd like to play the bridge against @Bob, double-blind, as blue.\n"
                      "```\n[unit Falcons]\nstands = 3 rifle\nskil = veteran\n```")
        self.club.serve()
        mine = forum.conversation("alice", "challenge")
        self.assertIn('Line 3 of your list, "skil = veteran"', self.news(mine))
        self.assertIn("do not open uploads",
                      self.say(mine, "alice", "yes [army.ini|attachment](upload://a1.ini)"))
        self.assertIn("blue has your list: Falcons",
                      self.say(mine, "alice", "\\[unit Falcons\\]\nstands = 3 rifles"))
        theirs = forum.conversation("bob", "challenge")
        offer = self.news(theirs)
        self.assertIn("paste its list", offer)
        self.say(theirs, "bob", "Challenge accepted!")
        self.assertIn("Falcons", self.news(self.room("alice", "bridge-1")))
        self.assertNotIn("Falcons", offer + self.news(self.room("bob", "bridge-1")))

    def test_orders_beside_a_request_are_taken(self):
        self.start(members="club:alice")
        asking = self.forum.message("alice", "help please\n1st move 24,11")
        self.club.serve()
        self.assertIn("challenge bot SCENARIO", self.news(asking))
        self.assertIn("24,11", self.news(self.room("alice")))
        news = self.tell("alice", "games please\n2nd move 10,11")
        self.assertIn("10,11", news)
        self.assertIn("your games", news)
        self.club.new("other", None, red="club:alice", blue="bot")
        self.club.serve()
        self.assertIn("nothing was applied", self.say(asking, "alice", f"scenarios\n{READY}"))

    def test_a_player_moves_from_the_forum_to_mail_and_back(self):
        self.start()
        club, old = self.club, self.room("alice")
        self.tell("alice", f"Please change my address to {ALICE}")
        self.say(self.forum.conversation("alice", "change of address"), "alice", "yes please")
        report = club.exchange(club.one_mail(ALICE), "yes")[-1]
        self.say(old, "alice", "1st move 24,11")
        self.assert_says(club.one_mail(ALICE), "24,11")
        club.exchange(club.exchange(report, "my new address is club:carol")[0], "yes")
        self.say(self.forum.conversation("carol", "change of address"), "carol", "yes please")
        self.tell("carol", READY)
        self.assertEqual(self.turn(), 1)

    def test_another_account_with_a_players_name_cannot_move_them(self):
        self.start()
        self.forum.users["alice"] += 100
        asking = self.forum.message("alice", f"change my address to {ALICE}")
        self.club.serve()
        self.assertEqual([thread for thread in self.forum.conversations
                          if "address" in thread.title], [])
        self.assertEqual(asking.texts(), [])
