"""The first release's database and backup, opened by this one."""
import contextlib
import glob
import json
import os
import shutil
import sqlite3

from club import ALICE, ClubTest, text_of
from web import Web

RELEASE = "tests/fixtures/1.0.0"
LATEST = len(glob.glob("migrations/*.sql"))
QUEUED = b"To: alice@example.test\r\nMessage-ID: <old@example.test>\r\n\r\nLeft waiting.\r\n"


def connect(path):
    return contextlib.closing(sqlite3.connect(path, isolation_level=None))


def run_sql(path, sql, *values):
    with connect(path) as database:
        return database.execute(sql, values).fetchall()


def version_of(path):
    return run_sql(path, "PRAGMA user_version")[0][0]


def dump(path):
    with connect(path) as database:
        return list(database.iterdump())


def read(path):
    with open(path, "rb") as file:
        return file.read()


class Migrations(ClubTest):
    def setUp(self):
        """The release's home, with a mail waiting in each direction."""
        self.open_club(maps="no")
        self.database = self.club.path("fieldpost.db")
        shutil.copyfile(os.path.join(RELEASE, "fieldpost.db"), self.database)
        run_sql(self.database, "INSERT INTO inbox (dated, too_big, raw) VALUES (1, 0, ?)",
                read(os.path.join(RELEASE, "bridge.eml")))
        run_sql(self.database, "INSERT INTO outbox (purpose, game, seat, turn, recipient,"
                " message_id, expires, tries, next_try, tried_by, raw)"
                " VALUES (4, 0, -1, 0, ?, 'old@example.test', ?, 3, 1, 7, ?)",
                ALICE, 2**63 - 1, QUEUED)
        self.assertEqual(version_of(self.database), 1)

    def released_backup(self):
        """Version 1's backup is its database with one more table."""
        backup = self.club.file("backup", read(self.database))
        run_sql(backup, "PRAGMA journal_mode = DELETE")
        run_sql(backup, "CREATE TABLE keepsakes (signing_key BLOB, config BLOB) STRICT")
        run_sql(backup, "INSERT INTO keepsakes VALUES (?, ?)",
                read(self.club.path("signing.key")), read(self.club.path("fieldpost.conf")))
        return backup

    def assert_waiting_mail_is_dealt_with(self):
        self.club.serve()
        sent = [read(path).replace(b"\r\n", b"\n")
                for path in glob.glob(self.club.path("mail", "out", "*", "*"))]
        self.assertEqual(sent.count(QUEUED.replace(b"\r\n", b"\n")), 1)
        self.assertTrue(any(b"Auto-Submitted: auto-replied" in mail for mail in sent))
        status = json.loads(self.club.run("status", "--json").stdout)
        self.assertEqual((status["inbox"], status["outbox"]), (0, 0))

    def test_an_upgrade_keeps_every_cell_and_ends_at_a_new_homes_schema(self):
        tables = [name for name, in run_sql(
            self.database, "SELECT name FROM sqlite_schema WHERE type = 'table'")]
        queries = ["SELECT %s FROM %s ORDER BY 1" % (
            ",".join(f'"{column[1]}"' for column in
                     run_sql(self.database, f"PRAGMA table_info({table})")
                     if not column[1].startswith("forum")), table)
                   for table in tables]
        before = [run_sql(self.database, query) for query in queries]
        self.club.run("status")
        self.assertEqual(version_of(self.database), LATEST)
        self.assertEqual([run_sql(self.database, query) for query in queries], before)
        schema = "SELECT name, sql FROM sqlite_schema ORDER BY name"
        self.assertEqual(run_sql(self.database, schema),
                         run_sql(self.open_club().path("fieldpost.db"), schema))

    def test_a_games_forum_becomes_a_watcher_and_keeps_its_thread(self):
        forum = "forum@example.test"
        run_sql(self.database, "UPDATE games SET forum = NULL")
        run_sql(self.database, "UPDATE games SET (forum, forum_format, forum_thread)"
                " = (?, 'bbcode', 'abcd') WHERE name = 'bridge'", forum)
        games = json.loads(self.club.run("status", "--json").stdout)["games"]
        self.assertEqual(
            [(game["name"], game["forum"], game["watchers"]) for game in games
             if game["forum"] or game["watchers"]],
            [("bridge", forum, [{"address": forum, "kind": "forum", "format": "bbcode"}])])
        self.club.run("end", "bridge")
        self.club.serve()
        post = self.club.one_mail(forum)
        self.assertIn("[b]", text_of(post))
        ledger = json.loads(self.club.run("ledger", "bridge").stdout)
        self.assertEqual(post["In-Reply-To"].split("@")[0],
                         "<%s.abcd" % ledger["turns"][-2]["stamp"][:16])

    def test_the_releases_games_get_links_and_can_be_played_by_them(self):
        web = Web(self.club)
        self.addCleanup(web.close)
        report = web.call("report", web.token("public", "bridge"))
        answer = web.call(f"orders?turn={report['next_turn']}",
                          web.token(report["to_move"], "bridge"), "ready")
        self.assertEqual(answer["standing"], "resolved")

    def test_the_releases_games_have_no_salt_and_wait_for_no_cut(self):
        self.assertEqual((self.club.status("bridge")["host_plays"],
                          self.club.status("bridge")["sealed"]), (None, False))
        self.assertEqual(run_sql(self.database, "SELECT DISTINCT salt FROM turns"), [("",)])

    def test_a_turn_that_the_release_played_can_be_taken_back(self):
        club = self.club
        turn, waiting = (club.status("bridge")[name] for name in ("turn", "to_move"))
        before = club.report(game="bridge", turn=turn - 1)
        club.orders(before["to_move"], "take back", game="bridge")
        club.orders(waiting, "allow", game="bridge")
        self.assertEqual(club.report(game="bridge", turn=turn + 1)["units"], before["units"])

    def test_an_open_challenge_keeps_its_terms(self):
        run_sql(self.database, "INSERT INTO challenges (scenario, challenger, opponent, token_key,"
                " expires, confirmed) VALUES ('farm', ?, 'bot', 'key', 1, 2)", ALICE)
        self.club.run("status")
        self.assertEqual(run_sql(self.database, "SELECT side, double_blind, held FROM challenges"
                                 " WHERE scenario = 'farm'"), [(0, 0, 0)])

    def test_a_forums_broken_thread_survives_a_backup(self):
        broken = ("club", 0, 7, 1, 1000)
        self.club.run("status")
        run_sql(self.database, "INSERT INTO forum_broken_places VALUES (?,?,?,?,?)", *broken)
        backup = os.path.join(os.path.dirname(self.club.home), "saved")
        self.club.run("backup", backup)
        shutil.rmtree(self.club.home)
        self.club.run("restore", backup)
        self.assertEqual(run_sql(self.database, "SELECT * FROM forum_broken_places"), [broken])

    def test_the_releases_home_can_hold_a_league_that_has_watchers(self):
        self.club.run("league", "spring", ALICE, "bot", "--scenario", "bridge", "--twice",
                      "--forum", "forum@example.test")
        self.club.run("end", "spring-1a")
        self.assertEqual(self.club.status("spring-2a")["forum"], "forum@example.test")

    def test_the_releases_inbox_is_answered_and_its_outbox_goes_out(self):
        self.assert_waiting_mail_is_dealt_with()

    def test_the_releases_backup_is_restored_and_left_as_it_was(self):
        backup = self.released_backup()
        before = read(backup)
        shutil.rmtree(self.club.home)
        self.club.run("restore", backup)
        self.assertEqual((read(backup), version_of(self.database)), (before, LATEST))
        games = json.loads(self.club.run("status", "--json").stdout)["games"]
        self.assertEqual([game["state"] for game in games], ["paused"] * 7)
        for game in games:
            self.club.run("resume", game["name"])
        self.assert_waiting_mail_is_dealt_with()

    def test_a_failed_migration_leaves_version_1_whole(self):
        """The second migration's last statement finds its name taken."""
        run_sql(self.database, "CREATE INDEX outbox_by_channel ON outbox (turn)")
        before = dump(self.database)
        cause = self.club.run("status", status=1).stderr
        self.assertIn("outbox_by_channel already exists", cause)
        self.assertIn("stays at schema version 1", cause)
        self.assertEqual((version_of(self.database), dump(self.database)), (1, before))
        run_sql(self.database, "DROP INDEX outbox_by_channel")
        self.assert_waiting_mail_is_dealt_with()

    def test_a_database_or_backup_from_the_future_is_refused_untouched(self):
        run_sql(self.database, f"PRAGMA user_version = {LATEST + 1}")
        backup = self.released_backup()
        before = read(self.database)
        for words in (["status"], ["serve", "--once"], ["restore", backup]):
            self.assertIn("newer fieldpost", self.club.run(*words, status=1).stderr)
            self.assertEqual(read(self.database), before)
