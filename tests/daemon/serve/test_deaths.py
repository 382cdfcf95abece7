"""The daemon dies while it answers a mail or resolves a turn.

No known input does that, so a trigger in the database spins at the chosen write, and the
daemon is killed there.
"""
import contextlib
import glob
import os
import pathlib
import re
import signal
import sqlite3
import struct
import subprocess

from club import ALICE, BOB, CAROL, DAY, HOST, MINUTE, ClubTest, token_of
from rig import wait_for

ANSWERING = "INSERT ON submissions WHEN new.game = 1"
RESOLVING = "INSERT ON turns WHEN new.game = 1"
OTHER_GAME = 2  # whose honest turn may look as deep on a slow machine


def is_busy(daemon):
    """Whether it holds SQLite's write lock, which is on byte 120 of the log's index."""
    locks = pathlib.Path("/proc/locks").read_text()
    return re.search(rf"WRITE {daemon.pid} \S+ 120 ", locks)


class Deaths(ClubTest):
    def setUp(self):
        club = self.start_bridge(now="2030-01-07T10:00:00Z", host_address=HOST, digest="off",
                                 reminder="off", members=ALICE)
        club.new("other", None, "--turn-time", "30d", red=CAROL, blue=BOB)
        club.serve()
        self.carols = club.one_mail(CAROL)

    def change_database(self, statement):
        with contextlib.closing(sqlite3.connect(self.club.path("fieldpost.db"))) as database:
            database.executescript(statement)

    def stall_at(self, write):
        self.change_database(
            f"CREATE TRIGGER stall AFTER {write} BEGIN SELECT count(*) FROM"
            " (WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT x FROM n); END")

    def serve_until_it_survives(self, most=8, death=signal.SIGKILL):
        """Gives how often it was killed. Each time it is deep in its work, by its own note."""
        note = pathlib.Path(self.club.path("crash.note"))

        def has_stalled():
            """SQLite takes the lock to recover from a kill, while the last note still stands."""
            if note.stat().st_mtime_ns == 0 or not is_busy(daemon):
                return False
            _, is_deep, game = struct.unpack_from("qqq", note.read_bytes())
            return is_deep and game != OTHER_GAME
        for deaths in range(most):
            os.utime(note, ns=(0, 0))
            daemon = subprocess.Popen(self.club.command("serve", "--once"),
                                      env=self.club.environment, stderr=subprocess.DEVNULL)
            try:
                wait_for(lambda: daemon.poll() is not None or has_stalled(), "a stall or an end")
            finally:
                daemon.send_signal(death)
            if daemon.wait() == 0:
                return deaths
        return most

    def quarantine(self):
        return [pathlib.Path(path).read_text()
                for path in glob.glob(self.club.path("quarantine", "*.eml"))]

    def assert_paused_alone_until_resumed(self):
        club = self.club
        self.assertEqual((club.status()["state"], club.status("other")["turn"]), ("paused", 1))
        self.assert_says(club.mail(HOST)[-1], "is paused")
        self.change_database("DROP TRIGGER stall")
        club.run("resume", "demo")
        club.serve()
        club.exchange(club.mail(ALICE)[-1], "ready")
        self.assertGreater(club.status()["turn"], 0)

    def test_a_mail_whose_answering_kills_is_set_aside(self):
        self.stall_at(ANSWERING)
        self.club.reply(self.red, "1st move 24,8\nready")
        self.club.reply(self.carols, "ready")
        self.assertEqual(self.serve_until_it_survives(), 3)
        kept, = self.quarantine()
        self.assertIn(token_of(self.red), kept)
        self.assert_says(self.club.mail(ALICE)[-1], "nothing in it was applied")
        self.assert_paused_alone_until_resumed()

    def test_a_turn_whose_resolving_kills_pauses_its_game(self):
        self.stall_at(RESOLVING)
        self.club.reply(self.red, "1st move 24,8\nready")
        self.club.reply(self.carols, "ready")
        self.assertEqual(self.serve_until_it_survives(), 3)
        self.assert_says(self.club.mail(ALICE)[-1], "nothing in your mail was applied")
        self.assert_paused_alone_until_resumed()

    def test_a_deadline_whose_resolving_kills_pauses_its_game_and_keeps_its_orders(self):
        self.club.exchange(self.red, "1st move 24,8")
        self.stall_at(RESOLVING)
        self.club.advance(3 * DAY + MINUTE)
        self.club.reply(self.carols, "ready")
        self.assertEqual(self.serve_until_it_survives(), 3)
        self.assert_paused_alone_until_resumed()
        self.assertEqual(self.club.report()["units"][0]["at"], [24, 8])

    def test_a_turn_that_kills_after_others_of_its_game_in_the_same_batch(self):
        self.stall_at(RESOLVING + " AND new.turn = 2")
        self.change_database("UPDATE seats SET address = 'bot' WHERE game = 1;"
                             "UPDATE games SET unsettled = 1 WHERE id = 1")
        self.club.reply(self.carols, "ready")
        self.assertLess(self.serve_until_it_survives(), 8)
        self.assertEqual((self.club.status()["state"], self.club.status("other")["turn"]),
                         ("paused", 1))

    def test_a_crash_in_a_game_that_the_mail_was_founding_sets_the_mail_aside(self):
        self.club.write(ALICE, "A game", "challenge bot bridge")
        self.club.serve()
        self.stall_at("INSERT ON outbox WHEN new.game = 3")
        self.club.reply(self.club.one_mail(ALICE), "yes")
        self.club.reply(self.carols, "ready")
        self.assertEqual(self.serve_until_it_survives(death=signal.SIGABRT), 3)
        self.assertEqual((len(self.quarantine()), self.club.status("other")["turn"]), (1, 1))
        self.assert_says(self.club.one_mail(HOST), "quarantine")

    def test_a_mail_that_still_crashes_once_its_game_is_paused_is_set_aside(self):
        self.stall_at("INSERT ON outbox WHEN new.game = 1 AND instr(new.raw, 'poison@')")
        self.club.reply(self.red, "status", Message_ID="<poison@example.test>")
        self.club.reply(self.carols, "ready")
        self.assertEqual(self.serve_until_it_survives(death=signal.SIGABRT), 3)
        self.assertEqual(len(self.quarantine()), 1)
        self.assertEqual((self.club.status()["state"], self.club.status("other")["turn"]),
                         ("paused", 1))

    def test_deaths_that_progress_comes_between_pause_nothing(self):
        report = self.red
        for write, awaited in ((RESOLVING, BOB), (RESOLVING, ALICE), (ANSWERING, BOB)):
            self.stall_at(write)
            self.club.reply(report, "ready")
            self.assertEqual(self.serve_until_it_survives(most=2), 2)
            self.change_database("DROP TRIGGER stall")
            self.club.serve()
            report = self.club.mail(awaited)[-1]
        self.assertEqual((self.club.status()["state"], self.club.status()["turn"]), ("running", 3))
        self.assertEqual((self.club.mail(HOST), self.quarantine()), ([], []))
