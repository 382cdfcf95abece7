"""A take-back and an announcement between forum seats."""
from forum_club import READY, TOPIC, ForumTest, words
from mock_discourse import Discourse


class TakeBack(ForumTest):
    MAKE = Discourse

    def test_it_is_asked_answered_and_posted(self):
        self.open_forum()
        club = self.club
        club.new("demo", None, "--forum", TOPIC, red="club:alice", blue="club:bob")
        club.serve()
        self.tell("alice", "1st move 24,20")
        self.tell("alice", READY)
        self.tell("alice", "Sorry, can I take that back?")
        self.assertIn("red asks to take back turn 1", words(self.room("bob").texts()))
        self.tell("bob", "Of course, I'll allow it.")
        self.assertIn("Turn 1 was taken back", words(self.forum.topics[0].texts()))
        self.tell("alice", READY)
        self.assertEqual([turn.get("kind") for turn in club.ledger()["turns"]],
                         [None, None, "take-back", None])
        club.run("announce", "demo", "Tea at four")
        club.serve()
        self.assertIn("Tea at four", words(self.room("bob").texts()))
