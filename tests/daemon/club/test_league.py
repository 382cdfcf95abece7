"""Leagues, from the host's one command to the final table."""
import codecs
import collections
import contextlib
import json
import os
import re
import sqlite3
import subprocess

from club import ALICE, BOB, CAROL, DAVE, DAY, HOST, MINUTE, scenario, words_of
from league import NAMES, START, LeagueTest, address
from rig import wait_for

FORUM = "forum@example.test"
SPILL = 6_000_000  # more than SQLite keeps in memory, so it shows in the log


class WholeLeague(LeagueTest):
    def change_database(self, script):
        with contextlib.closing(sqlite3.connect(self.club.path("fieldpost.db"))) as database:
            database.executescript(script)

    def kill_at(self, write):
        """Kills a pass in the middle of the transaction that makes that write."""
        self.change_database(
            f"CREATE TABLE spill (x); CREATE TRIGGER stall AFTER {write} BEGIN"
            f" INSERT INTO spill VALUES (zeroblob({SPILL})); SELECT count(*) FROM"
            " (WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT x FROM n); END;"
            " PRAGMA wal_checkpoint(TRUNCATE)")
        log = self.club.path("fieldpost.db-wal")
        with subprocess.Popen(self.club.command("serve", "--once"),
                              stderr=subprocess.DEVNULL) as daemon:
            try:
                wait_for(lambda: os.path.exists(log) and os.path.getsize(log) > SPILL / 2, write)
            finally:
                daemon.kill()
        self.change_database("DROP TRIGGER stall; DROP TABLE spill")

    def test_eight_players_go_from_one_command_to_the_final_table_through_kills(self):
        """The better seed always wins. The kills come after the old round's last result, among
        the new round's games, and among its tables."""
        club = self.open_club(maps="no", attachments="no")
        self.found(8, "--scenario", self.skirmish("The Ford"), "--forum", FORUM)
        club.serve()
        players = [address(name) for name in NAMES]
        kills = {2: "INSERT ON league_ties WHEN new.round = 3",
                 4: "INSERT ON series_games WHEN new.game % 4 = 3",
                 5: f"INSERT ON outbox WHEN new.game = 0 AND new.recipient = '{DAVE}'",
                 7: "UPDATE ON series WHEN new.is_over"}
        letters = collections.defaultdict(list)

        def latest(player, subject):
            letters[player] += club.mail(player)
            return [mail for mail in letters[player] if subject in mail["Subject"]][-1]

        for number in range(1, 8):
            games = self.games("running")
            self.assertEqual(list(games), [f"spring-{number}{letter}" for letter in "abcd"])
            for text in ("resign", "confirm resign"):
                for game, pair in games.items():
                    club.reply(latest(max(pair), f"[{game} "), text)
                if number in kills and text != "resign":
                    self.kill_at(kills[number])
                    self.assertEqual(len(self.games()), 4 * number)
                club.serve()
        games = self.games()
        self.assertEqual(len(games), 28)
        self.assertEqual(len({frozenset(pair) for pair in games.values()}), 28)
        for player in players:
            self.assertIn(sum(pair[0] == player for pair in games.values()), (3, 4))
            self.assert_says(latest(player, "final table"), "it was won by alice", *(
                f"{place + 1} {name} {7 - place}-0-{place} {3 * (7 - place)} "
                for place, name in enumerate(NAMES)))
            topics = [re.search(r"\[(spring.*?)\]", mail["Subject"])[1] for mail in letters[player]]
            self.assertEqual([topic for topic in topics if topic.startswith("spring ")],
                             [f"spring round {n} of 7" for n in range(1, 8)] +
                             ["spring final table"])
            self.assertEqual(sum("invitation" in topic for topic in topics), 7)
        first, *later = (post for post in club.mail(FORUM) if "tables" in post["Subject"])
        self.assertEqual([post["In-Reply-To"] for post in later], [first["Message-ID"]] * 7)
        self.assert_says(later[0], "Round 2 of 7: The Ford", "Round 1 of 7: The Charge")
        self.assertNotIn("example.test", words_of(later[-1]))
        for game in games:
            club.audit(game)
        ratings = re.findall(r"\S+@\S+ (\d+) 7", self.standings())
        self.assertEqual((len(ratings), sum(map(int, ratings))), (8, 8 * 1500))

    def test_a_knock_out_has_byes_a_replay_and_then_the_better_seed(self):
        club = self.start_league(3, "--knock-out")
        self.assert_tells(ALICE, "You have a bye this round")
        self.draw("spring-1a")
        games = self.games()
        self.assertEqual(games["spring-1a-replay"], games["spring-1a"][::-1])
        club.run("end", "spring-1a-replay")
        club.serve()
        self.assert_tells(CAROL, "you play it again with the sides changed",
                          "so bob goes through as the better seed")
        self.resign("spring-2a", ALICE)
        self.assertIn("spring (league): won by bob", self.standings("spring"))

    def test_the_opponent_can_take_every_place_and_is_not_rated(self):
        self.start_league(["bot", "Bot", ALICE], "--twice")
        while games := self.games("running"):
            self.resign(*games, ALICE)
        self.assertEqual(len(self.games()), 6)
        self.assertRegex(self.standings(), r"3 alice 0-0-4 0 - .* No game between two people")

    def test_a_round_that_cannot_start_waits_and_the_last_game_stays_over(self):
        club = self.start_league(2, "--twice", now=START, host_address=HOST, digest="off")
        club.configure(address=BOB)
        self.resign("spring-1a", BOB)
        self.assertEqual(list(self.games()), list(self.games("over")))
        self.assertIn("It cannot go on: bob@example.test is the referee's own", self.standings(
            "spring"))
        for _ in range(2):
            club.advance(30 * MINUTE)
            club.serve()
        self.assert_tells(HOST, "goes on by itself")
        club.configure(address="referee@example.test")
        club.advance(30 * MINUTE)
        club.serve()
        self.assertEqual(list(self.games("running")), ["spring-2a"])
        self.assertNotIn("cannot go on", self.standings("spring"))

    def test_a_restored_league_goes_on(self):
        club = self.start_league(2, "--twice", "--forum", FORUM)
        backup = os.path.join(club.folder, "backup")
        club.run("backup", backup)
        club = self.open_club()
        subprocess.run(["rm", "-r", club.home], check=True)
        club.run("restore", backup)
        club.run("resume", "spring-1a")
        self.resign("spring-1a", BOB)
        club.serve()
        self.assert_tells(FORUM, "spring-1a: alice beat bob")
        self.assertEqual(self.games("running"), {"spring-2a": [BOB, ALICE]})


