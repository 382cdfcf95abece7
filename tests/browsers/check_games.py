"""Whole games on the live table, by touch on a phone."""
import collections

from club import ALICE, BOB
from pages import PHONE, PageTest
from thumb import Thumb


class GamesTest(PageTest):
    def play_by_touch(self, name, *options, seats=("red", "blue")):
        """Plays both sides to the end, and audits each player's mails. Gives how often each
        verb was used."""
        web = self.open_web(mails_per_hour=1000)
        club = self.club
        club.new("demo", name, *options, **dict(zip(seats, (ALICE, BOB))))
        links = {seat: web.link(seat) for seat in seats}
        thumb = Thumb(self.tab)
        while not (public := club.report())["over"]:
            seat = public["to_move"]
            self.tab.visit(links[seat], PHONE)
            thumb.play_turn(club.report(seat))
            self.assert_fits_the_screen()
            self.assert_names_apart()
            self.assertEqual(club.report()["turn"], public["turn"] + 1)
        self.assertEqual(self.tab.text("#standing"), "The game is over.")
        self.assertNotIn("with mistakes", web.log())
        club.serve()
        for player in ALICE, BOB:
            mails = [mail.path for mail in club.mail(player)]
            self.assertGreater(len(mails), public["turn"] / 2)
            club.audit("demo", *mails)
        return collections.Counter(word for line in thumb.given for word in line.split())

    def test_the_bridge(self):
        words = self.play_by_touch("bridge")
        self.assertGreater(words["move"], 10)
        self.assertGreater(words["fire"], 5)

    def test_the_ambush(self):
        words = self.play_by_touch("ambush", seats=("ambusher", "column"))
        for word in "edge", "shift", "bunker", "wire", "deploy", "move", "fire":
            self.assertIn(word, words)

    def test_a_double_blind_game(self):
        words = self.play_by_touch("patrol")
        self.assertIn("E1", words)
        self.tab.open(self.club.run("report", "demo", "red", "--format", "replay").stdout)
        self.assertRegex(self.tab.text("#verdict"), "^Passed")
