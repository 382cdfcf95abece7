"""Take-backs and rulings on the live table, and in the replay."""
from club import ALICE, BOB
from pages import PHONE, PageTest, embedded, with_embedded


class UmpirePages(PageTest):
    def test_the_chat_shows_announcements_and_standings_to_players_only(self):
        web = self.start_table()
        club, tab = self.club, self.tab
        tab.visit(web.link("blue"), PHONE)
        tab.press("Chat", "nav")
        club.run("announce", "demo", "No game <b>next</b> week")
        tab.await_text("#talk", "No game <b>next</b> week")
        self.assertIn("The host, turn 1", tab.text("#talk"))
        club.run("league", "spring", ALICE, BOB, "--scenario", "bridge")
        tab.find("#words").send_keys("Standings?\n")
        tab.await_text("#standings", "spring (league)")
        self.assert_fits_the_screen()
        answers = str(web.call("plan?turn=1", self.red, "1st hold\nstandings")["answers"])
        self.assertIn("spring (league)", answers)
        self.assertNotIn("@", answers)
        self.assertEqual(web.ask("standings", self.public).status, 403)
        club.orders("red", "ready")
        self.assertEqual(len(web.call("table", self.red)["talk"]), 1)
        self.assertEqual(web.call("table", self.public)["talk"], [])
        self.assertNotIn("No game", str(club.report("red")))

    def test_a_turn_is_taken_back_on_the_table_and_the_replay_checks_it(self):
        self.start_table()
        club, tab = self.club, self.tab
        club.orders("red", "2nd run 10,15\nready")
        tab.visit(self.web.link("red"), PHONE)
        tab.press("Chat", "nav")
        tab.find("#words").send_keys("Take back please\n")
        tab.await_text("#taking-back", "You have asked")
        self.assertFalse(tab.shows("Allow"))
        tab.visit(self.web.link("blue"), PHONE)
        self.assertIn("1 die was rolled", tab.text("#take-back"))
        self.assert_fits_the_screen()
        tab.press("Later, in Chat")
        tab.press("Chat", "nav")
        tab.press("Allow")
        self.assertEqual(club.report()["events"][0]["kind"], "take-back")

        club.orders("red", "ready")
        tab.visit(self.web.link("red"), PHONE)
        tab.press("Chat", "nav")
        tab.press("Take back my turn")
        tab.await_text("#taking-back", "take back turn 3")

        club.run("rule", "demo", "--reason", "</script><i>Time</i>", "--winner", "blue")
        page = club.run("report", "demo", "public", "--format", "replay").stdout
        tab.open(page)
        for _ in range(4):
            tab.press("The next turn")
        self.assertEqual(tab.text("#heading b"), "Turn 4 of 4: the referee")
        self.assertIn("</script><i>Time</i>", tab.text("#story"))
        tab.press("The dice check out. See how.")
        self.assertIn("Turn 2 is a take-back", tab.text("#remarks"))
        for forge, fault in ((lambda turns: turns[2].pop("kind"), "whether turn 2"),
                             (lambda turns: turns[4].update(orders=""), "orders of turn 4")):
            ledger = embedded(page, "ledger")
            forge(ledger["turns"])
            tab.open(with_embedded(page, "ledger", ledger))
            self.assertIn(fault, tab.text("#verdict"))
