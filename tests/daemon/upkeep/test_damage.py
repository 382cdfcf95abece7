"""Damaged databases and backups, and homes that cannot be written, each caused for real."""
import contextlib
import os
import pathlib
import random
import shutil
import sqlite3
import subprocess
import sys

from club import ALICE, ClubTest
from mounts import mount_disk, remount, with_own_mounts

PAGE = 4096
RELEASED_DATABASE = "tests/fixtures/1.0.0/fieldpost.db"


def run_sql(path, sql, *values):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(sql, values).fetchall()


def with_scenario_changed(content):
    """In a comment, which no replay would notice."""
    comment = pathlib.Path("tests/scenarios/bridge.ini").read_bytes()[:20]
    assert comment.startswith(b"; ") and comment in content
    return content.replace(comment, b";!" + comment[2:])


class UpkeepTest(ClubTest):
    def start(self, **settings):
        self.start_bridge(**settings)
        self.home = pathlib.Path(self.club.home)
        self.database = self.home / "fieldpost.db"
        self.backup = pathlib.Path(self.club.folder, "backup")
        return self.club

    def files(self):
        """A lock holds nothing, and is made when it is first taken."""
        return {path.name: path.read_bytes() for path in self.home.iterdir()
                if path.is_file() and path.suffix != ".lock"}


class DamagedDatabase(UpkeepTest):
    def setUp(self):
        self.start().exchange(self.red, "1st move 24,8\nready")
        self.club.run("backup", self.backup)
        self.good = self.backup.read_bytes()

    def assert_found_out(self, cause):
        self.assertRegex(self.club.run("backup", self.backup, status=1).stderr, cause)
        self.assertEqual(self.backup.read_bytes(), self.good)
        self.assertEqual(list(self.backup.parent.glob("backup?*")), [])
        self.assertRegex(self.club.run("doctor", status=1).stdout, f"FIX .*({cause})")

    def test_a_zeroed_page_of_any_table_or_index_never_replaces_the_good_backup(self):
        whole = self.database.read_bytes()
        pages = run_sql(self.database, "SELECT rootpage FROM sqlite_schema WHERE rootpage")
        self.assertGreater(len(pages), 20)
        for page, in [(1,), *pages]:
            self.database.write_bytes(whole[:(page - 1) * PAGE] + bytes(PAGE) + whole[page * PAGE:])
            self.assert_found_out("damaged|malformed|not a database")
        self.club.run("restore", self.backup)
        self.club.run("doctor")

    def test_a_changed_byte_of_a_scenario(self):
        self.database.write_bytes(with_scenario_changed(self.database.read_bytes()))
        self.assert_found_out("bridge.ini of the game demo has changed")

    def test_a_lost_row(self):
        run_sql(self.database, "DELETE FROM games")
        self.assert_found_out("a row of games is missing")

    def test_a_game_that_no_longer_replays_is_backed_up_and_its_sound_record_kept(self):
        self.club.new("other")
        run_sql(self.database, "UPDATE turns SET orders = replace(orders, '24,8', '24,9')")
        cause = "demo cannot be loaded: turn 1 no longer replays"
        self.assertRegex(self.club.run("doctor", status=1).stdout, f"FIX .*{cause}")
        for _ in range(3):
            self.assertIn(cause, self.club.run("backup", self.backup).stderr)
        earlier, = self.backup.parent.glob("backup?*")
        self.assertEqual((earlier.name, earlier.read_bytes()), ("backup.earlier", self.good))
        self.assertIn(cause, self.club.run("restore", self.backup).stderr)
        self.club.run("resume", "other")
        self.club.orders("red", "ready", game="other")
        self.club.run("end", "demo")
        self.assertEqual(self.club.run("backup", self.backup).stderr, "")

    def test_every_game_that_no_longer_replays_is_named(self):
        self.club.new("other")
        run_sql(self.database, "UPDATE turns SET fingerprint = ''")
        for command in ("backup", "restore"):
            self.assertRegex(self.club.run(command, self.backup).stderr,
                             "(?s)demo cannot be loaded.*other cannot be loaded")

    def test_a_damaged_key(self):
        (self.home / "signing.key").write_bytes(b"")
        self.assert_found_out("does not hold an Ed25519 private key")


