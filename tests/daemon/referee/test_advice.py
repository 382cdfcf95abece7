"""Moves find their way, and reports and `see` say what units could attack."""
from club import ALICE, ClubTest, attachment, text_of

HEAD = """[scenario]
title = Advice
rulebook = {rulebook}
table = 48 x 36
turns-each = 12
first = red
[side red]
edge = south
[side blue]
edge = north
[unit Far]
seat = blue
stands = 1 rifles
at = 47,35
"""


def piece(name, kind, points, key="shape"):
    return f"[terrain {name}]\nkind = {kind}\n{key} = {points}\n"


def unit(name, seat, at, stands="4 rifles"):
    return f"[unit {name}]\nseat = {seat}\nstands = {stands}\nat = {at}\n"


RIVER = piece("River", "water", "0,16 48,16 48,20 0,20")
BRIDGE = piece("High", "road", "24,0 24,36", "path")
HUT = piece("Hut", "building", "22,14 26,14 26,18 22,18")


class Advice(ClubTest):
    def begin(self, *sections, rulebook="rounds", game="demo", maps="no"):
        if not hasattr(self, "club"):
            self.open_club(maps=maps)
        text = HEAD.format(rulebook=rulebook) + "".join(sections)
        self.club.new(game, self.club.file("advice.ini", text))

    def order(self, text, game="demo", status=0):
        return " ".join(self.club.orders("red", text, game, status).split())

    def finish_turn(self, game="demo"):
        self.club.orders("red", "ready", game)
        self.club.serve()
        report = self.club.report("red", game)
        self.club.orders("blue", "Far hold fire\nready", game)
        self.club.serve()
        return report

    def own(self, name="A", game="demo"):
        return next(it for it in self.club.report("red", game)["units"] if it["name"] == name)

    def pending(self):
        return [order["line"] for order in self.club.report("red")["pending"]]

    def test_a_move_crosses_by_the_bridge_in_the_turns_that_it_was_promised(self):
        self.begin(RIVER, BRIDGE, unit("A", "red", "20,3", "5 rifles"))
        receipt = self.order("A move 20,26")
        self.assertIn("The way is by 24,15 and 24,21.", receipt)
        self.assertIn("should take 5 turns", receipt)
        for _ in range(5):
            self.assertNotEqual(self.own()["at"], [20, 26])
            self.finish_turn()
        self.assertEqual(self.own()["at"], [20, 26])

    def test_a_joint_assault_gets_one_table_of_odds_that_names_who_fights(self):
        self.begin(unit("A", "red", "20,10"), unit("B", "red", "28,10"), unit("C", "red", "4,2"),
                   unit("E", "blue", "24,17"))
        joint = self.order("odds C, A and B assault E")
        self.assertEqual(joint.count("Odds:"), 1)
        self.assertIn("Odds: C, A and B assault E", joint)
        self.assertIn("This counts only A and B: C would not get into the fight.", joint)
        self.assertNotIn("together", self.order("odds A assault E"))
        self.assertEqual(self.order("odds A and B fire at E").count("Odds:"), 2)
        self.assertIn("by A and B together", self.order("odds A and B assault E"))
        self.assertEqual(self.pending(), [])
        self.assertIn("by A and B together", self.order("B assault E\nodds A assault E"))

    def test_a_move_gets_past_every_shape_of_obstacle(self):
        cases = {
            "hut": HUT,
            "cliff": piece("Scar", "cliff", "10,17 40,17", "path"),
            "cup": piece("Lake", "water", "18,8 20,8 20,15 28,15 28,8 30,8 30,18 18,18"),
            "gap": piece("West", "water", "0,15 29,15 29,18 0,18")
            + piece("East", "water", "30,15 48,15 48,18 30,18"),
            "bent": RIVER + piece("Pier", "road", "30,10 30,18 36,18 36,26", "path"),
            "ford": RIVER + "[ground ford]\nlike = rough\ncrosses-water = yes\n"
            + piece("Shallows", "ford", "28,16 32,16 32,20 28,20"),
        }
        for game, ground in cases.items():
            with self.subTest(game):
                self.begin(ground, unit("A", "red", "24,11", "2 tank"), game=game)
                self.assertIn("The way is by", self.order("A move 24,23\nA hold fire", game))
                for _ in range(4):
                    if self.own(game=game)["at"] != [24, 23]:
                        self.finish_turn(game)
                self.assertEqual(self.own(game=game)["at"], [24, 23])

    def test_no_way_is_said_at_once_and_straight_goes_as_far_as_it_can(self):
        self.begin(RIVER, unit("A", "red", "20,3"))
        self.assertIn("no way round River to 20,26", self.order("A move 20,26\nready", status=1))
        self.assertEqual(self.club.status()["waiting_for"], ["red"])
        for line in ("A move straight to 20,26", "A move 20,26 straight"):
            self.assertIn("in a later turn River will stop it, at 20,15.5", self.order(line))
            self.assertEqual(self.pending(), ["A move 20,26"])

    def test_mines_are_told_of_in_whichever_turn_they_will_be_met(self):
        self.begin("[ground mines]\nhits-on = 4+\n",
                   piece("Field", "mines", "0,20 48,20 48,22 0,22"), unit("A", "red", "20,3"),
                   unit("B", "red", "30,3"))
        warning = "its way leads into Field"
        self.assertNotIn(warning, self.order("A move 20,18"))
        self.assertEqual(self.order("A move 20,26").count(warning), 1)
        self.finish_turn()
        self.assertIn(warning, self.order("B hold"))

    def test_a_receipt_tells_of_lost_foxholes_and_gives_trucks_no_fire(self):
        self.begin(unit("A", "red", "20,3") + "status = dug-in\n",
                   unit("T", "red", "30,3", "1 truck"))
        self.assertNotIn("foxholes", self.order("A hold"))
        receipt = self.order("A move 20,6")
        self.assertIn("It will lose its foxholes.", receipt)
        self.assertIn("T will stay put.", receipt)

    def test_a_facing_between_compass_points_is_given_exactly(self):
        self.begin(unit("A", "red", "20,10", "1 tank"))
        self.order("A face 15,5")
        report = self.finish_turn()
        self.assertIn("A turned to face 15,5.", [event["text"] for event in report["events"]])
        self.assertEqual(self.own()["bearing"], 225)

    def test_a_move_of_no_distance_is_no_move(self):
        self.begin(RIVER, unit("A", "red", "20,15.48") + "status = dug-in\n")
        self.order("A move 20,24")
        self.finish_turn()
        self.assertEqual(self.own()["at"], [20, 15.48])
        self.assertIn("dug-in", self.own()["status"])

    def test_odds_take_the_way_that_the_attack_would(self):
        for rulebook in ("rounds", "reputation"):
            with self.subTest(rulebook):
                self.begin(HUT, unit("A", "red", "25,12"), unit("X", "blue", "25,19"),
                           rulebook=rulebook, game=rulebook)
                self.assertIn("%", self.order("odds A assault X", rulebook))
                self.assertNotIn("%", self.order("odds A assault X straight", rulebook))

    def test_the_rest_and_follow_heed_earlier_mails(self):
        self.begin(unit("A", "red", "10,4"), unit("B", "red", "20,4"), unit("C", "red", "30,4"))
        self.order("A move 10,20")
        self.order("B follow A")
        self.order("the rest dig in")
        self.assertEqual(self.pending(), ["A move 10,20", "B move 10,16", "C dig in"])
        self.order("A cancel\nthe rest hold")
        self.assertEqual(self.pending(), ["B move 10,16", "C dig in", "A hold"])

    def test_a_line_that_would_be_refused_is_not_suggested(self):
        self.begin(RIVER, unit("A", "red", "20,3"), unit("Tigers", "blue", "20,30"))
        for line in ("A mave 20,26", "A fire at Tigres"):
            receipt = self.order(line, status=1)
            self.assertNotIn("Did you mean", receipt)
            self.assertIn("that would be refused: ", receipt)
        self.assertIn("Did you mean: A move 20,9", self.order("A mave 20,9", status=1))

    def test_a_clear_line_is_left_alone(self):
        self.begin(HUT, piece("Wood", "woods", "8,12 12,12 12,16 8,16"), unit("A", "red", "10,10"))
        for line in ("A move 10,20", "A move 24,16"):
            self.order(line)
            self.assertEqual(self.pending(), [line])

    def test_an_assault_goes_round_a_corner_and_a_new_one_drops_that_approach(self):
        self.begin(HUT, unit("A", "red", "25,12"), unit("X", "blue", "25,19"),
                   unit("Y", "blue", "25,5"), unit("B", "red", "4,2"))
        self.order("A assault X")
        self.assertEqual(len(self.pending()), 2)
        self.order("A assault Y")
        self.assertEqual(self.pending(), ["A assault Y"])
        self.order("A assault X straight")
        self.assertEqual(self.pending(), ["A assault X"])
        self.assertNotIn("Take note", self.order("A assault X\nA hold fire"))
        kinds = [event["kind"] for event in self.finish_turn()["events"]]
        self.assertIn("assault", kinds)
        self.assertNotIn("move-goes-on", kinds)

    def test_a_charge_is_given_its_corner(self):
        self.begin(HUT, unit("A", "red", "25,12", "1 rifles"),
                   unit("X", "blue", "25,19", "1 rifles"), rulebook="reputation")
        self.order("A charge X")
        self.assertRegex(self.pending()[0], "^A charge X via 26")

    def test_a_building_over_the_river_is_walked_to_before_it_is_entered(self):
        self.begin(RIVER, BRIDGE, piece("Mill", "building", "14,24 18,24 18,28 14,28"),
                   unit("A", "red", "16,12"))
        self.assertIn("enter again", self.order("A enter Mill"))
        self.assertRegex(self.pending()[0], "^A move 24,")

    def test_road_finding_past_the_bound_is_refused(self):
        roads = [piece(f"R{i}x{j}", "road", path, "path") for i in range(1, 72)
                 for j, path in enumerate((f"{i / 2},0 {i / 2},36", f"0,{i / 2} 36,{i / 2}"))]
        self.begin(*roads, *(unit(name, "red", f"{2 + 3 * i},2", "1 rifles")
                             for i, name in enumerate("ABC")))
        way = " then ".join(["35,35", "1,1"] * 32)
        self.order(f"A move {way} by road")
        self.assertIn("more road-finding", self.order(f"B move {way} by road", status=1))
        self.order("C move 10,10 by road")

    def sighted(self, **options):
        self.begin(HUT, unit("A", "red", "24,11", "1 rifles"),
                   unit("X", "blue", "24,23", "1 rifles"), unit("Y", "blue", "32,11", "1 rifles"),
                   unit("Z", "blue", "10,11", "1 rifles"), **options)

    def test_targets_are_those_that_fire_would_be_accepted_at(self):
        self.sighted()
        self.assertEqual([(it["name"], it["range"], it["needs"], it["assault"])
                          for it in self.own()["targets"]],
                         [("Y", 8, 3, True), ("Z", 14, 3, False)])
        self.assertNotIn("targets", self.own("X"))
        self.assertFalse(any("targets" in it for it in self.club.report()["units"]))
        self.order("A fire at X", status=1)
        self.order("A fire at Z")
        rolls = self.finish_turn()["rolls"]
        self.assertEqual({roll["at_least"] for roll in rolls if roll["for"] == "to-hit"}, {3})

    def test_see_looks_from_elsewhere_with_a_map_and_orders_nothing(self):
        self.sighted(maps="yes")
        self.club.serve()
        invitation = self.club.one_mail(ALICE)
        self.assert_says(invitation, "A: Y at 8 (3+, can assault); Z at 14 (3+).")
        [answer] = self.club.exchange(invitation, "see A from 30,23")
        self.assert_says(answer, "X at 6 (3+, can assault)")
        self.assertIn("\\ out of sight", text_of(answer))
        self.assertTrue(attachment(answer, "sight-1.png").startswith(b"\x89PNG"))
        self.assertEqual(self.pending(), [])
        self.assertNotIn("X at", self.order("What can A see?"))

    def test_every_failed_target_is_explained(self):
        self.sighted()
        self.assertIn("it cannot see X, and the range to Far is",
                      self.order("A fire at X else Far", status=1))
        self.order("A move 24,10\nA fire at X else Far")
        failures = [(event["kind"], event["reason"]) for event in self.finish_turn()["events"]
                    if event["kind"].endswith("-failed")]
        self.assertEqual(failures,
                         [("order-failed", "out-of-sight"), ("else-failed", "out-of-range")])
