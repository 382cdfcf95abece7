"""A club's daily life, by mail alone."""
import json

from club import ALICE, BOB, CAROL, DAY, MINUTE, ClubTest, scenario


class Members(ClubTest):
    def setUp(self):
        self.open_club(now="2030-01-07T10:00:00Z", maps="no", members=f"{ALICE}, {BOB}")

    def ask(self, text, subject="Hello", sender=ALICE):
        self.club.write(sender, subject, text)
        self.club.serve()
        return self.club.mail(sender)

    def games(self):
        return json.loads(self.club.run("status", "--json").stdout)["games"]

    def challenge(self):
        return self.ask(f"Challenge <{BOB}> Bridge.")[0], self.club.one_mail(BOB)

    def test_help_scenarios_and_games(self):
        self.assert_says(self.ask("Help!")[0], "challenge ADDRESS SCENARIO")
        self.assertEqual(self.ask("help"), [])
        self.assert_says(self.ask("", "scenarios")[0], "bridge: The Bridge", "last-day:")
        self.assert_says(self.ask("games")[0], "no games yet")
        self.assert_says(self.ask("How does this work?")[0], "challenge bot SCENARIO")
        self.club.new()
        self.club.advance(10 * MINUTE)
        self.assert_says(self.ask("Hi,\n\ngames\n\nBob", sender=BOB)[-1], "demo", "as blue",
                         "waiting for red")
        self.assertEqual(self.ask("help", sender=CAROL), [])

    def test_a_game_starts_once_both_have_confirmed(self):
        club = self.club
        mine, theirs = self.challenge()
        self.assert_says(theirs, f"{ALICE} challenges you to The Bridge", "you as blue")
        self.assert_says(club.exchange(theirs, "Hello\nYes, gladly")[0], f"when {ALICE} has")
        club.exchange(theirs, "yes")
        club.exchange(mine, "yes", From=BOB)
        self.assert_says(club.exchange(mine, "No idea what this is")[0], "could not tell")
        self.assertEqual(self.games(), [])
        invitation, = club.exchange(mine, "yes")
        club.exchange(mine, "yes")
        club.exchange(invitation, "ready")
        game, = self.games()
        self.assertEqual((game["turn"], [seat["address"] for seat in game["seats"]]),
                         (1, [ALICE, BOB]))

    def test_a_challenge_can_be_declined_and_lapses(self):
        club = self.club
        mine, theirs = self.challenge()
        self.assert_says(*club.exchange(theirs, "No thanks"), "You have said no")
        self.assert_says(club.one_mail(ALICE), f"{BOB} has said no")
        self.assert_says(club.exchange(mine, "yes")[0], "no longer open")
        club.advance(DAY)
        mine, theirs = self.challenge()
        club.exchange(mine, "yes")
        club.advance(15 * DAY)
        self.assert_says(club.exchange(theirs, "yes")[0], "no longer open")
        self.assertEqual(self.games(), [])

    def test_a_return_game_can_be_asked_for_in_reply_to_the_final_report(self):
        self.club.new()
        self.club.run("end", "demo")
        self.club.serve()
        self.club.exchange(self.club.mail(BOB)[-1], f"Again?\nchallenge {ALICE} bridge")
        self.assert_says(self.club.mail(ALICE)[-1], f"{BOB} challenges you")

    def test_bad_challenges_are_explained_and_reach_no_one_else(self):
        for text, cause in ((f"challenge {CAROL} bridge", "not another member"),
                            (f"challenge {ALICE} bridge", "not another member"),
                            (f"challenge {BOB} {scenario('bridge')}", "no scenario called"),
                            ("challenge", "send one line")):
            self.club.advance(10 * MINUTE)
            self.assert_says(self.ask(text)[0], cause)
        self.assertEqual((self.club.unread, self.games()), ({}, []))

    def test_one_member_takes_a_whole_side_against_the_built_in_opponent(self):
        self.club.exchange(self.ask("challenge bot last-day")[0], "yes")
        game, = self.games()
        self.assertEqual([seat["address"] for seat in game["seats"]], [ALICE, ALICE, "bot", "bot"])
        self.assertEqual(game["waiting_for"], ["red1"])
