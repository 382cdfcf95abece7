"""Starting a campaign, and buying replacements between its battles."""
import os
import unittest

from campaign_club import FEUD, FIELD, FeudTest, concede, write_feud
from club import ALICE, BOB, CAROL, DAY, HOUR, text_of
from forum_club import TOPIC, ForumTest, words
from mock_discourse import Discourse


class ByMail(FeudTest):
    def standings(self):
        return " ".join(self.club.run("standings", "feud").stdout.split())

    def test_purchases_get_receipts_and_are_in_the_next_battle(self):
        club = self.start_feud()
        red, blue = self.win(1, "red")
        self.assert_says(red, "red won Opening. The next battle is Pursuit. You earned 100 points",
                         "Reply by Sat 4 Jan 2031, 12:00 UTC", "For sale: 2 at-gun at 45",
                         "I will buy these for you: Guns: 2 at-gun",
                         "promoted, and is now veteran")

        receipt, = club.exchange(red, "Hello!\nbuy one AT gun\n9 rifles for Levy\nready")
        self.assertIn("1 mistake", receipt["Subject"])
        self.assert_says(receipt, "does not make you ready", "Levy does not lack so many",
                         "Bought: 1 at-gun, for 45", "You have 55 points", '"Hello!"')
        self.assertIn("red1 3 100 3", self.standings())
        receipt, = club.exchange(receipt, "Levy: 2 rifles\nready")
        self.assert_says(receipt, "You are ready, with 15 points kept")
        self.assertIn("buying replacements for battle 2", self.standings())

        club.exchange(blue, "save, done")
        self.assertIn("battle 2, Pursuit", self.standings())
        self.assert_says(club.exchange(red, "buy 1 rifles")[-1], "Nothing can be bought now")
        red, blue = self.win(2, "red")
        lists = self.lists(2)
        self.assertRegex(lists["red1"], r"(?s)experience = 3\n.*Foot\]\nstands = 3 rifles\n"
                         r"skill = veteran.*Guns\]\nstands = 1 at-gun.*Levy\]\nstands = 2 rifles")
        self.assertEqual(lists["blue1"].count("[unit"), 1)
        self.assert_says(red, "You have 115 points")
        self.assert_says(blue, "You have 100 points")

    def test_the_deadline_buys_for_the_silent_and_keeps_what_others_chose(self):
        club = self.start_feud()
        red, blue = self.win(1, "blue")
        club.exchange(red, "levy 1")
        club.advance(2 * DAY)
        club.serve()
        self.assert_says(club.one_mail(BOB), "Stand is waiting for your replacements")
        club.advance(DAY - HOUR)
        club.serve()
        self.assertIn("buying replacements", self.standings())
        club.advance(2 * HOUR)
        club.serve()
        self.assert_says(club.mail(BOB)[0], "The time for replacements is up", "Bought: 2 at-gun")
        self.win(2, "red")
        lists = self.lists(2)
        self.assertIn("[unit Levy]\nstands = 1 rifles", lists["red1"])
        self.assertNotIn("Guns", lists["red1"])
        self.assertIn("[unit Guns]\nstands = 2 at-gun", lists["blue1"])
        self.assertEqual(club.ledger("feud-2")["seats"], ["blue1", "red1"])
        self.assertIn("2. Stand 1 red", self.standings())

    def test_time_in_which_the_referee_was_down_is_given_back(self):
        club = self.start_feud()
        concede(club, "feud-1", "red1")
        club.advance(9 * DAY)
        club.serve()
        self.assert_says(club.mail(ALICE)[-1], "Reply by Sun 12 Jan 2031, 00:00 UTC")
        self.assertIn("buying replacements", self.standings())

    def test_a_purchase_that_answers_the_final_report_is_taken(self):
        club = self.start_feud()
        club.serve()
        invitation = club.mail(ALICE)[-1]
        concede(club, "feud-1", "red1")
        club.serve()
        report = next(mail for mail in club.mail(ALICE) if "final report" in mail["Subject"])
        self.assertIn("feud-1", club.exchange(invitation, "ready")[0]["Subject"])
        self.assert_says(club.exchange(report, "1 at-gun")[0], "Bought: 1 at-gun")

    def test_a_purchase_from_anyone_else_or_with_no_code_buys_nothing(self):
        club = self.start_feud()
        red, _ = self.win(1, "red")
        club.reply(red, "2 at-gun", From=CAROL)
        club.write(ALICE, "replacements", "2 at-gun")
        club.serve()
        stranger, bare = club.mail(ALICE)
        self.assert_says(stranger, "I did not act on it")
        self.assert_says(bare, "You have 100 points to spend")
        self.assert_says(club.exchange(bare, "1 at-gun")[0], "You have 55 points to spend")

    def test_whoever_is_given_a_seat_keeps_its_place(self):
        club = self.start_feud()
        club.run("replace-player", "feud-1", "blue1", CAROL)
        club.run("end", "feud-1")
        club.serve()
        self.assert_says(club.mail(CAROL)[-1], "Nobody won Opening", "earned 60 points", "carol")
        self.assertNotIn("replacements", " ".join(mail["Subject"] for mail in club.mail(BOB)))

    def test_a_winner_named_by_the_host_takes_the_branch(self):
        club = self.start_feud()
        club.run("rule", "feud-1", "--winner", "north", "--reason", "Blue went home")
        club.serve()
        self.assert_says(club.mail(BOB)[-1], "red won Opening. The next battle is Pursuit")

    def test_a_player_who_moves_between_battles_buys_from_the_new_address(self):
        club = self.start_feud(blue="bot")
        red, _ = self.win(1, "blue")
        old, = club.exchange(red, f"change my address to {CAROL}")
        club.exchange(old, "yes")
        club.exchange(club.one_mail(CAROL), "yes")
        club.reply(red, "1 at-gun\nready", From=CAROL)
        club.serve()
        self.assert_says(club.mail(CAROL)[0], "Bought: 1 at-gun")
        self.assertIn(CAROL, club.run("status", "feud-2").stdout)

    def test_only_a_player_who_could_never_buy_is_not_waited_for(self):
        club = self.start_feud(blue="bot")
        red, _ = self.win(1, "blue")
        self.assert_says(club.exchange(red, "1 at-gun")[0], "You have 5 points to spend. Reply by")

        write_feud(club, FEUD.replace("defeat = 50", "defeat = 5"))
        club.run("campaign", "lean", os.path.join(club.folder, "feud.ini"), f"red={BOB}")
        concede(club, "lean-1", "red1")
        club.serve()
        self.assert_says(next(mail for mail in club.mail(BOB) if "table" in mail["Subject"]),
                         "nothing that you can buy")
        self.assertEqual(club.status("lean-2")["state"], "running")

    def test_a_responder_is_not_answered_for_ever(self):
        club = self.start_feud()
        red, _ = self.win(1, "red")
        for number in range(14):
            club.reply(red, f"Ticket {number}: give our office a call.")
        club.serve()
        answers = club.mail(ALICE)
        self.assertEqual(len(answers), 11)
        self.assert_says(answers[-1], "may be an automatic responder's")
        self.assert_says(club.exchange(red, "1 at-gun")[0], "Bought: 1 at-gun")

    def test_one_that_is_called_off_starts_nothing_more(self):
        club = self.start_feud()
        self.win(1, "red")
        self.assertIn("called off", club.run("campaign", "feud", "--call-off").stdout)
        club.advance(9 * DAY)
        club.serve()
        self.assert_says(club.one_mail(BOB), "The host has called the campaign off")
        club.run("status", "feud-2", status=1)
        club.run("campaign", "feud", "--call-off", status=1)

    def test_a_backup_made_between_battles_goes_on(self):
        club = self.start_feud(blue="bot")
        red, _ = self.win(1, "blue")
        club.exchange(red, "1 at-gun")
        backup = os.path.join(club.folder, "backup")
        club.run("backup", backup)
        club.exchange(red, "guns: none")
        club.run("restore", backup)
        self.assert_says(club.exchange(red, "ready")[0], "Bought: 1 at-gun")
        self.assertIn("battle 2, Stand", self.standings())