class DamagedBackup(UpkeepTest):
    def setUp(self):
        self.start().exchange(self.red, "1st move 24,8\nready")

    def released_backup(self, key=None):
        shutil.copyfile(RELEASED_DATABASE, self.backup)
        run_sql(self.backup, "PRAGMA journal_mode = DELETE")
        run_sql(self.backup, "CREATE TABLE keepsakes (signing_key BLOB, config BLOB) STRICT")
        run_sql(self.backup, "INSERT INTO keepsakes VALUES (?, ?)",
                key or self.files()["signing.key"], self.files()["fieldpost.conf"])

    def assert_refused(self, content, cause="not a sound fieldpost backup"):
        before = self.files()
        self.backup.write_bytes(content)
        self.assertIn(cause, self.club.run("restore", self.backup, status=1).stderr)
        self.assertEqual(self.files(), before)

    def test_any_changed_or_missing_byte_is_noticed(self):
        self.club.run("backup", self.backup)
        whole = self.backup.read_bytes()
        self.assertEqual(run_sql(self.backup, "PRAGMA integrity_check"), [("ok",)])
        self.assert_refused(with_scenario_changed(whole))
        seal = len(whole) % PAGE
        for at in [*random.Random(1).sample(range(len(whole)), 12), len(whole) - seal,
                   len(whole) - 2]:
            self.assert_refused(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1:])
        for lost in (1, seal, seal + PAGE):
            self.assert_refused(whole[:-lost])

    def test_a_changed_scenario_in_the_first_releases_backup_is_noticed(self):
        self.released_backup()
        run_sql(self.backup, "UPDATE texts SET text = '#' || substr(text, 2) || ' ' WHERE id = 1")
        self.assert_refused(self.backup.read_bytes(), "has changed")

    def test_a_damaged_key_in_the_first_releases_backup_displaces_nothing(self):
        self.released_backup(key=b"no key")
        self.assert_refused(self.backup.read_bytes(), "Ed25519")

    def test_a_game_that_does_not_replay_is_named_and_costs_no_other(self):
        self.released_backup()
        run_sql(self.backup, "UPDATE turns SET fingerprint = '' WHERE game = 1")
        self.assertIn("no longer replays", self.club.run("restore", self.backup).stderr)
        self.club.run("resume", run_sql(self.backup, "SELECT name FROM games WHERE id = 2")[0][0])


class Restores(UpkeepTest):
    def test_every_restore_keeps_the_database_and_key_that_it_displaces(self):
        other = self.open_club()
        foreign = os.path.join(other.folder, "backup")
        other.run("backup", foreign)
        club = self.start()
        club.run("backup", self.backup)
        club.exchange(self.red, "ready")
        displaced = {}
        for backup, mark in [(foreign, ""), (self.backup, ".2"), (foreign, ".3")]:
            for name in ("fieldpost.db", "signing.key"):
                displaced[f"{name}.before-restore{mark}"] = self.files()[name]
            printed = club.run("restore", backup).stdout
            self.assertIn(f"fieldpost.db.before-restore{mark}.\n", printed)
        self.assertEqual({name: self.files()[name] for name in displaced}, displaced)

    def test_a_displaced_database_keeps_the_commits_in_its_log(self):
        club = self.start()
        club.run("backup", self.backup)
        commit_and_die(club)
        club.run("restore", self.backup)
        club.run("restore", self.backup)
        self.assertEqual(run_sql(f"{self.database}.before-restore", "SELECT turn FROM games"),
                         [(1,)])
        self.assertEqual(club.status()["turn"], 0)

    def test_template_overrides_come_back_unless_the_home_has_its_own(self):
        club = self.start()
        override = self.home / "templates/house.txt"
        override.parent.mkdir()
        content = "desk.paused.restored = Zurück to turn {turn}.\n".encode("utf-16")
        override.write_bytes(content)
        club.run("backup", self.backup)
        shutil.rmtree(self.home)
        club.run("restore", self.backup)
        club.serve()
        self.assertEqual(override.read_bytes(), content)
        self.assert_says(club.one_mail(ALICE), "Zurück to turn 0.")
        override.rename(override.with_name("newer.txt"))
        club.run("restore", self.backup)
        self.assertEqual(os.listdir(override.parent), ["newer.txt"])

    def test_a_missing_folder_is_named(self):
        refusal = self.start().run("backup", self.home / "no/backup", status=1).stderr
        self.assertIn(f"there is no folder {self.home}/no;", refusal)


