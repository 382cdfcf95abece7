"""Every mail in the mailbox is fetched, and is answered once."""
import imaplib
import time

from club import words_of
from mock_mail import Conversation, ImapMock
from rig import Rig, wait_for
from served import ServedTest, answer


class Imap(ServedTest):
    @classmethod
    def setUpClass(cls):
        cls.rig = Rig()
        cls.addClassCleanup(cls.rig.close)

    def setUp(self):
        super().setUp()
        self.first = self.invitation()
        self.mailbox = self.folder.name.replace("_", "-")

    def reply(self, number):
        return answer(self.first, "status", number)

    def use_dovecot(self):
        self.configure(self.rig.account("imap", mailbox=self.mailbox, poll="25m"))
        with self.rig.player("referee").imap() as session:
            session.create(self.mailbox)

    def deliver(self, raw, arrived=None):
        with self.rig.player("referee").imap() as session:
            session.append(self.mailbox, None,
                           imaplib.Time2Internaldate(arrived or time.time()), raw)

    def use_mock(self, poll="25m", **script):
        mock = ImapMock(self, self.rig, **script)
        self.configure(mock.account(poll=poll, timeout="2m"))
        return mock

    def test_idle_wakes_the_daemon_and_the_mail_stays_unseen(self):
        self.use_dovecot()
        self.serve().await_notice("STATUS=")
        for number in (1, 2):
            self.deliver(self.reply(number))
            self.await_receipt(number)
        with self.rig.player("referee").imap() as session:
            session.select(self.mailbox)
            self.assertEqual(session.search(None, "UNSEEN")[1], [b"1 2"])

    def test_mail_from_before_the_home_was_made_is_not_answered(self):
        self.use_dovecot()
        self.deliver(self.reply(1), time.time() - 400 * 86400)
        self.deliver(self.reply(2))
        self.deliver(self.reply(3), time.time() - 600)
        for _ in range(2):
            self.fieldpost("serve", "--once")
            self.assertEqual([len(self.receipts(number)) for number in (1, 2, 3)], [0, 1, 0])

    def test_a_renumbered_mailbox_loses_nothing_and_repeats_nothing(self):
        self.use_dovecot()
        for number in (1, 2, 3):
            self.deliver(self.reply(number))
        self.fieldpost("serve", "--once")
        with self.rig.player("referee").imap() as session:
            session.delete(self.mailbox)
            session.create(self.mailbox)
        self.deliver(self.reply(4))
        self.deliver(self.reply(3))
        self.assertIn("renumbered", self.fieldpost("serve", "--once"))
        self.assertEqual([len(self.receipts(number)) for number in (1, 2, 3, 4)], [1] * 4)

    def test_the_last_mail_is_not_fetched_again(self):
        mock = self.use_mock()
        mock.mails.append(self.reply(1))
        for _ in range(3):
            self.fieldpost("serve", "--once")
        self.assertEqual((mock.count("UID FETCH 2:*"), mock.count("BODY.PEEK[]")), (2, 1))

    def test_a_backlog_is_fetched_in_batches(self):
        mock = self.use_mock()
        mock.mails += [b"From: x@example.test\r\n\r\n%d\r\n" % n for n in range(120)]
        mock.mails.append(self.reply(1))
        self.fieldpost("serve", "--once")
        self.assertEqual((mock.count("BODY.PEEK[]"), len(self.receipts(1))), (2, 1))

    def test_a_fetch_that_is_cut_short_loses_nothing(self):
        def cut(talk):
            return talk.hang_up() if "BODY" in mock.heard[-1] else None

        mock = self.use_mock(FETCH=cut)
        mock.mails.append(self.reply(1))
        self.assertIn("closed the connection", self.fieldpost("serve", "--once", status=1))
        mock.script.clear()
        self.fieldpost("serve", "--once")
        self.assertEqual(len(self.receipts(1)), 1)

    def test_only_the_start_of_an_oversize_mail_is_fetched(self):
        mock = self.use_mock()
        mock.mails.append(self.reply(1))
        mock.claimed_size = 32 * 1024 * 1024 + 1
        self.fieldpost("serve", "--once")
        self.assertEqual(mock.count("BODY.PEEK[]"), mock.count("BODY.PEEK[]<0.262144>"))
        self.assertIn("32 MiB", words_of(self.receipts(1)[0]))

    def assert_announcement_is_heard(self, step, reply):
        def announce(talk):
            del mock.script[step]
            mock.mails.append(self.reply(1))
            return reply.format(tag=talk.tag)

        mock = self.use_mock(**{step: announce})
        self.serve()
        self.await_receipt(1)

    def test_mail_announced_with_the_start_of_idle_is_fetched(self):
        self.assert_announcement_is_heard("IDLE", "+ idling\r\n* 1 EXISTS")

    def test_mail_announced_before_the_start_of_idle_is_fetched(self):
        self.assert_announcement_is_heard("IDLE", "* 1 EXISTS\r\n+ idling")

    def test_mail_announced_during_a_fetch_is_fetched(self):
        self.assert_announcement_is_heard("FETCH", "* 1 EXISTS\r\n{tag} OK done")

    def test_polling_finds_what_idle_never_announces(self):
        mock = self.use_mock(poll="1s")
        self.serve()
        wait_for(lambda: mock.count("IDLE"), "IDLE")
        mock.mails.append(self.reply(1))
        self.await_receipt(1)

    def test_a_server_without_idle_is_polled(self):
        mock = self.use_mock(poll="1s")
        mock.offers = "IMAP4rev1"
        self.serve().await_notice("STATUS=")
        mock.mails.append(self.reply(1))
        self.await_receipt(1)
        self.assertEqual(mock.count("IDLE"), 0)

    def test_a_server_that_refuses_idle_is_polled(self):
        mock = self.use_mock(poll="1s", IDLE=lambda talk: f"{talk.tag} NO not today")
        self.serve()
        wait_for(lambda: mock.count("IDLE"), "IDLE")
        mock.mails.append(self.reply(1))
        self.await_receipt(1)
        self.assertEqual((mock.count("IDLE"), len(mock.conversations)), (1, 1))

    def test_small_talk_at_the_start_of_idle_causes_no_fetch(self):
        mock = self.use_mock(IDLE="* OK hello\r\n+ idling\r\n* OK still here")
        daemon = self.serve()
        wait_for(lambda: mock.count("IDLE"), "IDLE")
        time.sleep(0.3)
        daemon.stop()
        self.assertEqual(mock.count("IDLE"), 1)

    def test_a_dropped_connection_is_made_again(self):
        mock = self.use_mock()
        self.serve()
        wait_for(lambda: mock.count("IDLE"), "IDLE")
        mock.mails.append(self.reply(1))
        mock.conversations[0].hang_up()
        self.await_receipt(1)

    def test_a_stop_does_not_wait_for_a_silent_server(self):
        mock = ImapMock(self, self.rig, NOOP=Conversation.stall)
        self.configure(mock.account(timeout="2m"))
        daemon = self.serve()
        wait_for(lambda: mock.count("NOOP"), "NOOP")
        self.assertEqual(daemon.stop(), 0)
