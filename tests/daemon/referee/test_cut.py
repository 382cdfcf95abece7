"""A host who also plays: that side's turn is sealed, and the other side cuts its dice."""
import hashlib
import shutil
import textwrap

from club import ALICE, BOB, CAROL, DAVE, DAY, HOUR, ClubTest, moment, scenario, text_of, words_of

WORDS = "otter lantern gravel plum"
MOVE = "1st move 24,12\nready"


class CutTest(ClubTest):
    def seal(self, *options, **settings):
        """Red has moved, and `notice` asks blue for the cut."""
        club = self.start_bridge("--host-plays", "RED", *options, **settings)
        self.receipt, = club.exchange(self.red, MOVE)
        self.notice = club.one_mail(BOB)
        return club

    def salts(self):
        return [turn["salt"] for turn in self.club.ledger()["turns"][1:]]

    def assert_audit_passes(self):
        self.club.run("end", "demo")
        self.club.serve()
        mails = self.club.path("mail", "out"), self.club.path("mail", "in")
        findings = " ".join(self.club.audit("demo", *mails).split())
        self.assertIn("PASSED", findings)
        return findings


class Cutting(CutTest):
    def test_the_hosts_turn_waits_for_the_words_and_the_other_sides_does_not(self):
        club = self.seal()
        self.assert_says(self.blue, "The host plays red.")
        self.assert_says(self.receipt, "The turn is sealed")
        self.assertIn("cut the dice for turn 1", self.notice["Subject"])
        status = club.status()
        self.assertEqual((status["turn"], status["sealed"], status["waiting_for"],
                          [seat["state"] for seat in status["seats"]]),
                         (0, True, ["blue"], ["sealed", "cutting"]))
        self.assertIn("waiting for a cut from blue", " ".join(club.run("status").stdout.split()))

        report, = club.exchange(self.notice, f"cut {WORDS}\nready\n\nCheers, Bob")
        for mail in report, club.one_mail(ALICE):
            self.assert_says(mail, f"The dice of turn 1 were cut with the words: {WORDS}.")
        self.assertEqual(club.ledger()["format"], 2)
        before, turn = club.ledger()["turns"]
        self.assertIn(turn["seal"], text_of(self.notice))
        self.assertEqual(turn["stamp"], hashlib.sha256(
            (before["stamp"] + turn["seal"] + WORDS).encode()).hexdigest())
        self.assertEqual(club.report()["salt"], WORDS)

        own, = club.exchange(report, "ready")
        self.assertNotIn("were cut", words_of(own))
        self.assertEqual(self.salts(), [WORDS, ""])
        self.assertIn(f"Turn 1 was cut with: {WORDS}.", self.assert_audit_passes())

    def test_sealed_orders_cannot_change_and_the_host_cannot_cut(self):
        club = self.seal()
        refusal, = club.exchange(self.red, f"cancel\n1st move 24,8\ncut {WORDS}")
        self.assert_says(refusal, "Turn 1 is sealed, so its orders cannot change.",
                         "Only the other side cuts the dice.")
        self.assertIn("is sealed", club.orders("red", "2nd dig in", status=1))
        self.assertIn("The host cannot cut", club.orders("blue", f"cut {WORDS}", status=1))
        self.assertEqual(self.salts(), [])
        club.exchange(self.notice, "cut moss kettle ribbon walnut")
        self.assert_audit_passes()
        self.assertEqual(club.ledger()["turns"][1]["orders"], "red: 1st move 24,12\n")

    def test_weak_words_are_refused_with_the_reason(self):
        club = self.seal()
        for words, reason in (("", "at least 4 different words"),
                              ("good luck have fun", "could guess")):
            answer, = club.exchange(self.notice, f"cut {words}")
            self.assert_says(answer, reason, "still needs a cut")
        report, = club.exchange(self.notice, f"cut {WORDS}")
        club.exchange(report, "ready")
        club.exchange(club.mail(ALICE)[-1], "ready")
        answer, = club.exchange(club.mail(BOB)[-1], "cut plum gravel lantern again")
        self.assert_says(answer, "An earlier cut in this game")
        self.assertEqual(self.salts(), [WORDS, ""])

    def test_words_sent_before_the_seal_do_not_count(self):
        club = self.start_bridge("--host-plays", "red")
        answer, = club.exchange(self.blue, f"cut {WORDS}")
        self.assert_says(answer, "No turn is waiting for a cut")
        club.exchange(self.red, MOVE)
        self.assertEqual((self.salts(), club.status()["sealed"]), ([], True))

    def test_orders_beside_a_wrapped_cut_are_kept_for_the_next_turn(self):
        club = self.seal()
        typed = textwrap.fill("Cut: \u201cMy aunt\u2019s Caf\u00e9 sells purple umbrellas, and"
                              " nobody in the whole village knows why\u201d", 72)
        receipt, report, kept = club.exchange(self.notice, f"{typed}\ngrenadiers move 24,50\nready")
        self.assertEqual(self.salts(), ["my aunts cafe sells purple umbrellas and nobody in the"
                                        " whole village knows why"])
        self.assert_says(receipt, "kept for your next turn")
        self.assert_says(kept, "before the last turn was rolled")
        self.assertEqual(club.status()["waiting_for"], ["blue"])
        club.exchange(report, "ready")
        self.assert_audit_passes()
        self.assertEqual(club.ledger()["turns"][2]["orders"], "blue: Grenadiers move 24,50\n")

    def test_set_up_and_double_blind_turns_are_cut_too(self):
        club = self.open_club(maps="no")
        club.new("demo", scenario("lane"), "--host-plays", "partisans", "--double-blind",
                 partisans=ALICE, convoy=BOB)
        for orders, words in (("Wolves deploy 38,28\nFoxes deploy 44,20", WORDS),
                              ("Wolves move 37,28", "moss kettle ribbon walnut")):
            club.orders("partisans", orders + "\nready")
            club.serve()
            notice = club.mail(BOB)[-1]
            self.assertNotRegex(text_of(notice), "Wolves|Foxes|38,28")
            club.exchange(notice, "cut " + words)
        self.assertEqual(self.salts(), [WORDS, "moss kettle ribbon walnut"])
        self.assert_audit_passes()

    def test_in_a_team_the_first_cut_counts(self):
        club = self.open_club(maps="no")
        club.new("demo", club.teams_scenario(), "--host-plays", "red2",
                 red1=ALICE, red2=CAROL, blue1=BOB, blue2=DAVE)
        club.orders("red1", "ready")
        self.assertFalse(club.status()["sealed"])
        club.orders("red2", "ready")
        club.serve()
        club.reply(club.mail(DAVE)[-1], f"cut {WORDS}")
        late, _ = club.exchange(club.mail(BOB)[-1], "cut moss kettle ribbon walnut")
        self.assert_says(late, f"cut already, with: {WORDS}.")
        self.assertEqual(self.salts(), [WORDS])
        self.assert_audit_passes()

    def test_the_opponents_turns_on_the_hosts_side_are_cut(self):
        club = self.seal()
        club.run("replace-player", "demo", "red", "bot")
        report = club.exchange(self.notice, f"cut {WORDS}")[-1]
        notice = club.exchange(report, "ready")[-1]
        self.assertIn("cut the dice for turn 3", notice["Subject"])

    def test_ending_or_resigning_rolls_nothing(self):
        for end in (lambda: self.club.run("end", "demo"),
                    lambda: self.club.orders("red", "resign\nconfirm resign")):
            club = self.seal()
            end()
            club.serve()
            turn = club.ledger()["turns"][1]
            self.assertEqual((turn["rolls"], turn["salt"]), ([], ""))
            self.assertEqual(club.report()["units"][0]["at"], [24, 5])
            self.assertNotIn("without", words_of(club.one_mail(BOB)))
            self.assertIn("PASSED", club.audit("demo", club.path("mail", "out")))

    def test_new_suggests_the_flag_and_refuses_one_that_cannot_work(self):
        club = self.open_club(maps="no", host_address=ALICE.upper())
        self.assertIn("--host-plays red", club.new("plain").stderr)
        self.assertEqual(club.new("cut", None, "--host-plays", "red").stderr, "")
        self.assertEqual(club.new("solo", red=ALICE, blue="bot").stderr, "")
        for seat, blue, cause in ("green", BOB, "red and blue"), ("red", "bot", "needs a person"):
            self.assertIn(cause, club.run("new", "bad", scenario("bridge"), f"red={ALICE}",
                                          f"blue={blue}", "--host-plays", seat, status=1).stderr)