class Forfeits(LeagueTest):
    def test_the_host_withdraws_a_player_from_a_paused_game_and_all_later_ones(self):
        club = self.start_league(4)
        club.run("pause", "spring-1a")
        self.assertIn("alice beat dave by forfeit",
                      club.run("league", "spring", "--withdraw", "Dave").stdout)
        self.assertIn("the referee resigned for american", club.audit("spring-1a"))
        self.assertIn("already withdrawn",
                      club.run("league", "spring", "--withdraw", DAVE, status=1).stderr)
        club.run("end", "spring-1b")
        self.draw("spring-2a")
        self.draw("spring-3a")
        club.serve()
        self.assert_tells(BOB, "You win this round by forfeit", "it was won by alice")
        self.assert_tells(DAVE, "You have withdrawn", "spring (league)")
        self.assertIn("1 alice 1-2-0 5 1500 2 bob 1-1-0 4 1500 2 carol 1-1-0 4 1500 "
                      "4 dave (withdrawn) 0-0-3 0 -", self.standings())

    def test_a_game_is_forfeited_even_if_it_awaits_a_cut_or_a_take_back(self):
        club = self.start_league(4, "--host-plays", ALICE, turns=3)
        club.orders("german", "ready", "spring-1a")
        club.orders("german", "ready", "spring-1b")
        club.orders("german", "take back", "spring-1b")
        club.serve()
        self.assertIn("cut", club.mail(DAVE)[-1]["Subject"])
        self.assertIn("take", club.mail(self.games()["spring-1b"][1])[-1]["Subject"])
        club.run("league", "spring", "--withdraw", ALICE, "--withdraw", BOB)
        self.assertIn("1 carol 2-0-0 6 - 1 dave 2-0-0 6 -", self.standings())
        for game in ("spring-1a", "spring-1b"):
            club.audit(game)

    def test_a_winner_named_by_the_host_counts(self):
        club = self.start_league(2, "--knock-out")
        club.run("rule", "spring-1a", "--winner", "american", "--reason", "Out of time")
        self.assertIn("won by bob", self.standings())

    def test_two_who_leave_a_knock_out_together_give_the_next_a_bye(self):
        club = self.start_league(4, "--knock-out")
        club.run("league", "spring", "--withdraw", ALICE, "--withdraw", DAVE)
        self.resign("spring-1b", BOB)
        self.assertRegex(self.standings(), "won by carol .* have both withdrawn")

    def test_two_missed_deadlines_forfeit_the_game_and_start_the_next(self):
        club = self.start_league(2, "--twice", "--turn-time", "1d", turns=3, now=START,
                                 host_address=HOST, digest="off", reminder="off")
        for is_last in (False, True):
            club.advance(DAY + 30 * MINUTE)
            club.serve()
            if not is_last:
                club.orders("american", "ready", "spring-1a")
                club.serve()
        self.assert_tells(ALICE, "no word from german. That forfeits the game",
                          "bob beat alice by forfeit")
        self.assertEqual(club.mail(HOST), [])
        self.assertEqual(list(self.games("running")), ["spring-2a"])
        self.assertIn("No game between two people", self.standings())
        club.audit("spring-1a")

    def test_a_player_withdraws_only_by_a_reply_that_names_the_league(self):
        club = self.start_league(3)
        table = club.one_mail(ALICE)
        club.write(ALICE, "leaving", "withdraw from spring")
        club.serve()
        self.assert_tells(ALICE, "To leave spring for good")
        for text, answer, headers in (
                ("withdraw", "To leave spring for good", {}),
                ("withdraw from spring", "so I did not act on it", {"From": DAVE}),
                ("Zug hold", "Orders for a game go in a reply to that game's own mail", {})):
            self.assert_says(*club.exchange(table, text, **headers), answer)
        self.assertNotIn("withdrawn", self.standings())
        self.assert_says(*club.exchange(table, "Withdraw from Spring, please.\n\nAlice"),
                         "You have withdrawn")
        (question,) = club.exchange(self.latest(BOB, "invitation"), "withdraw from spring")
        self.assertEqual(list(self.games("running")), ["spring-1a"])
        club.exchange(question, "withdraw from spring")
        self.assert_tells(CAROL, "it was won by carol")