class OnAForum(ForumTest):
    MAKE = Discourse

    def test_a_member_buys_by_message_and_the_forum_gets_the_table(self):
        forum, club = self.open_forum(), self.club
        club.run("campaign", "feud", write_feud(club), "red=club:alice", "blue=bot",
                 "--forum", TOPIC)
        concede(club, "feud-1", "red1")
        club.serve()
        room, = (thread for thread in forum.conversations
                 if "points to spend" in words(thread.texts()))
        self.assertNotRegex(self.news(room), r"\bmails?\b")
        forum.write(room, "alice", "“Levy”: 2 × rifles, please\nready")
        club.serve()
        self.assertIn("Bought: 2 rifles", self.news(room))
        self.assertEqual(club.status("feud-2")["state"], "running")
        self.assertIn("blue won Opening", words(sum((it.texts() for it in forum.topics), [])))


class Starting(FeudTest):
    def refusal(self, *words, status=1):
        return self.club.run(*words, status=status).stderr

    def test_the_opponent_evens_the_sides(self):
        club = self.open_club(maps="no")
        club.run("campaign", "feud", write_feud(club), f"red={ALICE}", f"RED1={BOB}")
        seats = club.status("feud-1")["seats"]
        self.assertEqual([(seat["name"], seat["address"]) for seat in seats],
                         [("red1", BOB), ("red2", ALICE), ("blue1", "bot"), ("blue2", "bot")])
        club.serve()
        self.assert_says(club.mail(ALICE)[0], "You have the place red2", "on a roll of 4+",
                         "veteran at 3")

    def test_a_host_who_plays_is_cut_in_every_battle(self):
        club = self.start_feud("--host-plays", "Blue1")
        club.run("end", "feud-1")
        club.serve()
        self.muster([club.mail(player)[-1] for player in (ALICE, BOB)])
        self.assertEqual([club.ledger(f"feud-{battle}")["host_plays"] for battle in (1, 2)],
                         ["blue1", "blue1"])

    def test_wrong_arguments_start_nothing(self):
        club = self.open_club()
        feud = write_feud(club)
        for arguments, status, cause in (
                ((feud, "redd1=bot"), 2, 'no place or side "redd1"; did you mean "red1"?'),
                ((feud, "red1=bot", "red1=bot"), 2, "the place red1 is given twice"),
                ((feud, "red=bot", "red=bot", "red=bot"), 2, "red has no place left"),
                ((feud, "red=nobody"), 1, "nobody"),
                (("orlan", "red=bot"), 1, 'did you mean "orlen"?'),
                (("bridge", "red=bot"), 1, "no such file or shipped campaign"),
                ((club.file("f.ini", FIELD), "red=bot"), 1, "needs a [campaign] section")):
            self.assertIn(cause, self.refusal("campaign", "feud", *arguments, status=status))
        self.assertIn("no league or campaign", self.refusal("standings", "feud"))

    def test_a_players_own_list_has_the_limit_and_no_experience(self):
        club = self.open_club(maps="no")

        def start(army, status):
            return self.refusal("campaign", "feud", write_feud(club), f"red={ALICE}", "--army",
                                f"Red1={club.file('own.ini', army)}", status=status)

        own = "[unit Cossacks]\nstands = 2 scouts\n"
        self.assertIn("experience is earned", start("[army]\nexperience = 9\n" + own, 1))
        self.assertIn("come to 225 points, and the limit is 200", start(own.replace("2", "9"), 1))
        self.assertIn("own.ini:1: a list goes from battle", start(own + "hidden = yes", 1))
        self.assertIn("a unit whose role is troops", start(own + "role = hq", 1))
        start(own, 0)
        club.serve()
        welcome = club.mail(ALICE)[0]
        self.assert_says(welcome, "Cossacks: 2 scouts", "Guns: no stands")
        self.assertNotIn("Foot", text_of(welcome))
        club.run("end", "feud-1")
        self.assertNotIn(club.folder, club.run("ledger", "feud-1").stdout)

    def test_check_lists_each_fault_at_its_line(self):
        club = self.open_club()

        def check(changes, status=1):
            text = FEUD
            for old, new in changes.items():
                text = text.replace(old, new, 1)
            lines = text.splitlines()
            found = self.refusal("check", write_feud(club, text), status=status).splitlines()
            return [(lines[int(line) - 1], cause) for _, line, cause in
                    (fault.partition("feud.ini")[2].split(":", 2) for fault in found)]

        for changes, wanted in (
                ({"returns = 4+": "returns = 7+", "defeat": "defaet", "= Pursuit": "= Pursiut",
                  "scenario = field.ini\nworth": "scenario = feild.ini\nnext = Opening\nworth",
                  "[unit Foot]": "[unit Foot]\nplaces = green"},
                 [("returns = 7+", "from 1+ to 6+"), ("defaet = 50", 'did you mean "defeat"'),
                  ("if-red-wins = Pursiut", 'did you mean "Pursuit"'),
                  ("scenario = feild.ini", "no such file"),
                  ("next = Opening", "comes later in the file"),
                  ("places = green", 'no place or side "green"')]),
                ({"3 rifles": "3 rifels", "2 at-gun": "2 at-gun\nskil = veteran",
                  "draw = 60": "draw = x"},
                 [("draw = x", "whole number"), ("stands = 3 rifels", 'did you mean "rifles"'),
                  ("skil = veteran", 'did you mean "skill"')]),
                ({"if-red-wins = Pursuit\n": ""}, [("[battle Pursuit]", "no battle leads to")]),
                ({"blue1, blue2": "blue1, red2"}, [("places = blue1, red2", "already a place")])):
            found = check(changes)
            self.assertEqual([line for line, _ in found], [line for line, _ in wanted], found)
            for (_, cause), (_, part) in zip(found, wanted):
                self.assertIn(part, cause)

        feud = write_feud(club)
        club.file("field.ini", FIELD.replace("18,12", "18,99"))
        self.assertRegex(self.refusal("check", feud), r"^[^\n]*field.ini:16: [^\n]*\n$")

    def test_the_manuals_example_is_sound(self):
        with open("docs/campaigns.md") as page:
            example = page.read().split("```")[1].removeprefix("ini")
        self.assertIn("The Feud: OK", self.open_club().run(
            "check", self.club.file("feud.ini", example)).stdout)

    def test_a_file_reads_alike_however_it_was_saved(self):
        club = self.open_club()
        clean = club.run("check", write_feud(club)).stdout
        self.assertIn("Opening, worth 1, then Stand; if red wins, Pursuit", clean)
        for encoding in ("utf-8-sig", "utf-16"):
            typed = FEUD.replace("= Pursuit", "= “pursuit”").replace("\n", " \r\n")
            saved = write_feud(club, typed.encode(encoding))
            self.assertEqual(club.run("check", saved).stdout, clean)


if __name__ == "__main__":
    unittest.main()
