"""The order pad, by mouse and by touch. Its lines go to the real referee."""
import math
import urllib.parse

from club import ALICE, BOB, CAROL, DAVE, REFEREE, scenario
from pages import (DESKTOP, HOSTILE_BLUE, HOSTILE_RED, HOSTILE_SCENARIO, LANDSCAPE, PHONE,
                   SMALL_PHONE, PageTest, embedded)

FACE_TO_FACE = """
[scenario]
title = Face to face
rulebook = rounds
measure = inches
table = 48 x 36
turns-each = 2
first = red
[side red]
edge = south
seats = red
[side blue]
edge = north
seats = blue
[objective Hill]
at = 40,18
[unit Near]
seat = red
stands = 2 rifles
at = 12,10
[unit Far]
seat = red
stands = 2 tank
at = 40,3
[unit Foe]
seat = blue
stands = 2 rifles
at = 12,17
"""


class PadCase(PageTest):
    def setUp(self):
        self.open_club(maps="no")

    def open_pad(self, seat, size=PHONE):
        page = self.club.run("report", "demo", seat, "--format", "pad").stdout
        self.tab.open(page, size)
        self.assert_fits_the_screen()
        return page

    def open_face_to_face(self):
        self.club.new("demo", self.club.file("near.ini", FACE_TO_FACE))
        self.open_pad("red")

    def lines(self):
        return self.tab.find("#lines").get_property("value")

    def send(self, seat, *expected):
        """The referee takes every line, and plays the turn."""
        self.assertEqual(self.lines().splitlines(), ["cancel", *expected, "ready"])
        turn = self.club.report()["turn"]
        self.club.orders(seat, self.lines())
        self.assertEqual(self.club.report()["turn"], turn + 1)

    def place_of(self, name):
        return next(unit["at"] for unit in self.club.report()["units"] if unit["name"] == name)

    def mail_link(self):
        link = urllib.parse.urlsplit(self.tab.find("#mail").get_attribute("href"))
        self.assertEqual((link.scheme, link.path), ("mailto", REFEREE))
        return dict(urllib.parse.parse_qsl(link.query))

    def post(self):
        fields = self.mail_link()
        self.club.write(ALICE, fields["subject"], fields["body"])
        self.club.serve()

    def pick(self, label):
        if self.tab.shows("Back"):
            self.tab.press("Back")
        self.tab.press(label, "#subjects")


