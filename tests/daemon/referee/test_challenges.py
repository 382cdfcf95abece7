"""Members start the games that they want, with the club's scenarios and their own lists."""
import json
import os
import pathlib
import shutil

from club import ALICE, BOB, CAROL, HOST, MINUTE, ClubTest, scenario, text_of

ARMY = ("; Für den Club\n[unit Falcons]\nstands = 3 rifles\nskill = veteran\n\n"
        "[unit Owls]\nstands = 1 tank\n")
HILL = pathlib.Path(scenario("bridge")).read_text().replace("The Bridge at Orsenne",
                                                            "Dawn on the Heights")


class Challenges(ClubTest):
    def setUp(self):
        self.open_club(now="2030-01-07T10:00:00Z", maps="no", attachments="no",
                       host_address=HOST, members=f"{ALICE}, {BOB}, {CAROL}")
        self.put("Hill 112.ini", HILL.encode("utf-16"))

    def put(self, name, content):
        with open(self.club.path("scenarios", name), "wb") as out:
            out.write(content)

    def send(self, mail, files):
        for name, content in files.items():
            kind = ("text", "plain") if name.endswith(".txt") else ("application", "octet-stream")
            mail.add_attachment(content if isinstance(content, bytes) else content.encode(),
                                *kind, filename=name)
        self.club.deliver(mail)
        self.club.serve()
        return self.club.mail(mail["From"])

    def ask(self, text, files=None, subject="Hello", sender=ALICE):
        self.club.advance(10 * MINUTE)
        return self.send(self.club.letter(sender, subject, text), files or {})

    def answer(self, mail, text, files=None):
        return self.send(self.club.answer(mail, text), files or {})

    def games(self):
        return json.loads(self.club.run("status", "--json").stdout)["games"]

    def test_the_hosts_commands_know_the_clubs_scenarios(self):
        club = self.club
        self.put("house.ini", b"[rulebook]\nname = house\n")
        self.assertIn("Dawn on the Heights: OK", club.run("check", "hill-112").stdout)
        club.new("demo", "Hill 112")
        self.assertEqual(club.status()["title"], "Dawn on the Heights")
        self.assertIn("ok    scenario hill-112", club.run("doctor").stdout)
        backup = os.path.join(club.folder, "backup")
        club.run("backup", backup)
        shutil.rmtree(club.home)
        club.run("restore", backup)
        self.assertEqual(sorted(os.listdir(club.path("scenarios"))), ["Hill 112.ini", "house.ini"])
        self.assertIn("Dawn on the Heights: OK", club.run("check", "hill-112").stdout)

    def test_only_sound_files_in_the_folder_are_offered(self):
        club = self.club
        outside = club.file("outside.ini", HILL)
        club.file("house.ini", pathlib.Path("rules/books/rounds.ini").read_text())
        os.symlink(outside, club.path("scenarios", "linked.ini"))
        self.put("far.ini", HILL.replace("= rounds", "= ../../house.ini").encode())
        self.put("torn.ini", HILL.replace("5 rifles", "5 secrets").encode())
        self.put("farm.ini", HILL.encode())
        found = club.run("doctor", status=1).stdout
        for cause in ("is a link", "must be beside it", "secrets", "name of a shipped"):
            self.assertIn(cause, found)
        own = text_of(self.ask("help")[0]).lower().split("own scenarios")[1]
        self.assertEqual([name for name in ("hill-112", "linked", "far", "torn") if name in own],
                         ["hill-112"])
        for name in ("../../outside", "../../outside.ini", outside, "outside", "../fieldpost.conf"):
            self.assert_says(self.ask(f"challenge bot {name}")[0], "no scenario called")
        for name in ("linked", "far", "torn"):
            refusal, = self.ask(f"challenge bot {name}")
            self.assert_says(refusal, "has a mistake")
            self.assertNotIn(club.folder, text_of(refusal))
            self.assert_says(club.one_mail(HOST), f"{name}.ini")

    def test_a_challenge_is_read_in_a_members_own_words(self):
        hill, bridge = "Dawn on the Heights", "The Bridge at Orsenne"
        for text, title, side, blind in (
                (f"challenge {BOB} hill-112 as blue double-blind", hill, "blue", True),
                (f"challenge {BOB} bridge blue", bridge, "blue", False),
                ("Hi,\n\nI’d like to challenge Bob to Hill 112. I’ll take blue, and can we\n"
                 "make it double blind?\n\nRed Alice", hill, "blue", True),
                (f"Could you please set up a game of Dawn on the Heights for me against\n{BOB}"
                 f" <mailto:{BOB}>? Bob can have red.", hill, "blue", False),
                ("Please challenge bob to the bridge, not double-blind; he plays blue",
                 bridge, "red", False),
                ("challenge bob\nscenario: bridge\nside: blue\nfog of war", bridge, "blue", True),
                ("I want to play the Germans in charge against Bob", "The Charge", "german", False),
                ("challenge bob to the last day six, I don't want red",
                 "The Last Day, Three a Side", "blue", False)):
            with self.subTest(text):
                mine, = self.ask(text)
                self.assert_says(mine, f"challenged {BOB} to {title}, with you as {side}.")
                for mail in mine, self.club.one_mail(BOB):
                    self.assertEqual("double-blind" in text_of(mail), blind)
        self.assert_says(self.ask("bob, bridge, as blue", subject="Challenge")[0], "you as blue")
        for text, cause in (("challenge bob bridge as green", '"as red" or "as blue"'),
                            ("I'd like to challenge Bob", "with a scenario. There are hill-112"),
                            ("Good game with Bob at the bridge", "Send me any of these lines")):
            self.assert_says(self.ask(text)[0], cause)
        self.assertEqual(self.club.mail(CAROL), [])

    def test_the_game_has_the_side_the_sight_and_the_lists_that_were_asked_for(self):
        club = self.club
        mine, = self.ask("challenge bob hill 112 as blue, double-blind", {"army.ini": ARMY})
        theirs = club.one_mail(BOB)
        self.assert_says(mine, "blue has army.ini: Falcons and Owls")
        waiting, = self.answer(theirs, "Challenge accepted!\n[unit Hares]\nstands = 2 rifles\nBob")
        self.assert_says(waiting, "red has your list: Hares")
        invitation, = self.answer(mine, "yes")
        for mail in theirs, waiting, club.one_mail(BOB):
            self.assertNotIn("Falcons", mail.as_string())
        self.assertIn("Falcons", text_of(invitation))
        self.assertNotIn("Hares", text_of(invitation))
        game, = self.games()
        self.assertEqual((game["name"], [seat["address"] for seat in game["seats"]]),
                         ("hill-112-1", [BOB, ALICE]))
        club.run("end", game["name"])
        ledger = club.ledger(game["name"])
        self.assertIn("sight = double-blind", ledger["scenario"])
        self.assertEqual([army["seat"] for army in ledger["armies"]], ["blue", "red"])
        club.audit(game["name"])

    def test_a_list_reads_however_it_was_saved(self):
        windows = ARMY.replace("\n", "\r\n")
        for name, content in (("army.txt", windows.encode("utf-8-sig")),
                              ("Army.INI", windows.encode("utf-16")),
                              ("army.ini.txt", ARMY.encode("utf-16-be")),
                              ("army", ARMY.replace("\n", "\r").encode("cp1252")),
                              ("my army.cfg", ARMY.replace(" = ", "\u00a0=\t").encode())):
            self.assert_says(self.ask("challenge bot bridge", {name: content})[0],
                             f"red has {name}: Falcons and Owls")

    def test_a_faulty_list_is_told_by_line_and_holds_the_challenge(self):
        club = self.club
        bad = ARMY.replace("veteran", "vetran").replace("1 tank", "1 zeppelin\nat = 3,3")
        held, = self.ask(f"challenge {BOB} bridge", {"army.ini": bad})
        self.assert_says(held, "on hold", 'Line 4 of army.ini, "skill = vetran": "skill"',
                         'Line 7 of army.ini, "stands = 1 zeppelin"', "Line 8 of army.ini")
        for text, files, cause in (
                ("", {"a.ini": ARMY.replace("1 tank", "12 tank")}, "and the limit is"),
                ("", {"a.ini": ARMY, "b.ini": ARMY}, "has 1 seat"),
                ("", {"a.ini": ARMY + ";" * 70000}, "limit of 64 KiB"),
                ("yes", {"army.docx": b"PK\3\4" + bytes(99)}, 'read the attachment "army.docx"'),
                ("Yes, list attached", {}, "but none came")):
            self.assert_says(self.answer(held, text, files)[0], cause)
        self.assertEqual(club.mail(BOB), [])
        self.assert_says(self.answer(held, "", {"army.ini": ARMY})[0], "passed your challenge on")
        theirs = club.one_mail(BOB)
        self.assert_says(self.answer(theirs, "yes", {"b.ini": bad})[0], "will not start", "Line 4")
        self.assertEqual((self.games(), club.mail(ALICE)), ([], []))
        self.answer(theirs, "yes")
        self.assertEqual(len(self.games()), 1)

    def test_each_seat_of_a_side_takes_a_list_within_the_scenarios_points(self):
        dear = "".join(f"[unit Troop {name}]\nstands = 10 tank\n" for name in "ABCDE")
        self.assert_says(self.ask("challenge bot last-day", {"a.ini": dear})[0], "limit is 700")
        self.assert_says(self.ask("challenge bot last-day", {"red2.ini": ARMY})[0],
                         "red1 has the scenario's own units", "red2 has red2.ini")

    def test_other_terms_need_the_other_players_yes(self):
        club = self.club
        mine, = self.ask(f"challenge {BOB} bridge")
        theirs = club.one_mail(BOB)
        self.answer(mine, "yes")
        self.assert_says(self.answer(theirs, "Yes, but I'd like red, and double-blind")[0],
                         f"asked {ALICE} to agree")
        amended = club.one_mail(ALICE)
        self.assert_says(amended, "with you as blue", "double-blind")
        self.assert_says(self.answer(mine, "yes")[0], "terms have changed")
        self.assertEqual(self.games(), [])
        self.answer(amended, "OK. Red will be crushed!")
        self.assertEqual([seat["address"] for seat in self.games()[0]["seats"]], [BOB, ALICE])

    def test_forged_challenges_reach_the_opponent_once_in_a_while(self):
        for name in ("bridge", "bridge", "farm", "lane", "charge", "patrol", "ambush"):
            self.club.write(ALICE, name, f"challenge {BOB} {name}")
        self.club.serve()
        self.assertEqual((len(self.club.mail(ALICE)), len(self.club.mail(BOB))), (3, 1))

    def test_orders_beside_a_request_are_not_passed_over(self):
        club = self.club
        club.new()
        club.serve()
        club.mail(ALICE)
        self.assertEqual(len(self.ask("Hello,\ngames\nThanks, Alice")), 1)
        for text, subject in (("games\n1st move 24,11", "Hello"), ("ready", "help"),
                              ("standings\n1st hold", ""),
                              ("challenge bot farm. 2nd dig in", "Hello")):
            _, refusal = self.ask(text, subject=subject)
            self.assert_says(refusal, "they were not applied", "put your orders in a reply")
        mine, = self.ask(f"challenge {CAROL} farm")
        self.assert_says(self.answer(mine, "OK, 1st move 24,11")[-1], "they were not applied")
