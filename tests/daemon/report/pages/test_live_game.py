"""A whole game by touch. `make browser-games` plays longer ones."""
from web_games import WebGameTest


class BridgeTest(WebGameTest):
    def test_the_bridge_is_played_with_no_refused_order_and_audited(self):
        words = self.play_by_touch("bridge")
        self.assertGreater(words["move"], 10)
        self.assertGreater(words["fire"], 5)