class BattleTest(PadCase):
    def play_first_turn(self, size):
        self.club.new()
        self.open_pad("red", size)
        tab = self.tab
        tab.tap(24, 5)
        tab.press("Force march")
        self.assertEqual(tab.texts("#reach span"),
                         ["force marches up to 12 inches", "up to 18 inches if all on a road"])
        tab.tap(24, 28)
        tab.tap(10, 5)
        tab.tap(10, 12)
        tab.press("Add waypoints")
        tab.tap(15, 14)
        tab.press("Next")
        tab.tap(38, 14)
        tab.press("By road")
        tab.press("More")
        tab.press("Hold fire")
        self.send("red", "1st force-march 24,28", "2nd move 10,12 then 15,14",
                  "Shermans move 38,14 by road", "Shermans hold fire")
        self.assertEqual(self.place_of("1st"), [24, 23])

    def test_moves_by_mouse(self):
        self.play_first_turn(DESKTOP)

    def test_moves_by_touch(self):
        self.play_first_turn(PHONE)

    def test_the_rings_are_to_scale_and_one_shows_the_reach_of_an_assault(self):
        self.open_face_to_face()
        self.tab.tap(12, 10)
        self.assertEqual(self.tab.texts("#reach span"),
                         ["moves up to 6 inches", "fires up to 16 inches",
                          "assaults within 10 inches"])
        for name, reach in ("move", 6), ("assault", 10), ("fire", 16):
            self.assertEqual(self.tab.shaded(f".range.{name}", (12, 9.7 + reach),
                                             (12, 10.3 + reach)), [True, False])
        self.assertIn("Assault", self.tab.offered())
        self.tab.tap(40, 3)
        self.assertNotIn("Assault", self.tab.offered())

    def test_the_table_pans_and_pinches_and_names_keep_their_size(self):
        self.club.new()
        self.open_pad("red")
        tab = self.tab
        size = dict(tab.names())["Bridge"]["height"]
        (x, y), (east, _) = tab.point_of(24, 30), tab.point_of(30, 30)
        tab.fingers(*([[x - span, y], [x + span, y]] for span in (20, 40, 50, 60)))
        self.assertAlmostEqual(tab.point_of(30, 30)[0] - x, 3 * (east - x), delta=2)
        before = tab.point_of(24, 30)
        tab.fingers([[200, 300]], [[180, 270]], [[150, 240]])
        self.assertLess(math.dist(tab.point_of(24, 30), (before[0] - 50, before[1] - 60)), 1)
        self.assertEqual(dict(tab.names())["Bridge"]["height"], size)
        self.assertEqual((tab.orders(), tab.shows("Back")), ([], False))

    def test_taps_and_typing_change_one_list_and_can_be_undone(self):
        self.club.new()
        self.open_pad("red")
        tab = self.tab
        tab.type("2nd move 10, 11\nTanks hold your ground")
        self.assertEqual(len(tab.texts("#plans .under")), 1)
        tab.tap(10, 5)
        tab.press("Dig in")
        self.assertEqual(tab.orders(), ["2nd dig in", "Tanks hold your ground"])
        tab.press("Undo")
        self.assertEqual(tab.find("#typed").get_property("value"),
                         "2nd move 10, 11\nTanks hold your ground")
        tab.press("Undo")
        self.assertEqual(tab.orders(), [])

    def test_a_reload_or_going_back_loses_no_order(self):
        self.club.new()
        page = self.open_pad("red")
        denial = "<script>Object.defineProperty(window, 'localStorage', {})</script>"
        for opened in page, page.replace("<body>", "<body>" + denial):
            self.tab.leave()
            self.tab.open(opened, PHONE)
            self.assertEqual(self.lines(), "cancel")
            self.tab.tap(10, 5)
            self.tab.tap(10, 11)
            self.tab.reload()
            self.assertEqual(self.lines(), "cancel\n2nd move 10,11\nready")
            self.tab.press("Send")
            self.tab.press('End with "ready", so that the turn can be played')
            self.tab.driver.get("about:blank")
            self.tab.driver.back()
            self.assertEqual(self.lines(), "cancel\n2nd move 10,11")

    def test_a_new_turn_begins_with_an_empty_list(self):
        self.club.new()
        self.open_pad("red")
        self.tab.type("2nd dig in")
        self.send("red", "2nd dig in")
        self.club.orders("blue", "ready")
        self.open_pad("red")
        self.assertEqual(self.lines(), "cancel")

    def test_an_order_removed_after_a_first_mail_is_not_carried_out(self):
        self.club.new()
        self.club.serve()
        self.club.orders("red", "Shermans move 38,10")
        self.open_pad("red")
        tab = self.tab
        for place in (24, 5), (24, 11), (10, 5), (10, 11):
            tab.tap(*place)
        tab.press("Send")
        tab.find("#ready").click()
        self.post()
        self.assertEqual(len(self.club.report("red")["pending"]), 3)
        tab.press("Orders")
        tab.press("Remove: 1st move 24,11")
        tab.press("Send")
        tab.find("#ready").click()
        self.post()
        self.assertEqual([self.place_of(name) for name in ("1st", "2nd", "Shermans")],
                         [[24, 5], [10, 11], [38, 10]])

    def test_a_near_miss_finds_its_target_and_a_wide_one_does_nothing(self):
        self.open_face_to_face()
        tab = self.tab
        tab.tap(12, 10)
        tab.tap(17, 13)
        for verb in "Fire", "Assault":
            tab.press(verb)
            tab.tap(30, 25)
            self.assertIn("no target", tab.text("#notice"))
            tab.tap(16, 18.5)
        self.assertEqual(tab.orders(), ["Near move 17,13", "Near fire at Foe", "Near assault Foe"])

    def test_no_later_tap_changes_an_order(self):
        self.open_face_to_face()
        tab = self.tab
        for place in (12, 10), (12, 10), (12.5, 10.5):
            tab.tap(*place)
        self.assertEqual(tab.orders(), [])
        for place in (17, 13), (12, 10), (22, 14), (40, 3), (12, 10), (25, 20):
            tab.tap(*place)
        self.assertEqual(tab.orders(), ["Near move 17,13"])

    def test_after_its_button_a_move_may_end_beside_a_friend(self):
        self.open_face_to_face()
        self.tab.tap(12, 10)
        self.tab.press("Move")
        self.tab.tap(40, 4)
        self.assertEqual(self.tab.orders(), ["Near move 40,4"])

    def test_a_unit_that_hurries_is_not_invited_to_fire(self):
        self.open_face_to_face()
        tab = self.tab
        tab.tap(12, 10)
        self.assertNotIn("Force march", tab.offered())
        tab.tap(40, 3)
        tab.tap(24, 10)
        tab.tap(12, 17)
        self.assertEqual(tab.orders(), ["Far move 24,10", "Far fire at Foe"])
        tab.press("Force march")
        tab.tap(12, 17)
        self.assertEqual(tab.orders(), ["Far force-march 24,10"])
        self.assertEqual({"Fire", "Assault"} & set(tab.offered()), set())
        self.assertEqual(tab.texts(".range.fire"), [])
        tab.press("Force march")
        self.assertNotIn("fire", tab.text("#hint"))

    def test_an_assault_on_a_wall(self):
        with open(scenario("farm")) as file:
            seats = [line.split("=")[1].strip() for line in file if line.startswith("seats")]
        self.club.new("demo", scenario("farm"), **dict(zip(seats, (ALICE, BOB))))
        report = self.club.report()
        attacker = next(unit for unit in report["units"] if unit["side"] == report["to_move"])
        self.open_pad(attacker["seat"])
        self.tab.tap(*attacker["at"])
        self.tab.press("Assault")
        self.tab.tap(*next(unit["at"] for unit in report["units"] if unit["garrison"]))
        self.tab.press("North wall")
        self.send(attacker["seat"], f"{attacker['name']} assault Farm north")

    def test_every_button_is_on_the_screen_however_it_is_held(self):
        self.club.new()
        for size in PHONE, LANDSCAPE, SMALL_PHONE:
            self.open_pad("red", size)
            for label in "1st", "More", "Orders", "Type", "Send":
                self.tab.press(label)
                self.assert_fits_the_screen()
            self.assertTrue(self.tab.shows("Send by mail"))

    def test_a_list_too_long_for_a_link_is_copied_instead(self):
        self.club.new()
        self.open_pad("red")
        route = " then ".join(f"{10 + step % 2}.5,{6 + step / 10:g}" for step in range(45))
        self.tab.run("const typed = document.getElementById('typed');"
                     "typed.value = arguments[0]; typed.dispatchEvent(new Event('input'))",
                     f"1st move {route}\n2nd move {route}")
        self.tab.press("Send")
        self.assertEqual(list(self.mail_link()), ["subject"])
        self.assertIn("too long for a link", self.tab.text("#copied"))
        self.tab.run("addEventListener('click', event => event.preventDefault())")
        self.tab.press("Send by mail")
        self.assertIn("Copied", self.tab.text("#copied"))
        self.send("red", f"1st move {route}", f"2nd move {route}")

    def test_hostile_names_stay_text(self):
        self.club.new("demo", self.club.file("hostile.ini", HOSTILE_SCENARIO))
        self.open_pad("red")
        self.tab.tap(12, 5)
        self.tab.tap(12, 18)
        self.assertEqual(self.tab.text("#chosen b"), HOSTILE_RED)
        self.assertIn(HOSTILE_BLUE, dict(self.tab.names()))
        self.assert_nothing_injected()
        self.send("red", f'"{HOSTILE_RED}" fire at "{HOSTILE_BLUE}"')

    def test_the_largest_shipped_battle_is_small_and_in_centimetres(self):
        self.club.new("demo", "last-day", red1=ALICE, red2=BOB, blue1=CAROL, blue2=DAVE)
        while self.club.report()["turn"] < 8:
            side = self.club.report()["to_move"]
            for seat in "12":
                self.club.orders(side + seat, "ready", status=None)
        page = self.open_pad(self.club.report()["to_move"] + "1")
        self.assertLess(len(page.encode()), 90_000)
        self.assert_names_apart()
        unit = next(each for each in embedded(page, "data")["subjects"]
                    if each["verbs"] and each.get("stands"))
        self.tab.press(unit["label"], "#subjects")
        self.assertRegex(self.tab.text("#reach span"), r"^moves up to [\d.]+ cm$")


