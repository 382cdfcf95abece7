"""A host who runs commands as root leaves a home that the service's user can use."""
import os
import pwd
import shutil
import subprocess
import unittest
from unittest import mock

from club import ALICE, BOB, FIELDPOST
from rig import REFEREE, section
from served import ServedTest, answer


@unittest.skipUnless(os.geteuid() == 0, "only root can act as another user")
class UnderSudo(ServedTest):
    def setUp(self):
        super().setUp()
        # LeakSanitizer cannot trace a process that has changed its user.
        self.enterContext(mock.patch.dict(os.environ, ASAN_OPTIONS="detect_leaks=0"))
        self.user = pwd.getpwnam("nobody").pw_uid
        self.folder.chmod(0o755)
        shutil.rmtree(self.home)
        self.home.mkdir(0o700)
        shutil.chown(self.home, "nobody")
        self.private = self.folder / "private"
        self.private.mkdir(0o700)
        self.fieldpost("init", "--address", REFEREE)

    def test_every_file_belongs_to_the_owner_and_roots_own_files_can_be_named(self):
        scenario = shutil.copy("tests/scenarios/bridge.ini", self.private)
        (self.private / "orders").write_text("1st dig in\n")
        self.fieldpost("new", "test", scenario, f"red={ALICE}", f"blue={BOB}")
        self.fieldpost("serve", "--once")
        self.fieldpost("orders", "test", "red", self.private / "orders")
        self.fieldpost("receive", input=answer(self.sent(ALICE)[0], "status").decode())
        self.fieldpost("doctor")
        self.fieldpost("backup", self.private / "backup")
        self.fieldpost("restore", self.private / "backup")
        self.assertEqual([path for path in self.home.rglob("*")
                          if path.stat().st_uid != self.user], [])

    def test_a_host_who_forgets_sudo_is_told(self):
        program = shutil.copy(FIELDPOST, self.folder)
        done = subprocess.run([program, "--home", self.home, "status"], user="daemon",
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("belongs to another user; use sudo", done.stderr)

    def test_a_command_from_the_settings_never_runs_as_root(self):
        self.configure(section("smtp", {"host": "localhost",
                                        "password_command": "id -ru >user; false"}))
        self.assertIn("password-command failed", self.fieldpost("doctor", status=1))
        self.assertEqual(int((self.home / "user").read_text()), self.user)
