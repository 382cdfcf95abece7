"""A double-blind game by mail, from the invitation to the audit."""
import json
import re

from club import ALICE, BOB, ClubTest, attachment, words_of

RIDGE = """[scenario]
title = The Ridge
rulebook = rounds
measure = inches
table = 48 x 48
turns-each = 2
first = red
[side red]
edge = south
seats = red
[side blue]
edge = north
seats = blue
[stand mortar]
class = gun
move = 4
range = 40
rate = 2
anti-tank = 1
firepower = 5+
traits = indirect
points = 30
[terrain Ridge]
kind = hill
shape = 0,22 48,22 48,26 0,26
[terrain Copse]
kind = woods
shape = 34,32 44,32 44,40 34,40
[objective Crest]
at = 24,24
[unit Shermans]
seat = red
stands = 3 tank
at = 24,16
[unit Mortars]
seat = red
stands = 2 mortar
at = 14,6
[unit Grenadiers]
seat = blue
stands = 6 rifles
skill = veteran
at = 22,38
[unit Lurkers]
seat = blue
stands = 3 rifles
at = 39,38
hidden = yes
[unit Tigers]
seat = blue
stands = 2 heavy-tank
reserve = yes
arrives = 2
"""
BLUES = re.compile("Grenadiers|Lurkers|Tigers")


class DoubleBlindByMail(ClubTest):
    def setUp(self):
        super().setUp()
        self.club = self.open_club()
        self.ridge = self.club.file("ridge.ini", RIDGE)

    def test_a_game_keeps_its_secrets_until_the_end_and_then_passes_the_audit(self):
        club = self.club
        club.new("demo", self.ridge, "--double-blind")
        club.serve()
        mails = {ALICE: club.mail(ALICE), BOB: club.mail(BOB)}

        def play(address, text):
            club.reply(mails[address][-1], text + "\nready")
            club.serve()
            for reader, kept in mails.items():
                kept += club.mail(reader)
            return words_of(mails[address][-1])

        self.assertEqual([unit["name"] for unit in club.report("red")["units"]],
                         ["Shermans", "Mortars"])
        told = play(ALICE, "Shermans move 24,40\nMortars shell the Copse")
        self.assertIn("it had made contact with E1", told)
        self.assertIn("Mortars shelled 39,36", told)
        red = club.report("red")
        contact = red["units"][2]
        self.assertEqual((contact["name"], contact["seen"], contact["skill"]), ("E1", 1, None))
        self.assertEqual(red["score"], {"red": None, "blue": None})
        self.assertNotIn("Mortars", words_of(mails[BOB][-1]))

        self.assertIn("presses on", play(BOB, "Grenadiers press on\nLurkers hold fire"))
        play(ALICE, "Shermans fire at E1")
        public = club.run("ledger", "demo").stdout + json.dumps(club.report())
        self.assertIn("to-hit", public)
        self.assertNotRegex(public, BLUES.pattern + "|Shermans|Mortars")
        for mail in mails[ALICE]:
            for part in mail.walk():
                content = part.get_payload(decode=True) or b""
                self.assertNotRegex(content.decode("latin-1"), BLUES)
        self.assertIn("provisional", club.audit("demo", *(m.path for m in mails[ALICE])))

        play(BOB, "")
        final = mails[ALICE][-1]
        self.assertIn("Grenadiers (was E1)", words_of(final))
        self.assertIn("Lurkers", words_of(final))
        self.assertIsNotNone(attachment(final, ".html"))
        self.assertEqual(club.report("red", turn=1)["units"], red["units"])
        for kept in mails.values():
            self.assertIn("PASSED", club.audit("demo", *(mail.path for mail in kept)))

    def test_a_name_that_the_enemy_shares_does_not_betray_it(self):
        army = self.club.file("army.ini", "[unit Shermans]\nstands = 3 rifles\n")
        self.club.new("demo", self.ridge, "--double-blind", "--army", f"blue={army}")
        self.club.orders("blue", "Shermans deploy 24,44\nready")
        self.assertEqual(self.club.report("red")["units"][0]["name"], "Shermans")
        self.assertIn("Shermans will move", self.club.orders("red", "Shermans move 24,18"))

    def test_a_name_like_a_contact_is_refused(self):
        clash = self.club.file("clash.ini", RIDGE.replace("Tigers", "E2"))
        refusal = self.club.run("new", "demo", clash, f"red={ALICE}", f"blue={BOB}",
                                "--double-blind", status=1).stderr
        self.assertIn("contacts of a double-blind game", refusal)
