"""A clean turn costs one mail each way, and the audit loses nothing by it."""
import shutil

from club import ALICE, BOB, HOUR, ClubTest, text_of, words_of


class OneMail(ClubTest):
    def start_solo(self):
        club = self.open_club(maps="no")
        club.new(red=ALICE, blue="bot")
        club.serve()
        return club.one_mail(ALICE)

    def test_the_report_is_the_receipt(self):
        club = self.start_bridge()
        sent = club.reply(self.red, "2nd entrench\nready\nCheers, Alice")
        club.serve()
        report = club.one_mail(ALICE)
        self.assertEqual(report["In-Reply-To"], sent["Message-ID"])
        self.assert_says(report, "The orders that turn 1 was played with",
                         'You ordered "2nd dig in"',
                         "was read as: 2nd dig in", "Cheers, Alice")
        self.assertNotIn("2nd will", words_of(report))
        self.assertNotIn("was played with", words_of(club.one_mail(BOB)))

    def test_one_mail_tells_a_turn_and_the_opponents_answer_and_proves_both(self):
        invitation = self.start_solo()
        [receipt] = self.club.exchange(invitation, "1st move 24,9")
        [report] = self.club.exchange(receipt, "1st move Bridge\nready")
        self.assert_says(report, "What happened in turn 1", "What happened in turn 2", "[proof 2]")
        self.assertNotRegex(text_of(report), r"(?m)^    1st ", "it is still on its way")
        [copy] = self.club.exchange(report, "resend")
        self.assert_says(copy, "What happened in turn 1", "was played with")
        [second] = self.club.exchange(report, "ready")
        self.club.run("end", "demo")
        audit = " ".join(self.club.audit("demo", receipt.path, report.path, copy.path,
                                         second.path).split())
        self.assertIn("orders of the last receipt in 2 turns", audit)
        self.assertIn("word for word", audit)
        self.assertNotIn("with no receipt", audit)
        self.assertIn("orders were changed",
                      " ".join(self.club.audit("demo", receipt.path, status=1).split()))

    def test_the_map_and_the_luck_cover_both_turns_and_the_map_leads(self):
        club = self.open_club(maps="yes")
        club.new(red=ALICE, blue="bot")
        club.serve()
        [report] = club.exchange(club.one_mail(ALICE), "2nd dig in\n1st move 24,9\nready")
        self.assertRegex(words_of(report), r"Luck in turns 1 to 2: - red made \d of [1-9]")
        self.assertRegex(words_of(report), "Your move.*The table.*Your orders for.*What happened")
        club.run("end", "demo")
        self.assertIn("word for word", " ".join(club.audit("demo", report.path).split()))

    def test_only_the_first_reports_explain_themselves(self):
        invitation = self.start_solo()
        [first] = self.club.exchange(invitation, "ready")
        [later] = self.club.exchange(first, "ready")
        for lesson in ("A unit with no orders", "To look from elsewhere", "Every roll follows"):
            self.assertIn(lesson, words_of(first))
            self.assertNotIn(lesson, words_of(later))
        self.assert_says(later, "Your move", "Keep this mail to yourself", "Key 3:")

    def test_a_tell_to_an_opponent_suggests_say(self):
        club = self.start_bridge()
        [receipt] = club.exchange(self.red, "Tell Blue: You'll never get in")
        self.assert_says(receipt, "Did you mean: say You'll never get in")
        self.assertEqual(club.mail(BOB), [])
        club.exchange(receipt, "yes")
        self.assert_says(club.one_mail(BOB), "You'll never get in")
        [receipt] = club.exchange(self.red, "delegate blue please")
        self.assertNotIn("Did you mean: say", words_of(receipt))

    def test_a_ledger_with_other_orders_than_the_report_fails(self):
        invitation = self.start_solo()
        club, before = self.club, self.club.folder + "/before"
        shutil.copytree(club.home, before)
        [report] = club.exchange(invitation, "1st move 24,9\nready")
        kept = shutil.copy(report.path, club.folder)
        shutil.rmtree(club.home)
        shutil.move(before, club.home)
        club.orders("red", "1st move 24,8\nready")
        club.run("end", "demo")
        self.assertIn("FAILED", club.audit("demo", kept, status=1))

    def test_a_second_thought_in_the_same_fetch_leaves_no_mail_unanswered(self):
        club = self.start_bridge()
        sent = [club.reply(self.red, text) for text in ("2nd dig in\nready", "cancel")]
        club.serve()
        self.assertEqual([mail["In-Reply-To"] for mail in club.mail(ALICE)],
                         [mail["Message-ID"] for mail in sent])
        self.assertEqual(club.status()["turn"], 0)

    def test_chat_goes_at_once_within_a_limit_and_otherwise_with_the_report(self):
        club = self.start_bridge(now="2030-03-29T12:00:00Z")
        for number in range(7):
            [receipt] = club.exchange(self.blue, f"say Taunt {number}")
        self.assert_says(receipt, "in the next report")
        self.assertEqual(len(club.mail(ALICE)), 6)
        club.advance(HOUR)
        club.exchange(self.blue, "say Still there?")
        self.assert_says(club.one_mail(ALICE), 'blue says: "Still there?"')
        club.exchange(self.red, "say Coming.\nready")
        report = club.one_mail(BOB)
        self.assert_says(report, "Coming.", "Taunt 6", "What happened")
        self.assertNotRegex(words_of(report), "Taunt [0-5]|Still there")