class SetUpTest(PadCase):
    def open_ambush(self, *turns):
        self.club.new("demo", "ambush", ambusher=ALICE, column=BOB)
        for seat, orders in zip(("ambusher", "column"), turns):
            self.club.orders(seat, orders + "\nready")
        return self.open_pad("ambusher")

    def legal(self, *places):
        return self.tab.shaded(".legal path", *places)

    def test_the_shading_follows_the_edge_and_only_legal_choices_are_offered(self):
        self.open_ambush()
        tab = self.tab
        self.pick("Your side")
        self.assertEqual([verb for verb in tab.offered() if "edge" in verb],
                         ["East edge", "West edge"])
        self.assertEqual(self.legal((10, 30), (60, 30)), [False, True])
        tab.press("Bunker")
        tab.tap(60, 30)
        tab.press("West edge")
        self.assertEqual(self.legal((10, 30), (60, 30)), [True, False])
        tab.press("Wire")
        for place in (60, 30), (20, 5), (20, 20), (20, 11):
            tab.tap(*place)
        self.pick("Copse")
        tab.tap(48, 24)
        tab.tap(19, 35)
        self.assertEqual(tab.text("#chosen b"), "Birches")
        tab.tap(10, 34)
        tab.press("Back")
        self.assertEqual(tab.offered("#subjects"), ["Your side", "Copse", "Birches"])
        tab.tap(64, 8)
        tab.tap(30, 30)
        self.send("ambusher", "edge west", "place wire 20,5 to 20,11", "shift Copse to 48,24",
                  "shift Birches to 10,34")

    def test_markers_keep_their_distance_and_their_names_apart(self):
        self.open_ambush("edge east", "")
        tab = self.tab
        report = self.club.report("ambusher")
        front = max((stand["at"] for unit in report["units"] if unit["side"] == "column"
                     for stand in unit["stand_list"]))
        x, y = math.ceil(front[0]), round(front[1])
        self.assertEqual(self.legal((x + 11, y), (x + 13, y)), [False, True])
        markers = [" ".join(filter(None, (each["name"], each["unit"])))
                   for each in report["markers"]][:4]
        for number, marker in enumerate(markers):
            self.pick(marker)
            tab.press("Deploy")
            tab.tap(x + 6, y)
            tab.tap(58 + 2 * number, 30)
        self.assertLessEqual(set(markers), set(dict(tab.names())))
        self.assert_names_apart()
        tab.tap(58, 30)
        self.assertEqual(tab.text("#chosen b"), markers[0])
        self.pick("Lynx")
        tab.press("Come by road")
        self.assertEqual(tab.offered("#options"), ["Lane"])
        tab.press("Lane", "#options")
        self.send("ambusher", *(f"{marker.split()[0]} deploy {58 + 2 * number},30"
                                for number, marker in enumerate(markers)), "Lynx reserve by Lane")
        hidden = next(each["unit"] for each in report["markers"] if each["unit"])
        self.assertNotIn(hidden, self.open_pad("column"))

    def test_a_recce_unit_is_deployed_before_it_moves(self):
        club = self.club
        club.new("demo", "last-day", red1=ALICE, red2=BOB, blue1=CAROL, blue2=DAVE)
        for _ in range(2):
            side = club.report()["to_move"]
            for seat in "12":
                club.orders(side + seat, "ready")
        seat = club.report()["to_move"] + "1"
        due = {each["kind"]: each for each in club.report(seat)["decisions"]}
        unit = due["recce"]["subject"]
        x, y = (int(length) // 2 * 2 for length in due["deploy"]["line"].split()[-1].split(","))
        self.open_pad(seat)
        self.pick(unit)
        self.assertNotIn("Move", self.tab.offered())
        self.tab.tap(x, y)
        self.tab.press("Move")
        self.tab.tap(90, 75)
        self.assertEqual(self.tab.orders(), [f"{unit} deploy {x},{y}", f"{unit} move 90,75"])
        club.orders(seat, self.lines())
