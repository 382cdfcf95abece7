"""A campaign's ledgers against each other. Each forged one passes an audit of its own."""
import json
import shutil
import unittest

from campaign_club import FeudTest, concede
from club import ALICE


class Audit(FeudTest):
    def ledger_file(self, battle, name=None):
        return self.club.file(name or f"{battle}.json",
                              self.club.run("ledger", f"feud-{battle}").stdout)

    def verdict(self, *paths, status=1):
        return " ".join(self.club.run("audit", *paths, status=status).stdout.split())

    def play_two(self, cheat=None):
        self.start_feud()
        letters = self.win(1, "red")
        if cheat:
            with self.stored_record() as record:
                cheat(record)
        self.muster(letters, "Levy: none\nready")
        self.letters = self.win(2, "blue")
        return [self.ledger_file(battle) for battle in (1, 2)]

    def assert_caught(self, cheat, finding):
        verdict = self.verdict(*self.play_two(cheat))
        self.assertEqual(verdict.count("Verdict: PASSED"), 2)
        self.assertIn(finding, verdict)
        self.assertTrue(verdict.endswith("not the true record of one campaign."), verdict)

    def test_a_padded_list(self):
        self.assert_caught(
            lambda record: record["lists"][1]["units"][1].update(stands="o-"),
            'In feud-2, the list of blue1 has "[unit Guns]" where it should have nothing')

    def test_a_purchase_that_was_not_paid_for(self):
        self.assert_caught(lambda record: record["lists"][1]["units"][1].update(stands="++"),
                           "blue1 has a replacement for Guns that it had no room or no points")

    def test_unearned_experience(self):
        self.assert_caught(lambda record: record["lists"][1].update(experience=40),
                           "In feud-2, blue1 has 40 experience, but had earned 1.")

    def test_an_unearned_promotion(self):
        self.assert_caught(lambda record: record["lists"][1]["units"][0].update(experience=3),
                           '"[unit Foot] skill = veteran" where it should have '
                           '"[unit Foot] skill = trained"')

    def test_points_laid_by_for_later(self):
        self.assert_caught(lambda record: record["lists"][0].update(points=900),
                           "The record in feud-2 has other points")

    def test_a_wrong_branch(self):
        self.assert_caught(lambda record: record.update(winners=["blue"]),
                           "feud-2 is not Pursuit, which the campaign's file and the results")

    def test_rules_changed_on_the_way(self):
        def cheat(record):
            record["terms"]["file"] = record["terms"]["file"].replace("worth = 2", "worth = 0")
        self.assert_caught(cheat, "feud-2 has another name, campaign file")

    def test_whole_unfinished_missing_doubled_and_swapped(self):
        club = self.start_feud()
        self.muster(self.win(1, "red"))
        # The host plays the second battle on a copy too, to another end.
        home, copy = club.home, club.home + "-copy"
        shutil.copytree(home, copy)
        club.home = copy
        concede(club, "feud-2", "blue1")
        other = self.ledger_file(2, "other.json")
        club.home = home
        self.muster(self.win(2, "blue"))
        self.assertIn("feud-3 is not a finished battle",
                      self.verdict(self.ledger_file(2), self.ledger_file(3)))
        final = self.win(3, "blue")[0]
        one, two, three = map(self.ledger_file, (1, 2, 3))

        self.assert_says(final, "blue wins The Feud, by 3 victory points to 1")
        self.assertIn("PASSED. The campaign is whole. blue wins The Feud, by 3 victory points to 1",
                      self.verdict(three, one, two, status=0))
        self.assertIn("pass. These battles agree, but the campaign goes on to Reckoning",
                      self.verdict(one, two, status=0))
        self.assertIn("Name all its ledgers together", self.verdict(two, status=0))
        self.assertIn("Battle 2 is missing: the next ledger, feud-3, is of battle 3",
                      self.verdict(one, three))
        self.assertIn("Battle 1 is missing", self.verdict(two, three))
        self.assertIn("a second ledger for battle 2", self.verdict(one, two, other, three))
        self.assertIn("feud-3 does not follow from this feud-2", self.verdict(one, other, three))

        club.mail(ALICE)
        verdict = self.verdict(one, two, three, club.path("mail", "out"), status=0)
        self.assertEqual(verdict.count("has the commitment of your invitation"), 3)

        with open(three, "rb") as ledger:
            text = ledger.read().decode()
        self.verdict(one, two, club.file("notepad.txt", text.encode("utf-16")), status=0)
        for change in (lambda it: it.pop("campaign"),
                       lambda it: it.update(campaign=it["campaign"].replace("feud", "fued"))):
            edited = json.loads(text)
            change(edited)
            self.assertIn("This ledger is not a true record",
                          self.verdict(one, two, club.file("edited.json", json.dumps(edited))))


if __name__ == "__main__":
    unittest.main()
