"""The replay page, and its check of the ledger."""
import copy

from club import ALICE, BOB, Club
from pages import (HOSTILE_RED, HOSTILE_SCENARIO, HOSTILE_TITLE, LANDSCAPE, PHONE, PageTest,
                   embedded, with_embedded)


def finish(club):
    """Plays the game out on its defaults, and gives its replay. Seats are named as sides."""
    while not (report := club.report())["over"]:
        club.orders(report["to_move"], "ready")
    return club.run("report", "demo", "public", "--format", "replay").stdout


class ReplayTest(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.bridge = Club(maps="no")
        cls.addClassCleanup(cls.bridge.close)
        cls.bridge.new()
        cls.bridge.orders("red", "1st force-march 24,28\nready")
        cls.bridge.orders("blue", "Grenadiers force-march 24,32\nready")
        cls.bridge.orders("red", "1st move 24,28\n1st fire at Grenadiers\nready")
        cls.page = finish(cls.bridge)
        cls.ledger = embedded(cls.page, "ledger")

    def test_it_steps_through_the_story_and_its_dice(self):
        tab = self.tab
        tab.open(self.page, PHONE)
        self.assert_fits_the_screen()
        for _ in range(3):
            tab.press("The next turn")
        self.assertRegex(tab.text("#heading b"), r"^Turn 3 of \d+: red$")
        for event in self.bridge.report(turn=3)["events"]:
            self.assertIn(event["text"], tab.text("#story"))
        self.assertEqual(sorted(map(int, tab.texts("#story .die"))),
                         sorted(roll["value"] for roll in self.ledger["turns"][3]["rolls"]))
        self.assertIn("1st fire at Grenadiers", tab.text("#orders"))
        tab.press(tab.text(".happening"))
        self.assertNotEqual(tab.texts("#picture .dimmed"), [])
        tab.press("The turn before")
        self.assertRegex(tab.text("#heading b"), "^Turn 2 of")

    def test_an_honest_ledger_passes_and_the_commitment_can_be_compared(self):
        self.tab.open(self.page)
        rolls = sum(len(turn["rolls"] + turn["secret_rolls"]) for turn in self.ledger["turns"])
        self.assertGreater(rolls, 20)
        self.tab.press("The dice check out. See how.")
        self.assertRegex(self.tab.text("#verdict"), f"^Passed.* {rolls} rolls")
        self.assertIn("The host chose this game's seed", self.tab.text("#remarks"))
        commitment = self.bridge.ledger()["commitment"]
        self.assertEqual(self.tab.text("#commitment"), commitment)
        self.tab.find("#invitation").send_keys(commitment[:-1])
        self.assertIn("They differ", self.tab.text("#comparison"))
        self.tab.find("#invitation").send_keys(commitment[-1])
        self.assertIn("the same", self.tab.text("#comparison"))

    def test_each_change_to_the_ledger_is_named(self):
        def turn(ledger):
            return ledger["turns"][3]

        value = turn(self.ledger)["rolls"][1]["value"]
        other = value % 6 + 1
        changes = [
            (lambda it: turn(it)["rolls"][1].update(value=other),
             f"In turn 3, roll 2 is given as {other}, but the dice give {value}."),
            (lambda it: turn(it)["rolls"].pop(0), "In turn 3, roll 1 is missing"),
            (lambda it: turn(it)["rolls"].pop(), "differ about turn 3"),
            (lambda it: turn(it)["secret_rolls"].append({"n": 1, "sides": 6, "value": 7}),
             "In turn 3, secret roll 1 is given as 7"),
            (lambda it: turn(it).update(orders="red: 1st hold\n"), "The orders of turn 3"),
            (lambda it: turn(it).update(key="0" * 64), "Turn 3 does not have the key"),
            (lambda it: turn(it).update(stamp="0" * 64), "The stamp of turn 3"),
            (lambda it: turn(it).update(salt="1"), "The stamp of turn 3"),
            (lambda it: it["turns"].pop(3), "Turn 3 does not have the key"),
            (lambda it: it["turns"].pop(), f"about turn {len(self.ledger['turns']) - 1}"),
            (lambda it: it.update(seed="0" * 64), "The seed does not lead"),
            (lambda it: it.update(scenario=it["scenario"] + " "), "The scenario"),
            (lambda it: it.update(seed_chosen=False), "origin of the seed"),
            (lambda it: it.pop("turns"), "cannot be read"),
        ]
        for change, expected in changes:
            with self.subTest(expected):
                ledger = copy.deepcopy(self.ledger)
                change(ledger)
                self.tab.open(with_embedded(self.page, "ledger", ledger))
                self.assertRegex(self.tab.text("#verdict"), "^Failed")
                self.assertIn(expected, self.tab.text("#verdict"))
                self.assertIn("does not check out", self.tab.text("#badge"))

    def test_the_table_stays_in_sight_when_a_line_is_pressed(self):
        for size in PHONE, LANDSCAPE:
            self.tab.open(self.page, size)
            for _ in range(3):
                self.tab.press("The next turn")
            self.tab.press(self.tab.texts(".happening")[-1])
            self.assert_fits_the_screen()
            table = self.tab.find("#window").rect
            self.assertGreater(min(table["width"], table["height"]), 300)
            self.assertGreaterEqual(table["y"], 0)

    def assert_a_changed_die_fails(self, page, is_secret):
        data = embedded(page, "data")
        shown = [(number, part) for number, part in enumerate(data["pool"])
                 if isinstance(part, dict) and part["dice"]
                 and (part["dice"][0]["faces"][0][2] < 0) == is_secret]
        changes = [lambda faces: faces[0].__setitem__(0, faces[0][0] % 6 + 1),
                   lambda faces: faces[0].__setitem__(2, 0)]
        if not is_secret:
            changes += [lambda faces: faces.pop(), lambda faces: faces.append(faces[0])]
        for (number, _), change in zip((shown[0], shown[-1], shown[0], shown[0]), changes):
            changed = copy.deepcopy(data)
            change(changed["pool"][number]["dice"][0]["faces"])
            self.tab.open(with_embedded(page, "data", changed))
            self.assertRegex(self.tab.text("#verdict"), "^Failed")
            self.assertIn("does not check out", self.tab.text("#badge"))

    def test_a_die_that_is_changed_in_the_story_fails_the_check(self):
        self.assert_a_changed_die_fails(self.page, is_secret=False)

    def test_a_double_blind_game_is_seen_through_each_sides_eyes(self):
        club = self.open_club(maps="no")
        club.new("demo", None, "--double-blind")
        club.orders("red", "2nd dig in\nready")
        page = finish(club)
        tab = self.tab
        tab.open(page)
        self.assertRegex(tab.text("#verdict"), "^Passed")
        tab.press("The next turn")
        for eyes, seen in (("All secrets", {"1st", "Paks"}), ("As red saw it", {"1st"}),
                           ("As blue saw it", {"Paks"})):
            tab.press(eyes)
            self.assertEqual({"1st", "Paks"} & set(dict(tab.names())), seen)
        self.assert_a_changed_die_fails(page, is_secret=True)

    def test_each_side_sees_only_what_it_saw(self):
        club = self.open_club(maps="no")
        club.new("demo", "ambush", ambusher=ALICE, column=BOB)
        for seat in "ambusher", "column", "ambusher":
            club.orders(seat, "ready")
        real = next(marker for marker in club.report("ambusher")["markers"] if marker["unit"])
        club.run("end", "demo")
        tab = self.tab
        tab.open(finish(club))
        self.assertRegex(tab.text("#verdict"), "^Passed")
        self.assertNotEqual(tab.text("#secret-rolls"), "")
        for _ in range(3):
            tab.press("The next turn")
        for eyes, knows in (("All secrets", True), ("As column saw it", False),
                            ("As ambusher saw it", True)):
            tab.press(eyes)
            names = dict(tab.names())
            self.assertEqual(f"{real['name']} {real['unit']}" in names, knows)
            self.assertEqual(real["name"] in names, not knows)

    def test_hostile_names_and_chat_stay_text(self):
        club = self.open_club(maps="no")
        club.new("demo", club.file("hostile.ini", HOSTILE_SCENARIO))
        club.orders("red", f'"{HOSTILE_RED}" move 12,8\nsay </script><img src=x>\nready')
        self.tab.open(finish(club))
        self.tab.press("The next turn")
        self.assertIn(HOSTILE_TITLE, self.tab.driver.title)
        self.assertIn(HOSTILE_RED, self.tab.text("#story"))
        self.assertRegex(self.tab.text("#verdict"), "^Passed")
        self.assert_nothing_injected()
