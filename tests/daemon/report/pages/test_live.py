"""The live table in a browser, against the real server."""
import re

from club import ALICE, BOB, CAROL, DAVE
from pages import (DESKTOP, HOSTILE_BLUE, HOSTILE_RED, HOSTILE_SCENARIO, LANDSCAPE, PHONE,
                   SMALL_PHONE, PageTest)

CUT_SHORT = """return [...document.querySelectorAll("#subjects *, nav > *")]
    .filter(node => node.scrollWidth > node.clientWidth).map(node => node.textContent)"""


class LiveTest(PageTest):
    def open_table(self, seat, size=PHONE):
        self.tab.visit(self.web.link(seat), size)
        if self.tab.shows("Units", "nav"):
            self.tab.press("Units", "nav")

    def meet_at_the_bridge(self):
        self.start_table()
        self.club.orders("red", "1st force-march 24,28\nready")
        self.club.orders("blue", "Grenadiers force-march 24,32\nready")

    def pending(self, seat="red"):
        return [each["line"] for each in self.club.report(seat)["pending"]]

    def test_a_unit_shows_its_reach_its_sight_and_its_odds(self):
        self.meet_at_the_bridge()
        self.open_table("red")
        tab = self.tab
        tab.tap(24, 22)
        self.assertEqual(tab.shaded(".reach path", (29, 22), (31, 22)), [True, False])
        self.assertEqual(tab.shaded(".unseen", (2, 27), (24, 45)), [True, False])
        self.assertRegex(tab.text("#names b"), r"^\d\d%$")
        tab.tap(17, 33)
        self.assertIn("will move", tab.text("#hint"))
        tab.press("Undo")
        tab.press("Fire")
        self.assertEqual(tab.offered("#options"), ["Grenadiers"])
        self.assertIn("No effect", tab.text("#options"))
        for size in LANDSCAPE, PHONE:
            tab.resize(size)
            for label in "Orders", "Story", "Chat", "Help", "Send", "Units":
                tab.press(label, "nav")
                self.assert_fits_the_screen()

    def test_own_words_become_orders_and_a_mistake_holds_back_the_turn(self):
        self.start_table()
        self.open_table("red", DESKTOP)
        tab = self.tab
        tab.type("Could first go to the Bridge, please?\nShermens move 38,12\nready")
        tab.press("Send", "nav")
        self.assertFalse(tab.shows("End my turn"))
        tab.press("Shermans move 38,12")
        self.assertEqual(tab.orders(), ["1st move 24,30", "Shermans move 38,12"])
        tab.press("Send, more to come")
        self.assertEqual(self.pending(), ["1st move 24,30", "Shermans move 38,12"])
        tab.press("Remove: Shermans move 38,12")
        self.club.orders("red", "2nd dig in")
        tab.await_text("#orders", "2nd dig in")
        tab.press("Send", "nav")
        tab.press("End my turn")
        self.assertEqual([unit["at"] for unit in self.club.report()["units"][:3]],
                         [[24, 11], [10, 5], [38, 5]])
        self.assertEqual(tab.text("#carried p"), "1st: on the way to 24,30")

    def test_a_typed_resign_is_settled_before_the_turn_can_end(self):
        self.start_table()
        self.open_table("red", DESKTOP)
        tab = self.tab
        tab.type("2nd dig in\nI resign")
        tab.press("Send", "nav")
        self.assertEqual(tab.offered("#actions"), ["No, play on", "Yes, resign"])
        tab.press("No, play on")
        self.assertEqual((tab.orders(), tab.shows("End my turn")), (["2nd dig in"], True))
        tab.type("\nresign")
        tab.press("Send", "nav")
        tab.press("Yes, resign")
        tab.await_text("#standing", "The game is over")
        self.assertIn("won by blue", tab.text("#ending"))
        tab.press("Orders", "nav")
        self.assertFalse(tab.find("#typed").is_displayed())

    def test_help_has_the_briefing_and_resigns_out_of_turn(self):
        self.start_table()
        self.open_table("blue", SMALL_PHONE)
        tab = self.tab
        self.assertEqual(tab.run(CUT_SHORT), [])
        tab.press("Help", "nav")
        tab.await_text("#guide h2", "How to win")
        self.assertIn("UNIT assault TARGET", tab.texts("#guide td"))
        tab.press("Resign")
        self.assert_fits_the_screen()
        tab.press("No, play on")
        tab.press("Resign")
        self.assertEqual(self.club.report()["phase"], "battle")
        tab.press("Yes, resign")
        tab.await_text("#ending", "won by red")

    def test_questions_and_requests_are_answered_on_the_page(self):
        self.meet_at_the_bridge()
        self.open_table("red")
        tab = self.tab
        self.assertEqual((tab.text("#heading"), tab.run(CUT_SHORT)),
                         ("What happened in turn 2", []))
        self.assertIn("3 × tank; trained", tab.texts("#subjects .note"))
        tab.type("help\nodds 1st fire at Grenadiers\nsee 1st\ntime zone Europe/Paris")
        for words in "UNIT assault TARGET", "No effect", "What 1st can see":
            self.assertIn(words, tab.text("#answers"))
        tab.press("Send", "nav")
        tab.press("End my turn")
        tab.await_text("#remarks", "Europe/Paris")
        self.assertEqual(self.club.report()["turn"], 3)

    def test_placing_one_bunker_keeps_the_other_works(self):
        web = self.open_web()
        self.club.new("demo", "ambush", ambusher=ALICE, column=BOB)
        self.club.new("plain", "ambush", ambusher=ALICE, column=BOB)
        self.open_table("ambusher")
        self.tab.type("edge west\nplace bunker 20,30")
        self.tab.press("Send", "nav")
        self.tab.press("End my turn")
        web.call("orders?turn=1", web.token("ambusher", "plain"), "edge west\nready")
        own, plain = ({each["text"] for each in web.call("table", web.token("ambusher", game))
                       ["story"] if re.match("A bunker|A trench|Sandbags|Wire", each["text"])}
                      for game in ("demo", "plain"))
        self.assertEqual(own - plain, {"A bunker was built at 20,30 by ambusher."})
        self.assertEqual((len(own), len(own) > 4), (len(plain), True))

    def test_a_draft_outlasts_a_reload_and_a_lost_connection(self):
        self.start_table()
        self.open_table("red")
        tab = self.tab
        tab.tap(10, 5)
        tab.tap(10, 11)
        tab.reload()
        tab.set_online(False)
        tab.await_text("#standing", "No connection")
        tab.tap(38, 5)
        tab.tap(38, 12)
        tab.press("Send", "nav")
        tab.press("End my turn")
        self.assertEqual((self.club.report()["turn"], tab.orders()),
                         (0, ["2nd move 10,11", "Shermans move 38,12"]))
        tab.set_online(True)
        tab.await_text("#review", "Shermans will move 7 inches")
        tab.press("End my turn")
        self.assertEqual(self.club.report()["turn"], 1)
        self.assertEqual([each for each in tab.complaints() if "DISCONNECTED" not in each], [])

    def test_the_turn_comes_by_itself_and_plays_out(self):
        self.start_table()
        self.club.orders("red", "1st force-march 24,28\nready")
        tab = self.tab
        tab.visit(self.web.link("red"), motion=True)
        tab.await_text("#standing", "blue's move")
        self.club.orders("blue", "Grenadiers force-march 24,32\nsay <b id=bad>Hello\nready")
        tab.await_text("#notice", "Grenadiers force marched")
        tab.await_text("#notice", "To hit")
        tab.tap(24, 12)
        self.assertEqual((tab.offered("#subjects"), tab.text("#unread")),
                         (["1st", "2nd", "Shermans"], "1"))
        tab.press("Story", "nav")
        self.assertEqual(sorted(map(int, tab.texts("#story .die"))),
                         sorted(roll["value"] for roll in self.club.report()["rolls"]))
        tab.press("The turn before")
        tab.await_text("#story", "1st force marched")
        tab.press("Chat", "nav")
        tab.find("#words").send_keys("Hello yourself\n")
        tab.await_text("#talk", "Hello yourself")
        self.assertIn("<b id=bad>Hello", tab.text("#talk"))
        self.assert_nothing_injected()

    def test_set_up_shades_the_ground_that_the_referee_accepts(self):
        web = self.open_web()
        self.club.new("demo", "ambush", ambusher=ALICE, column=BOB)
        self.open_table("ambusher")
        tab = self.tab
        tab.press("Your side")
        tab.press("West edge")
        tab.press("Bunker")
        places = [(x, y) for x in (0, 1, 2, 33, 34, 35, 36, 60) for y in (8, 19, 30)]
        accepted = [web.call("check?turn=1", web.token("ambusher"),
                             f"edge west\nplace bunker {x},{y}")["ok"] for x, y in places]
        self.assertEqual(set(accepted), {True, False})
        self.assertEqual(tab.shaded(".legal path", *places), accepted)

    def test_a_team_sees_each_others_orders_and_a_spectator_gives_none(self):
        self.open_web()
        club, tab = self.club, self.tab
        club.new("demo", "last-day", red1=ALICE, red2=BOB, blue1=CAROL, blue2=DAVE)
        while club.report()["phase"] != "battle":
            side = club.report()["to_move"]
            for seat in "12":
                club.orders(side + seat, "ready", status=None)
        side = club.report()["to_move"]
        unit = next(each["name"] for each in club.report()["units"]
                    if each["seat"] == side + "2" and each["at"])
        self.open_table(side + "1")
        club.orders(side + "2", f"{unit} hold fire\nready")
        tab.await_text("#others", f"{unit} will")
        self.assertEqual(tab.text("#others h2"), f"{side}2, ready")
        self.assertEqual(tab.orders(), [])
        self.open_table("public")
        self.assertEqual([tab.shows(label, "nav") for label in ("Story", "Orders", "Send")],
                         [True, False, False])
        self.assertEqual(tab.text("#others"), "")

    def test_names_stay_text_and_a_wrong_link_says_so(self):
        self.open_web()
        self.club.new("demo", self.club.file("hostile.ini", HOSTILE_SCENARIO))
        self.open_table("red")
        tab = self.tab
        tab.tap(12, 5)
        tab.tap(12, 18)
        self.assertEqual(tab.orders(), [f'"{HOSTILE_RED}" fire at "{HOSTILE_BLUE}"'])
        self.assert_nothing_injected()
        self.assertEqual(tab.complaints(), [])
        tab.driver.get(self.web.url + "/#fw1x0x0x" + "0" * 32)
        tab.await_text("#splash", self.web.ask("report", "wrong").json["message"])
        self.assertEqual([each for each in tab.complaints() if "401" not in each], [])
