"""Two seats a side."""
from club import ALICE, BOB, CAROL, DAVE, ClubTest, text_of


class Teams(ClubTest):
    def setUp(self):
        club = self.open_club(maps="no")
        club.new("demo", club.teams_scenario(), red1=ALICE, red2=CAROL, blue1=BOB,
                 blue2=DAVE)
        club.serve()
        self.red1, self.red2, self.blue1, self.blue2 = map(club.one_mail, (ALICE, CAROL, BOB, DAVE))

    def test_a_turn_waits_for_every_seat_and_team_mates_see_the_orders(self):
        club = self.club
        self.assert_says(club.exchange(self.red2, "2nd move 11,8\nready")[0], "waits for red1")
        self.assertEqual(club.status()["waiting_for"], ["red1"])
        self.assert_says(club.exchange(self.red1, "status")[0], "11,8")
        self.assertNotIn("11,8", text_of(club.exchange(self.blue1, "status\nresend")[-1]))
        club.exchange(self.red1, "1st move 24,8\nready")
        club.run("end", "demo")
        self.assertEqual(club.ledger()["turns"][1]["orders"],
                         "red1: 1st move 24,8\nred2: 2nd move 11,8\n")

    def test_a_mistake_or_a_cancel_takes_ready_back(self):
        for text in ("Shermens move 38,9", "cancel"):
            self.club.exchange(self.red2, "ready")
            self.club.exchange(self.red2, text)
            self.assertEqual(self.club.status()["waiting_for"], ["red1", "red2"])

    def test_tell_reaches_only_the_team(self):
        club = self.club
        club.exchange(self.red1, "tell red2 Go left.\nready")
        self.assert_says(club.one_mail(CAROL), 'red1 tells you: "Go left."')
        club.exchange(self.red1, "tell blue1 Go left.")
        club.exchange(self.red1, "no\nready")
        club.exchange(self.red2, "ready")
        self.assertIn("Go left.", club.run("report", "demo", "red2").stdout)
        for text in (text_of(club.one_mail(BOB)), club.run("report", "demo", "public").stdout):
            self.assertNotIn("Go left", text)

    def test_only_a_delegate_orders_a_team_mates_units(self):
        club = self.club
        club.exchange(self.red2, "2nd move 11,8")
        refusal, = club.exchange(self.red1, "2nd move 9,8\n2nd cancel\ncancel")
        self.assert_says(refusal, "belongs to red2", '"delegate red1"', "11,8")
        carols = club.exchange(self.red2, "delegate red1")
        self.assert_says(club.one_mail(ALICE), "You now command the units of red2")
        self.assert_says(club.exchange(self.red1, "delegate red2")[0], "already handed command")
        club.exchange(self.red1, "2nd move 9,8\nready")
        carols += club.mail(CAROL)
        self.assert_says(carols[1], "red1 has changed your units' orders", "9,8")
        club.orders("blue1", "ready")
        club.orders("blue2", "ready")
        self.assertEqual(club.status()["waiting_for"], ["red1"])
        club.orders("red2", "delegate none")
        self.assertEqual(club.status()["waiting_for"], ["red1", "red2"])
        club.run("end", "demo")
        self.assertIn("PASSED", club.audit("demo", *(mail.path for mail in carols)))

    def test_a_side_plays_on_until_all_its_seats_resign(self):
        club = self.club
        club.orders("red2", "delegate red1")
        club.orders("red1", "resign\nconfirm resign")
        self.assertEqual(club.status()["waiting_for"], ["red2"])
        self.assert_says(club.exchange(self.red1, "1st move 24,9")[-1], "You have resigned")
        club.orders("red2", "1st move 24,8\nready")
        self.assertEqual(club.report()["units"][0]["at"], [24, 8])
        club.orders("red2", "resign\nconfirm resign")
        self.assertEqual(club.status()["winner"], "blue")

    def test_the_first_seat_or_its_delegate_makes_the_sides_choices(self):
        club = self.club
        club.new("day", "last-day", red1=ALICE, red2=CAROL, blue1=BOB, blue2=DAVE)
        first, second = club.status("day")["waiting_for"]
        club.orders(second, "edge east", game="day", status=1)
        club.orders(first, f"delegate {second}", game="day")
        club.orders(second, "edge east\nready", game="day")
        club.run("end", "day")
        self.assertEqual(club.ledger("day")["turns"][1]["orders"], f"{first}: edge east\n")
