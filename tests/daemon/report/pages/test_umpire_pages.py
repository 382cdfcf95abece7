"""Take-backs and rulings on the live table, and in the replay."""
from pages import PHONE, PageTest, embedded, with_embedded


class UmpirePages(PageTest):
    def test_a_turn_is_taken_back_on_the_table_and_the_replay_checks_it(self):
        self.start_table()
        club, tab = self.club, self.tab
        club.orders("red", "2nd run 10,15\nready")
        tab.visit(self.web.link("red"), PHONE)
        tab.press("Chat", "nav")
        tab.find("#words").send_keys("Take back please\n")
        tab.await_text("#taking-back", "red has asked")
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
