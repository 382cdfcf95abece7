"""The reader that waits for the next mail, and the helper that forks it."""
import contextlib
import glob
import os
import pathlib
import resource
import select
import signal

from club import ALICE, ClubTest, text_of
from rig import wait_for


def about(process, name):
    return pathlib.Path(f"/proc/{process}/{name}").read_text()


def children(process):
    return [int(child) for child in about(process, f"task/{process}/children").split()]


def files(process):
    return [os.readlink(path) for path in glob.glob(f"/proc/{process}/fd/*")
            if int(os.path.basename(path)) > 2]


def standby(daemon, but=None):
    """The helper and its two readers, the next first, once they are confined and asleep."""
    def look():
        with contextlib.suppress(FileNotFoundError, ProcessLookupError, ValueError):
            [helper] = children(daemon.pid)
            reader, spare = children(helper)
            three = helper, reader, spare
            limits = [resource.prlimit(each, resource.RLIMIT_AS)[1] for each in (reader, spare)]
            if (reader != but and resource.RLIM_INFINITY not in limits
                    and all("(sleeping)" in about(process, "status") for process in three)):
                return three
        return None
    return wait_for(look, "a waiting reader")


class Standby(ClubTest):
    def setUp(self):
        self.start_bridge()

    def assert_answered(self, quotation=b""):
        self.club.deliver(self.club.answer(self.red, "1st move 24,40").as_bytes() + quotation)
        [receipt] = wait_for(lambda: self.club.mail(ALICE), "a receipt")
        self.assertIn("24,40", text_of(receipt))
        self.assertEqual(glob.glob(self.club.path("quarantine", "*")), [])

    def handles(self, processes):
        handles = [os.pidfd_open(process) for process in processes]
        for handle in handles:
            self.addCleanup(os.close, handle)
        return handles

    def assert_ended(self, handles):
        wait_for(lambda: len(select.select(handles, [], [], 0)[0]) == len(handles), "their end")

    def test_each_mail_has_a_new_confined_reader_with_none_of_the_daemons_files(self):
        with self.club.daemon() as daemon:
            reader = None
            for _ in range(3):
                helper, reader, spare = standby(daemon, but=reader)
                self.assertEqual(resource.prlimit(reader, resource.RLIMIT_CPU), (5, 6))
                self.assertEqual(resource.prlimit(reader, resource.RLIMIT_CORE), (0, 0))
                for process in (helper, reader, spare):
                    self.assertEqual([name[:7] for name in files(process)], ["socket:"])
                self.assert_answered()
            standby(daemon, but=reader)

    def test_no_mail_is_blamed_for_what_befell_them_while_they_waited(self):
        with self.club.daemon() as daemon:
            reader = None
            for victim in (0, 1, 2):
                for number in (signal.SIGKILL, signal.SIGSEGV, signal.SIGSTOP):
                    with self.subTest(victim=victim, signal=number):
                        three = standby(daemon, but=reader)
                        handles, reader = self.handles(three), three[1]
                        resource.prlimit(three[victim], resource.RLIMIT_CORE, (0, 0))
                        os.kill(three[victim], number)
                        for _ in three:
                            self.assert_answered()
                        self.assert_ended(handles)
            helper = standby(daemon, but=reader)[0]
            self.assertEqual([name[:7] for name in files(helper)], ["socket:"])
        self.assertEqual(self.club.status()["state"], "running")

    def test_a_large_mail_and_a_reload_leave_the_reader_waiting(self):
        with self.club.daemon() as daemon:
            before = standby(daemon)
            daemon.send_signal(signal.SIGHUP)
            self.assert_answered(b"> x\n" * 50000)
            self.assertEqual(standby(daemon), before)
            self.assert_answered()
            standby(daemon, but=before[1])

    def test_they_end_with_a_daemon_that_is_stopped_or_killed(self):
        with self.club.daemon() as daemon:
            handles = self.handles(standby(daemon))
        self.assert_ended(handles)
        with self.assertRaisesRegex(AssertionError, "exited -9"), self.club.daemon() as daemon:
            handles = self.handles(standby(daemon))
            daemon.kill()
        self.assert_ended(handles)
