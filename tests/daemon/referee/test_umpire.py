"""Take-backs, rulings and announcements."""
import json
import os

from club import (ALICE, BOB, CAROL, DAVE, DAY, HOUR, ClubTest, attachment, moment, scenario,
                  text_of, words_of)

NOW = "2030-03-01T12:00:00Z"


class Umpired(ClubTest):
    def rule(self, *options, status=0):
        done = self.club.run("rule", "demo", *options, status=status)
        return " ".join((done.stdout + done.stderr).split())

    def all_mail(self):
        self.club.serve()
        self.club.mail(ALICE)
        return self.club.path("mail", "out", "cur")

    def assert_passes(self):
        """Ends the game, and audits it with every mail that was sent."""
        self.club.run("end", "demo", status=None)
        audit = " ".join(self.club.audit("demo", self.all_mail()).split())
        self.assertIn("PASSED", audit)
        return audit


class TakeBacks(Umpired):
    def setUp(self):
        club = self.start_bridge(now=NOW, turn_time="3d")
        self.start = club.report("red")
        self.played, = club.exchange(self.red, "1st force-march 24,20\n2nd run 10,15\nready")
        self.theirs = club.one_mail(BOB)

    def ask(self):
        receipt, = self.club.exchange(self.played, "Oops, can I take that back?")
        return receipt, self.club.one_mail(BOB)

    def test_an_allowed_take_back_returns_the_table_and_both_sides_orders(self):
        club = self.club
        club.exchange(self.theirs, "Paks move 10,50")
        before = club.ledger()["turns"]
        receipt, request = self.ask()
        self.assert_says(receipt, "blue can allow or refuse")
        self.assert_says(request, "red asks to take back turn 1", "rolled in it")
        report, unplayed = club.exchange(request, "Sure, allow it")
        self.assert_says(report, "Turn 1 was taken back", "red plays it again")
        self.assert_says(unplayed, "were not played", "Paks move 10,50")
        report, orders = club.mail(ALICE)
        self.assertIn("turn 1 taken back: your move", report["Subject"])
        self.assertNotIn("10,50", text_of(report) + text_of(orders))
        self.assert_says(orders, "orders that you gave for turn 1", "10,15")
        for member in ("units", "sides", "score", "to_move"):
            self.assertEqual(club.report("red")[member], self.start[member])

        self.assert_says(club.exchange(self.theirs, "Paks move 10,50\nready")[0],
                         "from before a take-back")
        club.exchange(orders, "1st move 24,9\nready")
        audit = self.assert_passes()
        self.assertIn("Turn 2: Turn 1 was taken back", audit)
        turns = club.ledger()["turns"]
        self.assertEqual([turn["stamp"] for turn in turns[:2]], [turn["stamp"] for turn in before])
        self.assertEqual([turn["orders"] for turn in turns[2:4]],
                         ["referee rules: take back 1\n",
                          "red: 2nd run 10,15\nred: 1st move 24,9\n"])

    def test_the_turn_waits_for_the_answer_and_a_refusal_is_final(self):
        club = self.club
        self.ask()
        self.assert_says(club.exchange(self.theirs, "ready")[0], "your own turn is not played")
        self.assert_says(club.exchange(self.played, "allow")[0], "Nobody is waiting for you")
        self.assertEqual(club.status()["turn"], 1)
        club.exchange(self.theirs, "No, refuse.")
        self.assertEqual(club.status()["turn"], 2)
        refusal, report = club.mail(ALICE)
        self.assert_says(refusal, "blue refused")
        self.assert_says(club.exchange(report, "take back\nready")[0], "no turn to take back")
        self.assertEqual(club.status()["turn"], 2)
        self.assertEqual(club.ledger()["format"], 1)

    def test_a_muddle_gets_a_hint_and_own_words_ask_and_answer(self):
        club = self.club
        hint = 'send the line "take back"'
        for muddle in ("undo", "1st move 24,9"):
            self.assert_says(*club.exchange(self.played, muddle), hint)
        self.assertNotIn(hint, words_of(*club.exchange(self.theirs, "Yes")))
        self.assert_says(*club.exchange(self.played, "I meant 24,9! Can I take that back?"),
                         "You have asked", 'neither read nor passed on: "I meant 24,9!"')
        request = club.one_mail(BOB)
        # With a question open, a yes is the answer to that.
        self.assert_says(*club.exchange(request, "Paks move 10,50 by raod"), "Question 1")
        self.assert_says(*club.exchange(request, "yes"), "10,50", "silence refuses")
        self.assert_says(club.exchange(request, "Yes of course\n\nBob")[0], "was taken back")

    def test_a_plain_no_refuses(self):
        _, request = self.ask()
        self.assert_says(*self.club.exchange(request, "No, sorry"), "You have refused")
        self.assert_says(self.club.one_mail(ALICE), "blue refused")

    def test_silence_refuses_and_the_clock_waits_only_once(self):
        club = self.club
        deadline = moment(club.status()["deadline"])
        self.ask()
        club.exchange(self.played, "take back")
        self.assertEqual(moment(club.status()["deadline"]), deadline + DAY)
        club.advance(DAY - HOUR)
        club.serve()
        self.assertEqual(club.mail(BOB), [])
        club.advance(2 * HOUR)
        club.serve()
        for player in (ALICE, BOB):
            self.assert_says(club.one_mail(player), "not answered in time")
        self.assert_says(club.exchange(self.played, "take back")[0], "only once")
        self.assert_says(club.exchange(self.theirs, "allow")[0], "Nobody is waiting")
        self.assertEqual((club.status()["turn"], moment(club.status()["deadline"])),
                         (1, deadline + DAY))

    def test_a_reply_to_the_older_mail_asks_too_but_only_for_its_own_turn(self):
        club = self.club
        self.assert_says(club.exchange(self.red, "Take back please")[0], "You have asked")
        club.exchange(club.one_mail(BOB), "allow")
        club.orders("red", "ready")
        self.assert_says(club.exchange(self.red, "take back")[-1], "has already passed")
        self.assertNotIn("take-back", club.run("status", "demo").stdout)

    def test_on_the_heels_of_ready_it_takes_back_only_that(self):
        club = self.club
        club.reply(self.theirs, "Paks move 10,50\nready")
        club.advance(1)
        self.assert_says(club.exchange(self.theirs, "take back")[-1], "only taken back", "10,50")
        self.assertEqual(club.status()["waiting_for"], ["blue"])

    def test_an_answer_outlasts_a_pause_and_a_backup(self):
        club = self.club
        self.ask()
        club.run("pause", "demo")
        club.orders("blue", "allow")
        backup = os.path.join(club.folder, "backup")
        club.run("backup", backup)
        club.home = os.path.join(club.folder, "new-home")
        club.run("restore", backup)
        self.assertEqual(club.status()["turn"], 1)
        club.run("resume", "demo")
        self.assertEqual(club.report("red")["units"], self.start["units"])

    def test_a_ruling_or_the_end_closes_the_window(self):
        club = self.club
        self.ask()
        self.rule("--reason", "Late", "--score", "blue=+1")
        club.serve()
        self.assert_says(club.mail(ALICE)[-1], "ends that request")
        self.assertIn("made a ruling since", club.orders("red", "take back"))
        club.run("end", "demo")
        self.assert_says(club.exchange(self.played, "take back")[-1], "its seed is known")


