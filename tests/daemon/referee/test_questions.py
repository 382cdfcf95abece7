"""A receipt's numbered questions, and the answers to them."""
from club import ALICE, SEED, ClubTest, scenario

TWO_SLIPS = "1st mave 24,9\nShermnas move 38,12\nready"


class Questions(ClubTest):
    def ask(self, text=TWO_SLIPS):
        [receipt] = self.start_bridge().exchange(self.red, text)
        return receipt

    def played(self):
        self.club.run("end", "demo")
        turns = self.club.ledger()["turns"]
        return [line.removeprefix("red: ") for line in turns[1]["orders"].splitlines()]

    def test_each_answer_takes_what_it_names(self):
        first, second = "1st move 24,9", "Shermans move 38,12"
        for answer, orders in [("Yes please\nready", [first, second]),
                               ("ok, ready", [first, second]),
                               ("yes 2\nready", [second]),
                               ("1. no\n2. yes\nready", [second]),
                               ("yes\nno 2\nready", [first]),
                               ("No thanks.\nready", []),
                               ("yes\n1st move 24,8\nready", [second, "1st move 24,8"])]:
            with self.subTest(answer):
                receipt = self.ask()
                self.assert_says(receipt, "Question 1. Line 1:", "Question 2. Line 2:")
                [report] = self.club.exchange(receipt, answer)
                self.assert_says(report, "What happened in turn 1")
                self.assertEqual(self.played(), orders)

    def test_a_bare_ready_is_asked_about_once_and_then_says_what_it_left_out(self):
        receipt = self.ask("1st mave 24,9\nready")
        [again] = self.club.exchange(receipt, "ready")
        self.assert_says(again, "Question 1. Still open", "Did you mean: 1st move 24,9")
        self.assertEqual(self.club.status()["turn"], 0)
        [report] = self.club.exchange(again, "ready")
        self.assert_says(report, 'Left out: "1st mave 24,9"')
        self.assertEqual(self.played(), [])

    def test_a_line_written_again_closes_its_question_and_the_other_keeps_its_number(self):
        receipt = self.ask()
        [receipt] = self.club.exchange(receipt, "1st move 24,8")
        self.assert_says(receipt, "Question 2. Still open")
        [receipt] = self.club.exchange(receipt, "yes 1\nready")
        self.assert_says(receipt, "There is no open question 1.")
        self.club.exchange(receipt, "yes 2\nready")
        self.assertEqual(self.played(), ["1st move 24,8", "Shermans move 38,12"])

    def test_an_answer_survives_a_mail_that_arrives_out_of_order(self):
        receipt = self.ask("1st mave 24,9")
        self.club.exchange(receipt, "yes")
        self.club.exchange(receipt, "2nd dig in", Date="Mon, 01 Jan 2024 10:00:00 +0000")
        self.club.exchange(receipt, "ready")
        self.assertIn("1st move 24,9", self.played())

    def test_with_nothing_asked_ok_is_chat(self):
        self.assert_says(self.ask("OK\nready"), "What happened in turn 1", "Ignored as chat")

    def test_the_hosts_command_takes_answers(self):
        club = self.start_bridge()
        club.orders("red", TWO_SLIPS, status=1)
        club.orders("red", "yes 1\nready")
        self.assertEqual(self.played(), ["1st move 24,9"])

    def test_the_terminal_game_takes_answers(self):
        shown = self.open_club().run("play", scenario("bridge"), "--side", "red", "--seed", SEED,
                                     text="1st mave 24,9\n2nd dig in\nready\nyes\nready\n").stdout
        self.assertIn("A question is still open", shown)
        self.assertRegex(shown, r"1st moved .* to 24,9")

    def test_a_line_in_the_players_words_is_given_its_exact_reading(self):
        self.assert_says(self.ask("2nd entrench"), '"2nd entrench" was read as: 2nd dig in')
        self.assertEqual(self.club.mail(ALICE), [])
