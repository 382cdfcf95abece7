"""The daemon waits out a server that is down, and nothing is lost meanwhile."""
import time

from club import ALICE, BOB
from mock_mail import SmtpMock
from rig import Rig, wait_for
from served import ServedTest, answer


class Outages(ServedTest):
    def setUp(self):
        super().setUp()
        self.rig = Rig()
        self.addCleanup(self.rig.close)

    def turn(self):
        return self.club.report(game="test")["turn"]

    def test_the_daemon_rides_out_dovecot_being_stopped(self):
        self.configure(self.rig.account("imap"), self.rig.account("smtp"))
        daemon = self.serve()
        daemon.await_notice("STATUS=Waiting")
        self.rig.stop()
        self.new_game()
        daemon.await_log(f"smtp localhost:{self.rig.env['SUBMISSION_PORT']}: cannot connect")
        wait_for(lambda: daemon.drain() or daemon.notices[-1].startswith("STATUS=imap "),
                 "the outage in the status")
        self.rig.start()
        alice = self.rig.player("alice")
        [invitation] = alice.wait()
        reply = alice.reply(invitation, "status")
        self.assertEqual([mail["In-Reply-To"] for mail in alice.wait()], [reply["Message-ID"]])
        self.assertEqual(daemon.log().count("working again"), 2, daemon.log())
        self.assertNotIn(self.rig.password, daemon.log())

    def test_no_deadline_fires_while_the_mailbox_cannot_be_read(self):
        self.configure(self.rig.account("imap"))
        self.new_game("--turn-time", "2s")
        self.fieldpost("serve", "--once")
        self.rig.player("alice").send(answer(self.sent(ALICE)[0], "1st move 24,9"))
        self.rig.stop()
        time.sleep(3)
        self.assertIn("cannot connect", self.fieldpost("serve", "--once", status=1))
        self.assertEqual(self.turn(), 0)
        self.rig.start()
        self.serve()
        wait_for(self.turn, "the deadline")
        report = self.club.report("red", "test", turn=1)
        self.assertIn([24, 9], [unit["at"] for unit in report["units"]])

    def test_an_outage_is_logged_once_and_the_watchdog_is_fed_through_it(self):
        mock = SmtpMock(self, self.rig, greeting="421 4.3.2 Closed for repairs")
        self.configure(mock.account())
        self.new_game()
        daemon = self.serve(WATCHDOG_USEC="400000")
        wait_for(lambda: daemon.drain() or len(mock.conversations) >= 2, "a second try")
        mock.script.clear()
        daemon.await_log(f"sent a mail to {BOB}")
        self.assertEqual(daemon.log().count("Closed for repairs"), 1)
        self.assertIn("WATCHDOG=1", daemon.notices)
