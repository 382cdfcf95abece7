"""The rulebooks' worked examples, through the real commands."""
import unittest

from club import ALICE, BOB, ClubTest, scenario

FIELD = """[scenario]
title = The Field
rulebook = differential
measure = inches
table = 36 x 36
turns-each = 4
first = french
[side french]
edge = south
seats = french
[side british]
edge = north
seats = british
"""


def unit(name, seat, stands, at):
    return f"[unit {name}]\nseat = {seat}\nstands = {stands}\nat = {at}\n"


class Figures(ClubTest):
    def start(self, path, first="french", second="british"):
        self.club.new("demo", path, **{first: ALICE, second: BOB})
        self.first = first

    def events(self, orders, kind):
        self.club.orders(self.first, orders + "\nready\n")
        return [event for event in self.club.report()["events"] if event["kind"] == kind]

    def melee(self, orders):
        [melee] = self.events(orders, "melee")
        return melee["attacker_value"], melee["defender_value"], melee["differential"]

    def setUp(self):
        self.open_club(maps="no")

    def test_three_line_battalions_against_a_grenadier_garrison(self):
        self.start(scenario("farm"))
        self.assertEqual(self.melee("Premier assault Farm south\nSecond assault Farm west\n"
                                    "Third assault Farm east"), (9, 8, 1))

    def test_the_sides_may_be_left_out(self):
        self.start(scenario("farm"))
        self.assertEqual(self.melee("Premier assault Farm\nSecond assault Farm\n"
                                    "Third assault Farm"), (9, 8, 1))

    def test_line_and_grenadiers_attack_with_seven(self):
        with open(scenario("farm")) as farm:
            text = farm.read().replace("4 line", "4 grenadier", 1)
        self.start(self.club.file("farm.ini", text))
        self.assertEqual(self.melee("Premier assault Farm south\nSecond assault Farm west"),
                         (7, 8, -1))

    def test_line_against_three_light_companies_at_a_wall(self):
        self.start(self.club.file("wall.ini", FIELD
                                  + "[terrain Wall]\nkind = wall\npath = 12,17 24,17\n"
                                  + unit("Premier", "french", "4 line", "18,12")
                                  + unit("Skirmishers", "british", "3 light", "18,17.5")))
        self.assertEqual(self.melee("Premier assault Skirmishers"), (3, 6, -3))

    def test_an_extra_stand_against_a_disordered_defender(self):
        self.start(scenario("charge"), "german", "american")
        [charge] = self.events("Zug charge Baker", "charge")
        self.assertEqual((charge["attacker_dice"], charge["defender_dice"]), (3, 1))

    def test_defensive_fire_is_one_event_for_each_firing_unit(self):
        self.start(self.club.file("rounds.ini", FIELD.replace("differential", "rounds")
                                  + unit("Premier", "french", "6 rifles", "18,12")
                                  + unit("Left", "british", "2 rifles", "16,18")
                                  + unit("Right", "british", "2 rifles", "20,18")))
        fire = self.events("Premier assault Left", "defensive-fire")
        self.assertEqual([event["unit"] for event in fire], ["Left", "Right"])


if __name__ == "__main__":
    unittest.main()