class Time(CutTest):
    NOW = "2030-03-01T12:00:00Z"

    def pass_time(self, seconds):
        self.club.advance(seconds)
        self.club.serve()

    def test_a_deadline_seals_and_each_wait_has_a_whole_turns_time(self):
        club = self.start_bridge("--host-plays", "red", "--turn-time", "2d", now=self.NOW,
                                 reminder="12h", grace="1s")
        club.exchange(self.red, "1st move 24,12")
        self.pass_time(2 * DAY + 2)
        self.assert_says(club.one_mail(ALICE), "sealed with the orders that were in hand")
        notice = club.one_mail(BOB)
        self.assertEqual(moment(club.status()["deadline"]), club.now + 2 * DAY)
        self.pass_time(2 * DAY - HOUR)
        self.assert_says(club.one_mail(BOB), "still waiting for your cut")
        self.pass_time(HOUR + 2)
        for address in ALICE, BOB:
            self.assert_says(club.one_mail(address), "turn 1 was rolled without one")
        status = club.status()
        self.assertEqual((moment(status["deadline"]), status["seats"][1]["missed_deadlines"]),
                         (club.now + 2 * DAY, 0))
        late = club.file("late.eml", club.reply(notice, f"cut {WORDS}").as_bytes())
        club.serve()
        self.assertEqual(self.salts(), [""])
        self.assertIn("came after the notice's deadline",
                      " ".join(club.audit("demo", notice.path, late).split()))
        self.assertIn("Turn 1 was rolled without a cut", self.assert_audit_passes())

    def test_the_wait_begins_when_the_notice_has_gone(self):
        club = self.start_bridge("--host-plays", "red", "--turn-time", "2d", now=self.NOW)
        club.orders("red", MOVE)
        self.pass_time(3 * DAY)
        self.assertEqual((self.salts(), moment(club.status()["deadline"])),
                         ([], club.now + 2 * DAY))

    def test_a_restore_asks_again_for_the_same_seal(self):
        club = self.seal()
        backup = club.folder + "/backup"
        club.run("backup", backup)
        club.exchange(self.notice, f"cut {WORDS}")
        stamp = club.ledger()["turns"][1]["stamp"]
        shutil.rmtree(club.home)
        club.run("restore", backup)
        club.run("resume", "demo")
        club.serve()
        *_, report, again = club.mail(BOB)
        self.assert_says(report, "Turn 1 is sealed")
        club.exchange(again, f"cut {WORDS}")
        self.assertEqual(club.ledger()["turns"][1]["stamp"], stamp)
        self.assert_audit_passes()

    def test_a_cut_made_in_a_pause_is_used_at_the_resumption(self):
        club = self.seal()
        club.run("pause", "demo")
        self.assert_says(club.exchange(self.notice, f"cut {WORDS}")[-1], "You cut the dice")
        self.assertEqual(self.salts(), [])
        club.run("resume", "demo")
        self.assertEqual(self.salts(), [WORDS])
