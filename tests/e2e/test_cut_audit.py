"""Each way in which a host could get round the cut, against the player's own mails."""
import contextlib
import json
import os
import sqlite3

from club import BOB, HOUR, ClubTest

WORDS, OTHER_WORDS = "otter lantern gravel plum", "moss kettle ribbon walnut"


class CheatingHost(ClubTest):
    def setUp(self):
        club = self.start_bridge("--host-plays", "red", "--turn-time", "1d",
                                 now="2030-03-01T12:00:00Z")
        club.exchange(self.red, "1st force-march 24,28\nready")
        self.notice = club.one_mail(BOB)
        self.kept = [self.blue.path, self.notice.path]

    def tamper(self, sql, *values):
        with contextlib.closing(sqlite3.connect(self.club.path("fieldpost.db"))) as database:
            database.execute(sql, values)
            database.commit()

    def write_cut(self, words, notice=None, **options):
        """Bob keeps a copy. Whether it is delivered is up to the caller."""
        self.club.advance(60)
        mail = self.club.answer(notice or self.notice, f"Cut: {words}.\n\nBob", **options)
        self.kept.append(self.club.file(f"sent-{len(self.kept)}.eml", mail.as_bytes()))
        return mail

    def cut(self, words, notice=None):
        self.club.deliver(self.write_cut(words, notice))
        self.collect()

    def collect(self):
        self.club.serve()
        mails = self.club.mail(BOB)
        self.kept += [mail.path for mail in mails]
        return mails

    def ask_again(self):
        self.club.run("pause", "demo")
        self.club.run("resume", "demo")
        return self.collect()[-1]

    def assert_audits(self, status, *phrases):
        """While the game runs, and once it is over."""
        for _ in range(2):
            findings = " ".join(self.club.audit("demo", *self.kept, status=status).split())
            for phrase in phrases:
                self.assertIn(phrase, findings)
            self.club.run("end", "demo", status=None)

    def test_an_honest_host_passes(self):
        self.cut("too few")
        self.cut(WORDS, self.ask_again())
        self.assert_audits(0, "seal of your signed notice in 1 turn",
                           "words of your own mail in 1 turn")

    def test_orders_changed_after_the_notice(self):
        self.tamper("UPDATE games SET sealed = 'red: 1st move 24,9\n'")
        self.cut(WORDS)
        self.assert_audits(1, "orders were changed after that notice", "FAILED")

    def test_words_swapped(self):
        self.write_cut(WORDS, quote=False)
        self.club.reply(self.notice, "cut " + OTHER_WORDS)
        self.collect()
        self.assert_audits(1, f'cut with "{OTHER_WORDS}"', f'you sent "{WORDS}"', "swapped")

    def test_words_ignored_or_never_waited_for(self):
        self.tamper("UPDATE games SET (allowed, deadline, due) = (?1, ?1, ?1)", self.club.now)
        self.club.advance(HOUR)
        self.collect()
        self.assert_audits(0, "rolled before the notice's deadline")
        self.assertIn("no notice that asked for a cut",
                      " ".join(self.club.audit("demo", self.blue.path).split()))
        self.write_cut(WORDS)
        self.assert_audits(1, "your words were ignored")

    def test_asked_twice_with_other_orders(self):
        self.tamper("UPDATE games SET sealed = 'red: 1st move 24,9\n'")
        self.cut(WORDS, self.ask_again())
        self.assert_audits(1, "two different seals for turn 1")

    def test_asked_twice_for_other_words(self):
        self.write_cut(WORDS)
        self.cut(OTHER_WORDS, self.ask_again())
        self.assert_audits(1, "the host asked twice")

    def test_a_salt_on_the_other_sides_turn(self):
        self.cut(WORDS)
        self.tamper("UPDATE games SET (sealed, cut, unsettled) = ('', ?, 1)", OTHER_WORDS)
        self.club.serve()
        self.club.run("end", "demo")
        self.assertIn("There is a salt in turn 2", self.club.audit(status=1))

    def test_a_ledger_that_hides_the_hosts_seat_or_changes_a_salt(self):
        self.cut(WORDS)
        self.club.run("end", "demo")
        for change, fault in ((lambda it: it.pop("host_plays"), "the host's seat"),
                              (lambda it: it.update(host_plays="blue"), "the host's seat"),
                              (lambda it: it["turns"][1].update(salt="moss"), "stamp of turn 1")):
            ledger = self.club.ledger()
            change(ledger)
            done = self.club.run("audit", self.club.file("l.json", json.dumps(ledger)), status=1)
            self.assertIn(fault, " ".join(done.stdout.split()))

    def test_a_report_that_shows_other_words_than_were_used(self):
        os.makedirs(self.club.path("templates"), exist_ok=True)
        with open(self.club.path("templates", "house.txt"), "w") as style:
            style.write(f"cut.report.words = Turn {{turn}} was cut with {WORDS}.\n")
        self.club.reply(self.notice, "cut " + OTHER_WORDS)
        self.collect()
        self.assert_audits(1, "does not show the cut that the ledger has")
