"""The longer games by touch. tests/daemon/report/pages/test_live_game.py has the bridge."""
from web_games import WebGameTest


class GamesTest(WebGameTest):
    def test_the_ambush(self):
        words = self.play_by_touch("ambush", seats=("ambusher", "column"))
        for word in "edge", "shift", "bunker", "wire", "deploy", "move", "fire":
            self.assertIn(word, words)

    def test_a_double_blind_game(self):
        words = self.play_by_touch("bridge", "--double-blind")
        self.assertIn("E1", words)
        self.tab.open(self.club.run("report", "demo", "red", "--format", "replay").stdout)
        self.assertRegex(self.tab.text("#verdict"), "^Passed")