class OtherTables(Umpired):
    def test_the_audit_does_not_say_that_a_host_who_ruled_did_nothing(self):
        self.open_club(maps="no").new(seed=None)
        self.rule("--reason", "Late", "--winner", "blue")
        self.assertIn("Nothing but the rulings", self.assert_passes())

    def test_the_opponent_allows_and_its_answer_goes_too(self):
        club = self.open_club(maps="no")
        club.new(red=ALICE, blue="bot")
        club.serve()
        start = club.report("red")["units"]
        report, = club.exchange(club.one_mail(ALICE), "1st move 24,9\nready")
        report, orders = club.exchange(report, "take back")
        self.assert_says(report, "Turn 1 and the answer to it were taken back")
        self.assertEqual(club.report("red")["units"], start)
        report, = club.exchange(orders, "ready")
        self.assert_says(report, "happened in turn 4", "happened in turn 5")
        self.assertNotIn("taken back", words_of(report))
        self.assert_passes()

    def test_in_a_league_the_opponent_refuses_and_a_named_winner_counts(self):
        club = self.open_club(maps="no")
        club.run("league", "cup", f"Alice={ALICE}", "bot", "--scenario", scenario("bridge"))
        game, = json.loads(club.run("status", "--json").stdout)["games"]
        seat, = game["waiting_for"]
        club.orders(seat, "ready", game=game["name"])
        self.assertIn("allows no take-backs",
                      club.orders(seat, "take back", game["name"], status=1))
        club.run("rule", game["name"], "--reason", "Time", "--winner", seat)
        self.assertIn("won by Alice", club.run("league", "cup").stdout)

    def test_team_mates_are_told_and_get_their_orders_back(self):
        club = self.open_club(maps="no")
        with open(scenario("bridge")) as example:
            text = example.read()
        for side in ("red", "blue"):
            text = text.replace(f"seats = {side}", f"seats = {side}1, {side}2")
            text = text.replace(f"seat = {side}\n", f"seat = {side}1\n", 1)
            text = text.replace(f"seat = {side}\n", f"seat = {side}2\n")
        club.new("demo", club.file("teams.ini", text), red1=ALICE, red2=CAROL,
                 blue1=BOB, blue2=DAVE)
        club.orders("red2", "2nd move 11,8\nready")
        club.orders("red1", "1st move 24,8\nready")
        club.orders("red1", "take back")
        self.assertIn("Nobody is waiting", club.orders("red2", "allow"))
        club.orders("blue2", "allow")
        self.assertEqual(club.status()["waiting_for"], ["red1", "red2"])
        self.assertEqual([order["line"] for order in club.report("red2")["pending"]],
                         ["1st move 24,8", "2nd move 11,8"])
        club.serve()
        self.assertTrue(any("red1 has asked" in words_of(mail) for mail in club.mail(CAROL)))
        self.assert_passes()

    def test_a_sealed_turn_is_beyond_both_and_a_host_cannot_allow_their_own(self):
        club = self.start_bridge("--host-plays", "red")
        club.exchange(self.red, "2nd run 10,15\nready")
        self.assertIn("is sealed", self.rule("--reason", "x", "--score", "red=+1", status=1))
        self.assert_says(club.exchange(self.red, "take back")[0], "is sealed")
        report = club.exchange(club.one_mail(BOB), "cut otter lantern gravel plum walrus")[-1]
        club.orders("red", "take back")
        self.assertIn("The host plays against this seat", club.orders("blue", "allow", status=1))
        club.exchange(report, "allow")
        self.rule("--reason", "x", "--score", "red=+1")
        club.orders("red", "ready")
        club.serve()
        club.exchange(club.mail(BOB)[-1], "cut badger thimble quarry fig narwhal")
        self.assertEqual([bool(turn["salt"]) for turn in club.ledger()["turns"]],
                         [False, True, False, False, True])
        self.assert_passes()


