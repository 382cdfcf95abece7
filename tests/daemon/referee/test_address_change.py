"""Players move to another address by themselves, and nobody else can move them."""
from club import ALICE, BOB, CAROL, DAY, HOST, MINUTE, ClubTest, text_of

NEW = "o'alice@new.example.test"


class AddressChange(ClubTest):
    def setUp(self):
        self.start_bridge("--time-zone", "red=Asia/Tokyo", now="2030-01-07T10:00:00Z",
                          attachments="no", host_address=HOST, members=f"{ALICE}, {CAROL}")

    def ask(self, text, sender=ALICE, subject="Hello"):
        self.club.advance(10 * MINUTE)
        self.club.write(sender, subject, text)
        self.club.serve()
        return self.club.mail(sender)

    def move(self, old=ALICE, new=NEW):
        self.club.exchange(self.ask(f"change my address to {new}", old)[-1], "yes")
        return self.club.exchange(self.club.mail(new)[-1], "yes")

    def players(self, game="demo"):
        return [seat["address"] for seat in self.club.status(game)["seats"]]

    def test_everything_follows_once_both_addresses_have_confirmed(self):
        club = self.club
        club.new("watched", red=BOB, blue="bot")
        self.ask("watch watched")
        self.ask(f"challenge {ALICE} farm", CAROL)
        offer = club.one_mail(ALICE)
        club.exchange(self.red, "1st move 24,11")
        first, = self.ask(f"My new address is {NEW}.")
        self.assertEqual(club.mail(NEW), [])
        self.assert_says(club.exchange(first, "yes")[0], f"written to {NEW}")
        second = club.one_mail(NEW)
        self.assertEqual(self.players(), [ALICE, BOB])
        made, report = club.exchange(second, "Yes, that's me")
        self.assert_says(made, f"address is now {NEW}")
        self.assert_says(report, "at your new address", "JST")
        self.assert_says(club.one_mail(ALICE), f"address is now {NEW}")
        self.assert_says(club.one_mail(HOST), f"{ALICE} is now {NEW}")
        self.assertEqual(self.players(), [NEW, BOB])
        self.assertEqual(club.status("watched")["watchers"][0]["address"], NEW)
        self.assert_says(club.exchange(report, "status")[0], "24,11")
        self.assert_says(self.ask("games", NEW)[0], "demo")
        club.reply(offer, "yes", From=NEW)
        club.serve()
        self.assert_says(club.one_mail(NEW), f"when {CAROL} has confirmed")
        self.assert_says(self.ask(f"challenge {ALICE} lane", CAROL)[0], f"challenged {NEW}")

    def test_mail_from_the_old_address_is_answered_and_its_orders_count(self):
        club = self.club
        self.move()
        club.mail(ALICE)
        self.assert_says(club.exchange(self.red, "2nd dig in\nready")[0], "my answer is there")
        self.assertEqual(club.status()["turn"], 1)
        refusal, = self.ask("games\n1st hold")
        self.assert_says(refusal, f"address to {NEW}", "nothing in your message was applied")
        self.move(NEW, ALICE)
        self.assertEqual(self.players(), [ALICE, BOB])
        self.assert_says(self.ask("games")[-1], "demo")

    def test_a_league_a_rating_and_a_link_follow(self):
        club = self.club
        with open(club.path("fieldpost.conf"), "a") as config:
            config.write("[web]\nurl = https://table.example.test\n")
        club.run("league", "spring", ALICE, BOB, CAROL, "--scenario", "charge")
        for line in "resign", "confirm resign":
            club.orders("blue", line)
        club.serve()
        link = club.run("link", "demo", "red").stdout
        self.move()
        self.assertEqual(club.run("link", "demo", "red").stdout, link)
        self.assertRegex(club.run("standings").stdout, rf"{NEW} +1516")
        self.assert_says(self.ask("withdraw spring", NEW)[-1], "To leave spring")
        club.run("league", "spring", "--withdraw", NEW)
        self.assertIn(f"changed address to {NEW}", club.new("stale").stderr)

    def test_it_is_asked_for_in_a_players_own_words(self):
        for text in (f"Please change my e-mail address from {ALICE} to <{NEW}>, thanks",
                     f"I’ve moved to {NEW}", f"change address {NEW}", f"New email:\n{NEW}",
                     f"I need to change my address. It will be {NEW.upper()}!",
                     f"Dear referee, I am leaving this job, so from now on please write to\n{NEW}"):
            self.assert_says(self.ask(text)[0], f"from {ALICE} to {NEW}. Reply")
        self.assert_says(self.ask(NEW, subject="Change of address")[0], f"to {NEW}. Reply")
        for text, cause in (("change my address", 'send "change my address to"'),
                            ("change my address to zoë@example.test", "in plain letters"),
                            ("change my address to a@b..test", "check its spelling"),
                            ("change my address to json:x", "check its spelling"),
                            (f"change my address to {BOB}", "already in use"),
                            (f"Her new address is {NEW}", "put your orders in a reply")):
            self.assert_says(self.ask(text)[0], cause)
        self.assertEqual(self.club.unread, {})

    def test_a_player_who_is_no_member_can_ask_among_orders(self):
        club = self.club
        asking, receipt = club.exchange(self.blue, f"My new address is {NEW}\nsay Good luck")
        self.assert_says(receipt, "Good luck")
        self.assertNotIn(NEW, text_of(receipt))
        club.exchange(asking, "yes")
        club.exchange(club.one_mail(NEW), "yes")
        self.assertEqual(self.players(), [ALICE, NEW])
        self.assertNotIn("challenge bot", text_of(self.ask("help", NEW)[0]))

    def test_a_confirmation_counts_only_from_its_own_address_and_in_time(self):
        club = self.club
        first, = self.ask(f"change my address to {NEW}")
        club.exchange(first, "yes", From=NEW)
        club.exchange(first, "ready")
        self.assert_says(club.exchange(first, "OK\n1st hold")[-1], "they were not applied")
        self.assertEqual(club.mail(NEW), [])
        club.exchange(first, "yes")
        second = club.one_mail(NEW)
        club.exchange(first, "yes", From=NEW)
        club.exchange(second, "yes", From=ALICE)
        club.exchange(second, "yes", Auto_Submitted="auto-replied")
        club.run("pause", "demo")
        club.advance(3 * DAY + 1)
        self.assert_says(club.exchange(second, "yes")[0], "no longer open")
        first = self.ask(f"change my address to {NEW}")[-1]
        club.exchange(first, "yes")
        self.assert_says(club.exchange(first, "no")[0], "is off")
        self.assert_says(club.exchange(club.one_mail(NEW), "yes")[0], "no longer open")
        self.assertEqual(self.players(), [ALICE, BOB])

    def test_nobody_can_make_the_referee_write_to_many_addresses(self):
        club = self.club
        for number in range(8):
            club.write("eve@example.test", "Hi", f"change my address to s{number}@example.test")
            club.write(ALICE, "Hi", f"change my address to a{number}@example.test")
        club.serve()
        asked = club.mail(ALICE)
        self.assertEqual((len(asked), club.unread), (4, {}))
        for mail in asked * 2:
            club.reply(mail, "yes")
        club.serve()
        self.assert_says(club.mail(ALICE)[-1], "enough new addresses")
        self.assertEqual([len(mails) for mails in club.unread.values()], [1, 1, 1])
