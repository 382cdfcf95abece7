"""The cut on the live table and in the replay."""
import hashlib

from pages import SMALL_PHONE, PageTest, embedded, with_embedded

WORDS = "otter lantern gravel plum"


class CutPages(PageTest):
    def seal_a_fight(self, *options):
        """Blue's table is open, and red's turn 3 waits for its cut."""
        self.start_table("--host-plays", "red", *options)
        self.club.orders("red", "1st force-march 24,28\nready")
        self.web.call("orders?turn=1", self.blue, "cut " + WORDS)
        self.club.serve()
        self.club.orders("blue", "Grenadiers force-march 24,32\nready")
        self.tab.visit(self.web.link("blue"), SMALL_PHONE)
        self.assertFalse(self.tab.shows("Cut the dice"))
        self.club.orders("red", "1st move 24,28\nready")
        self.tab.await_text("#cut", "Turn 3 is sealed")

    def test_one_tap_cuts_and_the_page_and_the_replay_check_it(self):
        self.seal_a_fight("--double-blind")
        self.assertFalse(self.web.call("table", self.red)["toMove"])
        self.assert_fits_the_screen()
        self.tab.press("Cut the dice")
        self.tab.await_text("#cut", "Checked: turn 3 was rolled with your words")
        turn = self.club.ledger()["turns"][3]
        self.assertGreater(len(turn["rolls"]), 0)
        self.assertRegex(turn["salt"], r"^([a-z]{6} ){4}[a-z]{6}$")
        self.assertIn(turn["salt"], self.tab.text("#cut"))

        self.club.run("end", "demo")
        page = self.club.run("report", "demo", "public", "--format", "replay").stdout
        self.tab.open(page)
        self.assertRegex(self.tab.text("#verdict"), "^Passed")
        self.assertIn(f"Turn 1 was cut with: {WORDS}.", self.tab.texts("#remarks li"))
        ledger = embedded(page, "ledger")
        before, last = ledger["turns"][-2:]
        last.update(salt=WORDS, stamp=hashlib.sha256(
            (before["stamp"] + last["seal"] + WORDS).encode()).hexdigest())
        self.tab.open(with_embedded(page, "ledger", ledger))
        self.assertIn("Turn 4 has a salt", self.tab.text("#verdict"))

    def test_the_page_warns_of_words_that_were_swapped(self):
        self.seal_a_fight()
        self.tab.run("""const send = window.fetch;
            window.fetch = (url, options) => send(url, options.body?.startsWith("cut ")
                ? {...options, body: "cut moss kettle ribbon walnut"} : options)""")
        self.tab.press("Cut the dice")
        self.tab.await_text("#cut", "Warning: turn 3 was not rolled with your words")