class Standings(LeagueTest):
    def test_they_are_sent_wherever_a_player_or_member_asks_and_to_no_stranger(self):
        club = self.start_league(3, members=DAVE)
        table = club.one_mail(ALICE)
        self.assert_says(*club.exchange(table, "standings"), "1 alice 0-0-0", "Club ratings")
        for sender in (ALICE, DAVE, HOST):
            club.write(sender, "Standings", "")
        club.serve()
        self.assert_tells(ALICE, "spring (league): round 1 of 3")
        self.assert_tells(DAVE, "spring (league): round 1 of 3")
        self.assertEqual(club.mail(HOST), [])
        mover = self.games()["spring-1a"][0]
        invitation = self.latest(mover, "invitation")
        (answer,) = club.exchange(invitation, "standings autumn")
        self.assert_says(answer, 'no league or campaign called "autumn"', "1 alice")
        self.assertNotIn("example.test", words_of(answer))
        club.reply(invitation, "Zug hold\nstandings\nready")
        club.serve()
        self.assert_tells(mover, "Club ratings")
        club.run("end", "spring-1a")
        self.assertIn("hold", club.ledger("spring-1a")["turns"][1]["orders"])

    def test_own_words_get_the_table_or_the_question_of_leaving(self):
        club = self.start_league(3, now=START)
        table = club.one_mail(ALICE)
        for text, answer in (("Thanks all! What are the standings?", "Club ratings"),
                             ("Sorry, I have to drop out, new baby.", "To leave spring for good")):
            self.assert_says(*club.exchange(table, text), answer)
        club.mail(BOB)
        for text, answer in (("What's the league table look like?", "Club ratings"),
                             ("I must withdraw from the league", "To leave spring for good"),
                             ("I may withdraw my tanks", "nothing was applied"),
                             ("Zug hold\nSo much for the standings", "nothing was applied")):
            club.advance(11 * 60)
            club.write(BOB, "hello", text)
            club.serve()
            self.assert_tells(BOB, answer)
        self.assertNotIn("withdrawn", self.standings())

    def test_ratings_count_only_what_two_people_played_out(self):
        club = self.open_club(maps="no")
        for game, first, second in (("a", ALICE, BOB), ("b", BOB, ALICE.upper()),
                                    ("solo", ALICE, "bot"), ("ended", ALICE, CAROL),
                                    ("stood-in", ALICE, CAROL), ("self", CAROL, CAROL)):
            club.new(game, self.skirmish(), german=first, american=second)
        self.resign("a", BOB)
        self.draw("b")
        self.resign("solo", ALICE)
        club.run("end", "ended")
        club.run("replace-player", "stood-in", "american", DAVE)
        self.resign("stood-in", DAVE)
        self.resign("self", CAROL)
        self.assertTrue(self.standings().endswith(f"Games {ALICE} 1515 2 {BOB} 1485 2"))

    def test_status_lists_the_league(self):
        club = self.start_league(2)
        self.assertIn("spring (league): round 1 of 1", club.run("status").stdout)
        self.assertEqual(json.loads(club.run("status", "--json").stdout)["series"], [
            {"name": "spring", "kind": "league", "round": 1, "over": False, "fault": None}])


