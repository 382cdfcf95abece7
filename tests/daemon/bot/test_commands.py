"""`play` and `simulate`, through the real command."""
import json
import os
import pty
import subprocess
import tempfile
import unittest

from club import FIELDPOST, scenario

BRIDGE = scenario("bridge")


def fieldpost(*arguments, typed=b"", stderr=subprocess.PIPE):
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run([FIELDPOST, *arguments], input=typed, stdout=subprocess.PIPE,
                              stderr=stderr, env={**os.environ, "FIELDPOST_HOME": home},
                              timeout=120, check=False)
        assert os.listdir(home) == []
    return done


class Simulate(unittest.TestCase):
    def simulate(self, *arguments):
        done = fieldpost("simulate", *arguments, "--json")
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        result = json.loads(done.stdout)
        self.assertGreaterEqual(result.pop("seconds"), 0)
        return result

    def test_the_counts_add_up(self):
        result = self.simulate("lane", "--games", "12", "--seed", "1")
        self.assertEqual(result["games"], 12)
        self.assertEqual(sum(result["wins"].values()) + result["draws"], 12)
        self.assertEqual(list(result["wins"]), ["partisans", "convoy"])
        self.assertLessEqual(result["turns"], 12 * 17)
        self.assertGreater(min(result["force_marches"], result["detections"]), 0)
        for side, rates in result["win_rates"].items():
            self.assertAlmostEqual(rates["rate"], result["wins"][side] / 12, places=3)
            self.assertTrue(rates["low"] < rates["rate"] < rates["high"])

    def test_a_seed_gives_the_same_games_on_any_number_of_cores(self):
        def games(seed, cores):
            result = self.simulate("charge", "--games", "9", "--seed", seed, "--cores", cores)
            del result["seed"]
            return result

        self.assertEqual(games("abc", "1"), games("abc", "4"))
        self.assertEqual(games("abc", "1"), games("ABC".zfill(64), "20"))
        self.assertNotEqual(games("abc", "1"), games("abd", "1"))

    def test_a_side_can_be_given_another_policy(self):
        result = self.simulate(BRIDGE, "--games", "3", "--policy", "red=idle",
                               "--policy", "Blue=idle")
        self.assertEqual((result["draws"], result["turns"], result["assaults"]), (3, 36, 0))
        self.assertEqual(result["policies"], {"red": "idle", "blue": "idle"})

    def test_the_table_shows_rates_and_intervals(self):
        done = fieldpost("simulate", BRIDGE, "--games", "4", "--seed", "1",
                         "--policy", "blue=idle")
        self.assertIn("red (bot) 4 100.0% 51.0% to 100.0%", " ".join(done.stdout.decode().split()))

    def test_a_terminal_gets_a_progress_bar(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        done = fieldpost("simulate", BRIDGE, "--games", "2", "--json", stderr=terminal)
        self.assertEqual(json.loads(done.stdout)["games"], 2)
        self.assertIn(b"#] 2 of 2 games", os.read(screen, 4096))

    def test_mistakes_are_named(self):
        for arguments, status, cause in (
                (["brigde"], 1, "bridge"),
                (["bridge", "--games", "0"], 2, "--games"),
                (["bridge", "--seed", "xyz"], 2, "hex digits"),
                (["bridge", "--seed", "1" * 65], 2, "hex digits"),
                (["bridge", "--policy", "green=plain"], 2, "red or blue")):
            done = fieldpost("simulate", *arguments)
            self.assertEqual((done.returncode, done.stdout), (status, b""), arguments)
            self.assertIn(cause, done.stderr.decode())


class Play(unittest.TestCase):
    def play(self, typed, *arguments):
        done = fieldpost("play", *(arguments or [BRIDGE]), "--seed", "1",
                         typed=typed if isinstance(typed, bytes) else typed.encode())
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        return " ".join(done.stdout.decode().split())

    def test_a_turn_has_a_receipt_a_story_and_the_opponents_answer(self):
        screen = self.play("red\n1st force-march 24,28\nready\n")
        self.assertIn("1st will force march 18 inches", screen)
        self.assertRegex(screen, "(?i)what happened in turn 1.*24,23.*what happened in turn 2")
        self.assertIn("red, turn 3>", screen)
        self.assertIn("The game is left unfinished.", screen)

    def test_every_shipped_scenario_plays_to_its_end_from_either_side(self):
        for name, side in (("bridge", "blue"), ("lane", "partisans"), ("farm", "british"),
                           ("charge", "german"), ("ambush", "column"), ("last-day", "blue2")):
            screen = self.play("ready\n" * 20, name, "--side", side)
            self.assertIn("The final report.", screen, name)
            self.assertNotRegex(screen, r"(?i)\b(mail|reply|deadline)\b")

    def test_the_player_commands_every_seat_of_the_side(self):
        screen = self.play("1st hold fire\n3rd hold fire\n",
                           "last-day", "--side", "red")
        self.assertRegex(screen, "1st will hold fire.*3rd will hold fire")

    def test_odds_help_and_mistakes(self):
        screen = self.play("odds Premier assault Farm\nhelp\nPremeir hold\nsay hello\n"
                           "Premier hold\ncancel\nquit\nready\n",
                           scenario("farm"), "--side", "french")
        for words in ("%", "UNIT dig in", "Leaves.", "Premeir", "needs a game by mail",
                      "orders are dropped"):
            self.assertIn(words, screen)
        self.assertNotIn("turn 3>", screen)

    def test_it_asks_again_for_a_side_and_resigning_loses(self):
        screen = self.play("green\nBLUE\nresign\n")
        self.assertIn("The sides are red and blue.", screen)
        self.assertIn("Victory goes to red.", screen)

    def test_the_opponents_hidden_units_stay_hidden(self):
        screen = self.play("map\n", scenario("lane"), "--side", "convoy")
        self.assertIn("M1", screen)
        self.assertNotRegex(screen, "Wolves|Foxes|hides")

    def test_no_input_or_wild_input_ends_cleanly(self):
        self.assertIn("Which side", self.play(""))
        screen = self.play(b"\n\x1b[2J\x00\xff\n" + b"x" * 100000 + b"\nready")
        self.assertNotIn("\x1b", screen)
        self.assertIn("turn 3>", screen)


if __name__ == "__main__":
    unittest.main()