class Rulings(Umpired):
    def test_each_change_is_made_told_and_listed(self):
        club = self.start_bridge()
        club.exchange(self.red, "1st move 24,9\nShermans move 38,9")
        self.rule("--reason", "The <b>map</b> was\nwrong.", "--move", "1ST=24, 28",
                  "--remove", "2nd=1 machine-gun", "--remove", "Shermans=3",
                  "--status", "Paks=dug in", "--score", "blue=+2")
        club.serve()
        report, receipt = club.mail(ALICE)
        for mail in (report, club.one_mail(BOB)):
            self.assert_says(mail, '"The <b>map</b> was wrong."', "moved 1st to 24,28",
                             "removed 1 stand from 2nd", "Paks is dug in", "added 2 to the score")
            self.assertNotIn("<b>map", mail.get_body(("html",)).get_content())
        self.assert_says(receipt, "before the host's ruling", "24,9", "Shermans move 38,9")
        self.assertEqual([order["line"] for order in club.report("red")["pending"]],
                         ["1st move 24,9"])
        self.assertEqual(club.report()["score"], {"red": 1, "blue": 2})

        self.rule("--reason", "Sorry", "--restore", "Shermans=2", "--status", "Paks=not-dug-in",
                  "--move", "Pioneers=10,35", "--score", "blue=5")
        self.assertEqual(club.report()["score"]["blue"], 5)
        self.rule("--reason", "Red has left the club", "--winner", "blue")
        self.assertEqual((club.status()["state"], club.status()["winner"]), ("over", "blue"))
        audit = self.assert_passes()
        for words in ("Turn 1: The host made", "restored 2 stands to Shermans",
                      "Red has left the club", "won by blue, by the host's ruling"):
            self.assertIn(words, audit)
        self.assertIn(b"Red has left the club", attachment(club.mail(BOB)[-1], "replay.html"))
        self.assertIn("is over", self.rule("--reason", "x", "--winner", "red", status=1))

    def test_a_ruling_that_is_changed_hidden_or_dropped_fails_the_audit(self):
        club = self.start_bridge()
        self.rule("--reason", "Fair", "--remove", "1st=1")
        self.assertIn("Turn 1 is a ruling", club.audit())
        club.orders("red", "ready")
        club.orders("red", "take back")
        club.orders("blue", "allow")
        self.assert_passes()

        def reword(turn, old, new):
            return lambda turns: turns[turn].update(orders=turns[turn]["orders"].replace(old, new))

        def drop(turn):
            def dropping(turns):
                del turns[turn]
                for number, each in enumerate(turns):
                    each["turn"] = number
            return dropping

        for turn, forge in ((1, reword(1, "Fair", "Foul")), (1, reword(1, "1st", "2nd")),
                            (3, reword(3, "2", "1")), (1, drop(1)), (3, drop(3)),
                            (1, lambda turns: turns[1].pop("kind")),
                            (2, lambda turns: turns[2].update(kind="ruling"))):
            ledger = club.ledger()
            self.assertEqual(ledger["format"], 2)
            forge(ledger["turns"])
            audit = club.run("audit", club.file("forged.json", json.dumps(ledger)), status=1).stdout
            self.assertIn("FAILED", audit)
            self.assertIn(f"turn {turn}", " ".join(audit.lower().split()))

    def test_a_bad_ruling_changes_nothing_and_says_why(self):
        club = self.start_bridge()
        for option, value, cause in (
                ("--move", "Shermens=1,1", 'did you mean "Shermans"'),
                ("--move", "1st", "expected UNIT=X,Y"),
                ("--move", "1st=here", "a place such as"),
                ("--move", "1st=99999999999,1", "edge of the table"),
                ("--move", "1st=18,30", "cannot move"),
                ("--move", "M1=5,5", "not on the table"),
                ("--remove", "1st=6", "fewer such stands"),
                ("--remove", "1st=0", "expected from 1"),
                ("--remove", "1st=1 tank", "fewer such stands"),
                ("--restore", "1st=1", "lost fewer"),
                ("--status", "1st=pined", 'did you mean "pinned"'),
                ("--status", "1st=not pinned", "no such status"),
                ("--score", "red=+5000", "expected points"),
                ("--score", "green=+1", "use red or blue"),
                ("--winner", "nobody", "no side")):
            self.assertIn(cause, self.rule("--reason", "x", "--status", "2nd=pinned", option, value,
                                           status=1))
        self.assertIn("--reason", self.rule("--winner", "red", status=2))
        self.assertIn("--move", self.rule("--reason", "x", status=2))
        for reason in (" ", "x" * 1001):
            self.assertIn("from 1 to 1000",
                          self.rule("--reason", reason, "--winner", "red", status=1))
        self.assertEqual(club.status()["turn"], 0)

    def test_what_a_side_cannot_see_is_not_told_to_it(self):
        club = self.open_club(maps="no")
        with open(scenario("bridge")) as example:
            text = example.read().replace("at = 10,55", "at = 40,36\nhidden = yes")
        hidden = club.file("hidden.ini", text)
        for game, options in (("markers", [hidden]), ("blind", [hidden, "--double-blind"])):
            club.new(game, *options)
            while club.report(game=game)["phase"] == "set-up":
                club.orders(club.status(game)["to_move"], "ready", game=game)
            changes = ["--remove", "Paks=1", "--status", "Paks=pinned", "--move", "Paks=39,35"]
            self.assertIn("leave the name out", club.run(
                "rule", game, "--reason", "The paks cheated", *changes, status=1).stderr)
            said = club.run("rule", game, "--reason", "A slip", *changes).stdout
            club.serve()
            self.assert_says(club.mail(BOB)[-1], "removed 1 stand from Paks", "to 39,35")
            told = words_of(club.mail(ALICE)[-1])
            self.assertIn('until the game ends. The reason: "A slip"', told)
            for text in (told, said, club.run("ledger", game).stdout,
                         json.dumps(club.report("red", game)), json.dumps(club.report(game=game))):
                for secret in ["Paks", "removed", "ruled that"] + ["39,35"] * (game == "blind"):
                    self.assertNotIn(secret, text)

    def test_a_contact_that_is_moved_in_view_is_told_once_at_its_new_place(self):
        club = self.start_bridge("--double-blind")
        for place in ("30,16", "32,18"):
            said = club.run("rule", "demo", "--reason", "A slip",
                            "--move", f"Grenadiers={place}").stdout
            self.assertRegex(said, rf"The host moved blue \d+ to {place}\.")
            self.assertEqual(said.count(place), 1)
            club.serve()
            self.assertRegex(words_of(club.mail(ALICE)[-1]), rf"The host moved E\d+ to {place}\.")

    def test_an_announcement_reaches_every_player_and_changes_nothing(self):
        club = self.start_bridge()
        saved = "\ufeffNo game\r\nnext week.\r\n\r\nCafé at 8.".encode("utf-16-le")
        club.run("announce", "demo", text=saved)
        club.serve()
        for player in (ALICE, BOB):
            self.assertIn("No game next week.\n\nCafé at 8.", text_of(club.one_mail(player)))
        self.assertIn("empty", club.run("announce", "demo", text="\n \n", status=1).stderr)
        self.assertIn("16 KiB", club.run("announce", "demo", "x" * 20000, status=1).stderr)
        self.assertEqual(club.status()["turn"], 0)
        club.run("end", "demo")
        club.run("announce", "demo", "Well", "played")
        club.serve()
        self.assert_says(club.mail(BOB)[-1], "Well played")