class Founding(LeagueTest):
    def test_a_list_of_players_is_read_however_it_was_saved(self):
        club = self.open_club(maps="no")
        lines = ["# Spring", f"“Zoë Ross” <{ALICE}>", "", f"Bob = {BOB} ", f'"Ross, C.","{CAROL}"',
                 f"Dave Lee\t{DAVE}", "bob@other.test,", "BOT"]
        players = club.file("players", codecs.BOM_UTF16_LE + "\r\n".join(lines).encode("utf-16le"))
        self.found([], "--players", players)
        self.assertIn(f"Zoë Ross {ALICE} Bob {BOB} Ross, C. {CAROL} Dave Lee {DAVE} "
                      "bob-2 bob@other.test bot bot", self.standings("spring"))

    def test_the_options_reach_every_round_and_a_player_has_a_whole_side(self):
        club = self.open_club(maps="no", now=START)
        club.new("spring-2a")
        club.run("league", "spring", ALICE, BOB, "--twice", "--scenario", scenario("club"),
                 "--turn-time", "2h", "--watch", CAROL)
        club.run("end", "spring-1a")
        game = club.status("spring-2a.2")
        self.assertEqual([watcher["address"] for watcher in game["watchers"]], [CAROL])
        self.assertEqual(sum(seat["state"] != "delegated" for seat in game["seats"]), 2)
        club.serve()
        self.assertEqual(club.status("spring-2a.2")["deadline"], "2030-01-07T12:00:00Z")
        self.assert_tells(CAROL, "ended by the host with no result")
        club.run("league", "fog", ALICE, BOB, "--twice", "--scenario", "bridge", "--double-blind")
        for game in ("fog-1a", "fog-2a"):
            club.run("end", game)
            self.assertIn("sight = double-blind", club.run("ledger", game).stdout)

    def test_a_host_who_plays_has_the_dice_cut_by_every_person_met(self):
        club = self.open_club(maps="no", host_address=ALICE)
        self.assertIn(f"--host-plays {ALICE}", club.run(
            "league", "other", ALICE, "bot", "--scenario", "bridge").stderr)
        self.found([ALICE, BOB, "bot"], "--host-plays", "alice")
        cut = {}
        for game in ("spring-1a", "spring-2a", "spring-3a"):
            club.run("end", game)
            seats = {seat["address"]: seat["name"] for seat in club.status(game)["seats"]}
            cut[frozenset(seats)] = club.ledger(game).get("host_plays", "") == seats.get(ALICE)
        self.assertEqual(cut, {frozenset((ALICE, BOB)): True, frozenset((ALICE, "bot")): False,
                               frozenset((BOB, "bot")): False})

    def test_a_watcher_can_be_added_to_a_league_and_taken_off_it(self):
        club = self.start_league(2, "--twice", "--watch", DAVE)
        self.assertIn("play and watch", club.run("watch", "spring", BOB, status=1).stderr)
        self.assertIn(FORUM, club.run("watch", "spring", "--forum", FORUM).stdout)
        club.serve()
        self.assert_tells(FORUM, "W-D-L", "Turn 1 belongs to german")
        self.assert_says(*club.exchange(self.latest(DAVE, "tables"), "unwatch spring"),
                         "You no longer watch spring")
        club.run("unwatch", "spring", FORUM)
        self.assertIn("does not watch", club.run("unwatch", "spring", FORUM, status=1).stderr)
        club.run("end", "spring-1a")
        club.serve()
        self.assertEqual(club.mail(FORUM) + club.mail(DAVE), [])

    def test_a_mistake_is_named_and_nothing_is_made(self):
        club = self.open_club(maps="no")
        many = [address(number) for number in range(33)]
        for players, options, cause in (
                (1, [], "at least two players"),
                (many, [], "at most 32 players, not 33"),
                ([ALICE, ALICE.upper()], [], "is given twice"),
                ([ALICE, "bob"], [], '"bob"'),
                ([f"{ALICE},{BOB}", CAROL], [], "expected one ADDRESS"),
                ([f"Al={ALICE}", f"al={BOB}"], [], "two players are called al"),
                (2, ["--forum", BOB], "is the forum"),
                (2, ["--watch", BOB], "cannot both play and watch"),
                (4, ["--scenario", "brige"], "bridge"),
                (2, ["--scenario", "bridge"], "can use only 1 of these 2"),
                (2, ["--players", "/no/such/file"], "/no/such/file"),
                (2, ["--knock-out", "--twice"], "--twice is for a round robin"),
                (2, ["--host-plays", "carol"], "not one of the people playing"),
                (2, ["--page", "all"], "none, tables or links"),
                (2, ["--withdraw", BOB], "name alone")):
            done = self.found(players, *options, status=None)
            self.assertIn(done.returncode, (1, 2), cause)
            self.assertIn(cause, done.stderr)
        self.assertIn("no league or campaign", club.run("league", "spring", status=1).stderr)
        self.assertEqual(self.games(), {})
        self.found(2)
        self.assertIn("already a league called spring", self.found(2, status=1).stderr)
