"""The shipped campaign, from one command to its final table."""
import random
import re
import subprocess
import time
import unittest

from club import ClubTest, attachment, text_of, words_of

PLAYERS = [f"{name}@example.test" for name in ("ann", "ben", "cy", "dee", "eve", "flo")]


class Orlen(ClubTest):
    def answer(self, mail):
        """Everyone makes for the middle, and buys what the referee suggests."""
        subject = mail["Subject"]
        if "buy replacements" in subject:
            wanted = re.search(r"for you:\n\n(.*?)\n\n", text_of(mail), re.S)
            self.club.reply(mail, wanted[1] + "\nready")
        elif "your move" in subject and "not yet deployed" not in words_of(mail):
            self.club.reply(mail, "all move 75,60\nready")
        elif "your move" in subject or "to fix" in subject:
            self.club.reply(mail, "ready")

    def play(self, places, serve):
        """Gives each player's mails, once all have the final table."""
        club = self.open_club(maps="no", mails_per_hour=1000)
        club.run("campaign", "war", "orlen", *(f"{place}={who}" for place, who in places.items()))
        mails = {who: [] for who in places.values()}
        for _ in range(400):
            serve()
            for who, had in mails.items():
                for mail in club.mail(who):
                    had.append(mail)
                    self.answer(mail)
            if all(any("final table" in mail["Subject"] for mail in had) for had in mails.values()):
                return mails
        self.fail(club.run("status").stdout)

    def check(self, mails, seats):
        """By what the first player was sent, and nothing else."""
        club = self.club
        own = next(iter(mails.values()))
        ledgers = [club.file(f"{i}.json", attachment(mail, "ledger.json"))
                   for i, mail in enumerate(own) if "final report" in mail["Subject"]]
        verdict = " ".join(club.run("audit", *ledgers, *(mail.path for mail in own)).stdout.split())
        ending = verdict.partition("PASSED. The campaign is whole. ")[2]
        self.assertIn("The Road to Sankt Orlen", ending)
        for had in mails.values():
            tables = [mail for mail in had
                      if re.search(r"\[war (battle|table|final)", mail["Subject"])]
            self.assertEqual(len(tables), len(ledgers))
            self.assert_says(tables[-1], ending)

        last = club.ledger(f"war-{len(ledgers)}")
        self.assertIn("mission = last-day", last["scenario"])
        self.assertEqual("Three a Side" in last["scenario"], seats == 6)
        self.assertEqual(len(last["seats"]), seats)
        earned = {side: sum(int(re.search(r"experience = (\d+)", army["list"])[1])
                            for army in last["armies"] if army["seat"].startswith(side))
                  for side in last["sides"]}
        self.assertGreater(max(earned.values()), 0)
        if earned["red"] != earned["blue"]:
            self.assertEqual(club.report(game=f"war-{len(ledgers)}", turn=0)["to_move"],
                             max(earned, key=earned.get))
        club.run("ledger", f"war-{len(ledgers) + 1}", status=1)

    def test_solo(self):
        self.check(self.play({"blue": PLAYERS[0]}, lambda: self.club.serve()), 2)

    def test_six_players(self):
        places = dict(zip(("red1", "red2", "red3", "blue1", "blue2", "blue3"), PLAYERS))
        self.check(self.play(places, lambda: self.club.serve()), 6)

    def test_two_players_whose_referee_is_killed_again_and_again(self):
        chance = random.Random(18)
        self.span, self.kills = 0.01, 0

        def serve():
            """The span follows the machine's pace, so that kills fall all through a pass."""
            process = subprocess.Popen(self.club.command("serve", "--once"),
                                       stderr=subprocess.DEVNULL, env=self.club.environment)
            time.sleep(chance.uniform(0.3, 1) * self.span)
            process.kill()
            killed = process.wait() != 0
            self.kills += killed
            self.span *= 1.15 if killed else 0.7
            # A game that keeps killing the referee would rightly be set aside.
            self.club.serve()

        mails = self.play({"red": PLAYERS[0], "blue": PLAYERS[1]}, serve)
        self.assertGreater(self.kills, 10)
        self.check(mails, 2)

    def test_simulating_it_is_seeded(self):
        club = self.open_club()
        command = "simulate orlen --places 1 --games 2 --seed 1".split()
        first, second = (club.run(*command).stdout for _ in range(2))
        self.assertEqual(first, second)
        self.assertRegex(first, r"(?s)Outposts +2 .*The Last Day +2 ")
        self.assertIn("not for a campaign", club.run(*command, "--json", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