class EmptyDatabase(UpkeepTest):
    def test_nothing_makes_a_new_one_and_the_mail_waits_for_a_restore(self):
        club = self.start()
        club.run("backup", self.backup)
        club.reply(self.red, "say Still here")
        log = pathlib.Path(f"{self.database}-wal")
        blank = club.file("blank", b"")
        run_sql(blank, "VACUUM")
        for content in (pathlib.Path(blank).read_bytes(), b"S", b""):
            self.database.write_bytes(content)
            if len(content) < PAGE:
                log.write_bytes(b"the latest commits")
            before = self.files()
            for words in (["serve", "--once"], ["serve"], ["status"], ["doctor"],
                          ["backup", self.backup], ["pause", "demo"]):
                done = club.run(*words, status=1)
                self.assertIn("is empty or cut short; restore", done.stdout + done.stderr)
            club.run("receive", text="From: a@example.test\n\nready\n", status=75)
            club.run("init", "--address", ALICE, status=1)
            self.assertEqual(self.files(), before)
        club.run("restore", self.backup)
        self.assertIn("mail from red", club.serve())

    def test_a_missing_one_is_made_only_by_init_and_not_over_its_log(self):
        club = self.start()
        commit_and_die(club)
        self.database.unlink()
        self.assertIn("is missing; restore", club.run("serve", "--once", status=1).stderr)
        self.assertIn("latest changes", club.run("init", "--address", ALICE, status=1).stderr)
        os.remove(f"{self.database}-wal")
        club.run("init", "--address", ALICE)
        club.run("doctor")


def commit_and_die(club):
    """Turn 1 is then only in the log, since the last to have it open never closed it."""
    script = ("import sqlite3, sys; held = sqlite3.connect(sys.argv[1]);"
              "held.execute('SELECT * FROM games').fetchall(); print(flush=True); input()")
    with subprocess.Popen([sys.executable, "-c", script, club.path("fieldpost.db")],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        club.orders("red", "ready")
        holder.kill()
    assert os.path.getsize(club.path("fieldpost.db-wal")) > 0


class UnwritableHome(UpkeepTest):
    def check_each_state(self, unwritable):
        """Closed cleanly, with a log, with a log that has lost its index, and not upgraded."""
        elsewhere = self.open_club()
        backup = os.path.join(elsewhere.folder, "backup")
        disk = mount_disk(self)
        club = self.start(folder=disk)

        def check(game, turn):
            with unwritable(disk):
                self.assertEqual(club.status(game)["turn"], turn)
                club.run("ledger", game)
                club.run("backup", backup)
                self.assertIn("full or read-only", club.run("doctor", status=1).stdout)
                club.run("pause", game, status=1)
            elsewhere.run("restore", backup)
            self.assertEqual(elsewhere.status(game)["turn"], turn)

        check("demo", 0)
        commit_and_die(club)
        logged = self.files()
        check("demo", 1)
        for name in ("fieldpost.db", "fieldpost.db-wal"):
            (self.home / name).write_bytes(logged[name])
        (self.home / "fieldpost.db-shm").unlink(missing_ok=True)
        check("demo", 1)
        club.run("pause", "demo")
        shutil.copyfile(RELEASED_DATABASE, self.database)
        check(*run_sql(self.database, "SELECT name, turn FROM games")[0])

    @with_own_mounts
    def test_a_read_only_disk(self):
        @contextlib.contextmanager
        def read_only(disk):
            remount(disk, "ro")
            yield
            remount(disk, "rw")
        self.check_each_state(read_only)

    @with_own_mounts
    def test_a_full_disk(self):
        @contextlib.contextmanager
        def full(disk):
            with open(os.path.join(disk, "filler"), "wb", buffering=0) as filler:
                def fill():
                    with contextlib.suppress(OSError):
                        while True:
                            filler.write(bytes(PAGE))
                # A command that closes the database may free its log's room.
                run = self.club.run
                self.club.run = lambda *words, **options: fill() or run(*words, **options)
                yield
                self.club.run = run
                filler.truncate(0)
        self.check_each_state(full)

    @with_own_mounts
    def test_a_backup_that_does_not_fit_leaves_the_last_one(self):
        club = self.start()
        disk = pathlib.Path(mount_disk(self))
        club.run("backup", disk / "backup")
        good = (disk / "backup").read_bytes()
        space = os.statvfs(disk)
        (disk / "filler").write_bytes(bytes(space.f_bavail * space.f_frsize - len(good) // 2))
        self.assertIn("disk is full", club.run("backup", disk / "backup", status=1).stderr)
        self.assertEqual((sorted(os.listdir(disk)), (disk / "backup").read_bytes()),
                         (["backup", "filler"], good))
