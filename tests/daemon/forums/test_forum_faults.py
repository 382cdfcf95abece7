"""Forums that are down, slow, strict or busy: nothing is lost or doubled."""
import contextlib
import signal
import socket
import subprocess
import time

from club import ALICE, BOB, DAY, HOST, HOUR, moment, words_of
from forum_club import READY, TOPIC, ForumTest, words
from mock_discourse import Discourse
from mock_mail import ImapMock
from mock_nodebb import NodeBB
from rig import Rig, section, wait_for

NOW = "2030-03-01T12:00:00Z"
FOREVER = float("inf")
WRITES = r"POST /(posts\.json|api/v3/(chats|topics))"
READS_A_THREAD = r"GET /(t/|api/topic/|api/v3/chats/\d+/messages)"


class Faults:
    def serve_until_sent(self):
        for _ in range(40):
            self.club.run("serve", "--once", status=None)
            if '"outbox": 0' in self.club.run("status", "--json").stdout:
                return
        self.fail("the outbox never emptied")

    def test_whichever_answer_is_lost_each_post_is_made_once(self):
        forum = self.open_forum({"longest_message": 3000 if self.MAKE is Discourse else 1000},
                                maps="on")
        forum.fail(WRITES, "lost", times=FOREVER)
        self.club.new("demo", None, "--forum", TOPIC, red="club:alice", blue="bot")
        self.serve_until_sent()
        forum.write(self.room("alice"), "alice", READY)
        self.serve_until_sent()
        self.assert_whole_and_once()
        self.assertEqual((len(forum.topics), len(forum.conversations)), (1, 1))
        self.assertEqual(self.turn(), 2)
        self.assertEqual(len(forum.uploads), len(forum.topics[0].posts) + 2)

    def test_a_daemon_killed_while_a_post_is_made_does_not_make_it_again(self):
        self.start("--forum", TOPIC)
        self.club.orders("red", "ready")
        for _ in range(3):
            def post_and_kill(request):
                answer = self.forum.route(request)
                daemon.kill()
                return answer
            self.forum.fail(WRITES, post_and_kill)
            daemon = subprocess.Popen(self.club.command("serve"), stderr=subprocess.DEVNULL)
            self.assertEqual(daemon.wait(60), -signal.SIGKILL)
        self.club.serve()
        self.assert_whole_and_once()
        self.assertEqual(len(self.forum.topics[0].posts), 2)

    def test_every_kind_of_outage_holds_the_deadline_and_loses_nothing(self):
        self.start("--forum", TOPIC, now=NOW, reminder="off")
        self.club.advance(3 * DAY - 60)
        self.forum.write(self.forum.topics[0], "alice", "@referee 1st move 24,11")
        self.club.advance(120)
        for pattern, how in [("GET", 503), ("GET", "cut"), ("GET", 401), ("GET", 404),
                             ("GET", lambda _: (200, "<html>Back soon</html>")),
                             ("GET", lambda _: (200, {})), (READS_A_THREAD, 500),
                             (READS_A_THREAD, 429), (READS_A_THREAD, lambda _: (200, {}))]:
            self.forum.fail(pattern, how, times=FOREVER)
            self.assertIn("forum club: ", self.serve_failing())
            self.assertEqual(self.turn(), 0, how)
            self.forum.mend()
        self.club.serve()
        self.assertEqual(self.turn(), 1)
        self.assertIn("24,11", self.news(self.forum.topics[0]))
        self.assert_whole_and_once()

    def break_thread(self, thread):
        self.forum.fail(rf"/(t|topics?|chats)/{thread.number}\b", 500, times=FOREVER)

    def test_a_broken_conversation_holds_only_its_own_game_and_the_host_is_told(self):
        self.start(now=NOW, reminder="off", host_address=HOST, digest="off",
                   forum_keys={"poll": "1s"})
        self.club.new("other", None, red="club:alice", blue="club:carol")
        self.club.serve()
        self.club.advance(2 * DAY)
        self.forum.write(self.room("alice"), "alice", "1st move 24,11")
        self.break_thread(self.room("alice"))
        self.break_thread(self.forum.message("dave_2", "Hello there, referee"))
        # They sink to a later page of the list.
        for _ in range(40):
            self.forum.message("dave_2", "Is anybody there?")
        self.assertIn("cannot be read: the forum answered 500", self.serve_failing())
        self.assertEqual(self.club.mail(HOST), [])
        self.club.advance(DAY + 60)
        self.serve_failing()
        tries = []
        self.forum.faults[0].how = lambda _: tries.append(1) or (500, "")
        # Only a daemon's first read goes through the whole list.
        with self.club.daemon():
            wait_for(lambda: len(tries) > 1, "a second read")
        self.assertLess(moment(self.club.status()["deadline"]), self.club.now)
        self.assertEqual((self.turn(), self.turn("other")), (0, 1))
        self.assertIn("turn 1", self.news(self.room("carol", "other")))
        self.assertEqual(sorted(("no deadline fires in demo" in words_of(mail),
                                 "holds up no game" in words_of(mail))
                                for mail in self.club.mail(HOST)), [(False, True), (True, False)])
        self.forum.mend()
        self.club.serve()
        self.assertIn("24,11", self.news(self.room("alice")))
        self.assertEqual(moment(self.club.status()["deadline"]), self.club.now + DAY)

    def test_the_host_can_free_a_game_from_a_broken_thread(self):
        self.start("--forum", TOPIC, now=NOW, reminder="off")
        self.forum.write(self.room("alice"), "alice", "1st move 24,11")
        self.break_thread(self.room("alice"))
        self.break_thread(self.forum.topics[0])
        self.club.advance(3 * DAY + 60)
        self.serve_failing()
        self.club.run("unwatch", "demo", "--forum", TOPIC)
        self.serve_failing()
        self.assertEqual(self.turn(), 0)
        self.club.run("replace-player", "demo", "red", "club:alice")
        for _ in range(2):
            self.serve_failing()
            self.club.advance(3 * DAY + 60)
        self.assertEqual(self.turn(), 1)

    def test_a_proxy_that_finds_nothing_from_any_request_on_loses_no_order(self):
        self.start(now=NOW, reminder="off")
        self.club.advance(3 * DAY - 60)
        self.forum.write(self.room("alice"), "alice", "1st move 24,11")
        self.club.advance(120)
        for answered in range(40):
            self.forum.fail("GET", 404, times=FOREVER, after=answered)
            self.club.run("serve", "--once", status=None)
            self.forum.mend()
            if self.turn() == 1:
                break
        self.assertIn("1st moved 6 inches", self.club.run("report", "demo", "red").stdout)

    def test_a_read_that_began_before_the_deadline_does_not_fire_it(self):
        self.start(now=NOW, reminder="off")
        self.club.advance(3 * DAY - 60)

        def last_moment(request):
            answer = self.forum.route(request)
            self.forum.write(self.room("alice"), "alice", "1st move 24,11")
            self.club.advance(120)
            return answer
        # The list is fetched twice, with an empty page between.
        self.forum.write(self.room("bob"), "bob", "say good luck")
        self.forum.fail(r"GET /(topics/private-messages/|api/v3/chats$)", last_moment, after=2)
        self.club.serve()
        self.assertEqual((self.forum.faults[0].times, self.turn()), (0, 0))
        self.club.serve()
        self.assertEqual(self.turn(), 1)
        self.assertIn("24,11", self.news(self.room("bob")))

    def test_posts_queued_for_a_moderator_come_once_and_in_order(self):
        forum = self.open_forum()
        forum.queueing = True
        forum.fail(r"POST /(posts\.json|api/v3/topics)", "lost", after=2 * (self.MAKE is Discourse))
        self.club.new("demo", None, "--forum", TOPIC, red="club:alice", blue="club:bob")
        self.serve_failing()
        self.tell("alice", READY)
        self.assertIn("waiting for a moderator", self.club.serve())
        self.assertEqual((len(forum.queue), forum.topics), (1, []))
        forum.approve()
        forum.fail(r"POST /(posts\.json|api/v3/topics)", "lost")
        self.serve_until_sent()
        self.tell("bob", "@referee ready please", forum.topics[0])
        forum.approve()
        self.assertEqual([text.count("Stamp") for text in forum.topics[0].texts()], [1, 1, 1])
        self.assert_whole_and_once()

    def test_orders_count_in_a_topic_that_a_moderator_has_just_passed(self):
        self.open_forum().queueing = True
        self.club.new("demo", None, "--forum", TOPIC, red="club:alice", blue="club:bob")
        self.club.serve()
        self.forum.approve()
        self.assertIn("24,11", self.tell("alice", "@referee 1st move 24,11", self.forum.topics[0]))

    def test_a_topic_that_a_moderator_rejected_is_opened_by_the_next_post(self):
        self.open_forum().queueing = True
        self.club.new("demo", None, "--forum", TOPIC, red="club:alice", blue="club:bob")
        self.club.serve()
        self.forum.queue.clear()
        self.forum.queueing = False
        self.tell("alice", READY)
        self.assertIn("Stamp 1", self.news(self.forum.topics[0]))

    def test_orders_are_found_behind_many_pages(self):
        self.start("--forum", TOPIC)
        forum, room, (topic,) = self.forum, self.room("alice"), self.forum.topics
        forum.write(room, "alice", "1st move 24,11")
        forum.write(topic, "alice", "@referee 2nd move 12,9")
        for number in range(65):
            forum.write(topic, "carol", f"Remark number {number} from the gallery")
            forum.write(room, "alice", f"> only a quotation, {number}")
            room.posts[-1].deleted = True
            forum.message("carol", "Hello, referee")
        self.club.serve()
        receipts = self.news(room)
        self.assertEqual(receipts.count("[proof"), 2)
        self.assertRegex(receipts, "24,11.*24,11.*12,9")

    def test_a_member_or_category_that_is_not_there_is_reported(self):
        self.open_forum(host_address=HOST, digest="off")
        self.club.new("demo", None, "--forum", "club:knitting", red="club:alise", blue="club:bob")
        self.forum.fail("", 404, times=FOREVER)
        self.serve_failing()
        self.assertEqual(self.club.status()["state"], "running")
        self.forum.mend()
        self.club.serve()
        alerts = " ".join(words_of(mail) for mail in self.club.mail(HOST))
        self.assertIn('no member "alise"', alerts)
        self.assertIn('no category "knitting"', alerts)
        self.assertEqual(self.club.status()["state"], "paused")
        self.club.run("replace-player", "demo", "red", "club:alice")
        self.club.run("resume", "demo")
        self.club.serve()
        self.tell("alice", READY)
        self.assertEqual(self.turn(), 1)


class OnDiscourse(Faults, ForumTest):
    MAKE = Discourse

    def test_a_spent_quota_of_messages_holds_up_only_that_letter(self):
        def spent(request):
            request.reply_headers["Retry-After"] = 3000
            return 429, {"errors": ["Please wait."], "error_type": "rate_limit"}
        self.open_forum(now=NOW).fail(WRITES, spent)
        self.club.new("demo", None, red="club:alice", blue="club:bob")
        for members in ["bob"], ["bob"], ["bob", "alice"]:
            self.club.run("serve", "--once", status=None)
            self.assertEqual([each.members[1] for each in self.forum.conversations], members)
            self.club.advance(1501)


class OnNodeBB(Faults, ForumTest):
    MAKE = NodeBB

    def test_a_players_queued_post_is_found_where_it_was_written_and_for_that_turn(self):
        self.start("--forum", TOPIC, blue="bot")
        topic, = self.forum.topics
        first = self.forum.write(topic, "carol", "Good luck to both")
        for number in range(25):
            self.forum.write(topic, "carol", f"Remark number {number}")
        for answer in "turn 3: your move", "a turn that has already passed":
            self.club.serve()
            self.forum.write(topic, "alice", "@referee ready").time = first.time
            self.club.serve()
            self.assertIn(answer, self.news(self.room("alice")))
        self.assertEqual(self.turn(), 2)


class OnEither(ForumTest):
    """These do not depend on the make."""
    MAKE = Discourse

    def test_a_long_outage_alerts_the_host_and_gives_time_back(self):
        self.start(now=NOW, reminder="off", host_address=HOST, digest="off")
        self.club.new("post", None)
        self.club.serve()
        self.club.advance(2 * DAY)
        self.forum.fail("", 502, times=FOREVER)
        self.serve_failing()
        self.club.advance(DAY + 60)
        self.serve_failing()
        self.assertEqual((self.turn(), self.turn("post")), (0, 1))
        self.assertIn("not been able to read the forum club", words_of(self.club.one_mail(HOST)))
        self.forum.mend()
        self.club.serve()
        self.assertEqual(moment(self.club.status()["deadline"]), self.club.now + DAY)

    @contextlib.contextmanager
    def mailbox_down(self):
        with open(self.club.path("fieldpost.conf")) as config:
            settings = config.read()
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            self.club.file("home/fieldpost.conf", settings + section("imap", {
                "host": "127.0.0.1", "port": deaf.getsockname()[1], "user": "u", "password": "p"}))
            yield
        self.club.file("home/fieldpost.conf", settings)

    def test_a_mail_outage_holds_only_games_with_a_mail_seat(self):
        self.start("--forum", "list@example.test", now=NOW, reminder="off")
        self.club.new("solo", None, red="club:alice", blue="bot")
        self.club.new("mixed", None, red="club:alice", blue=BOB)
        self.club.serve()
        self.club.advance(3 * DAY + 60)
        with self.mailbox_down():
            self.serve_failing()
        self.assertEqual([self.turn(game) for game in ("demo", "solo", "mixed")], [1, 2, 0])
        self.club.serve()
        self.assertEqual(self.turn("mixed"), 1)

    def test_nor_does_a_mail_that_the_server_withholds_hold_a_forum_game(self):
        rig = Rig()
        self.addCleanup(rig.close)
        self.start(now=int(time.time()), reminder="off")
        self.club.new("mixed", None, red="club:alice", blue=BOB)
        self.club.serve()
        imap = ImapMock(self, rig)
        imap.mails.append(self.club.letter(BOB, "Orders", "ready").as_bytes())
        imap.answer = lambda uid, wanted: []
        with open(self.club.path("fieldpost.conf"), "a") as config:
            config.write(imap.account())
        self.club.serve()
        self.club.advance(3 * DAY + 60)
        self.club.serve()
        self.assertEqual((self.turn(), self.turn("mixed")), (1, 0))

    def test_a_daemon_with_no_mailbox_keeps_a_forum_games_time(self):
        self.open_forum({"poll": "25m"}, reminder="off")
        self.club.new("demo", None, "--turn-time", "1s", red="club:alice", blue="club:bob")
        with self.mailbox_down(), self.club.daemon():
            wait_for(self.turn, "the deadline")

    def test_time_back_is_for_the_games_that_an_outage_touched(self):
        def deadline(game):
            return moment(self.club.status(game)["deadline"])

        self.start(now=NOW, reminder="off")
        self.club.new("mixed", None, red="club:alice", blue=BOB)
        with self.club.daemon():
            wait_for(lambda: '"outbox": 0' in self.club.run("status", "--json").stdout, "quiet")
        first = deadline("demo")
        with self.mailbox_down():
            # The daemon itself has been down, which touches every game.
            self.club.advance(2 * DAY + HOUR)
            self.serve_failing()
            self.assertEqual((deadline("demo"), deadline("mixed")),
                             (self.club.now + 3 * DAY, first))
            kept = deadline("demo")
            self.club.advance(2 * DAY + HOUR)
            self.serve_failing()
        self.club.serve()
        self.assertEqual((deadline("demo"), deadline("mixed")), (kept, self.club.now + 3 * DAY))

    def test_a_hanging_forum_holds_up_neither_mail_nor_another_forum_nor_a_stop(self):
        forum = self.open_forum({"poll": "1s"})
        stuck = self.MAKE()
        self.addCleanup(stuck.close)
        stuck.fail("", "hang", times=FOREVER)
        self.add_section("stuck", {**stuck.settings(), "timeout": "2m"})
        self.club.new("held", None, red="stuck:alice", blue=BOB)
        self.club.new("demo", None, red="club:alice", blue=ALICE)
        with self.club.daemon():
            wait_for(lambda: stuck.requests and forum.conversations and
                     "[proof" in words(self.room("alice").texts()), "the invitation")
            forum.write(self.room("alice"), "alice", READY)
            report = wait_for(lambda: [mail for mail in self.club.mail(ALICE)
                                       if "your move" in mail["Subject"]], "the mailed report")
            self.club.reply(report[0], "ready")
            wait_for(lambda: self.turn() == 2, "the second turn")
        self.assertEqual(len(stuck.requests), 1)

    def test_a_daemon_reads_for_a_deadline_without_waiting_for_its_poll(self):
        self.open_forum({"poll": "25m"}, reminder="off")
        self.club.new("demo", None, "--turn-time", "1s", red="club:alice", blue=BOB)
        with self.club.daemon():
            wait_for(self.turn, "the deadline")

    def test_a_slow_answer_times_out_and_is_not_doubled(self):
        self.start(forum_keys={"timeout": "1s"})
        self.forum.fail(WRITES, lambda request: self.forum.route(request) and
                        self.forum.released.wait() and (503, ""))
        self.forum.write(self.room("alice"), "alice", "1st move 24,11")
        self.assertIn("did not answer in time", self.serve_failing())
        self.club.serve()
        self.assert_whole_and_once()
        self.assertEqual(self.news(self.room("alice")).count("[proof"), 1)

    def test_retry_after_is_waited_out_even_across_a_restart(self):
        self.start(now=NOW)
        self.forum.fail(WRITES, (429, 1))
        self.assertIn("24,11", self.tell("alice", "1st move 24,11"))
        writes = [when for when, line in self.forum.requests if line.startswith("POST")]
        self.assertGreaterEqual(max(b - a for a, b in zip(writes[-5:], writes[-5:][1:])), 1)
        for pattern in WRITES, "GET":
            self.forum.fail(pattern, (429, 600))
            self.forum.write(self.room("alice"), "alice", "2nd move 12,9")
            self.serve_failing()
            self.forum.requests.clear()
            self.club.advance(599)
            self.assertIn("asked to be left alone", self.serve_failing())
            self.assertEqual(self.forum.requests, [])
            self.club.advance(2)
            self.club.serve()
            self.assertEqual(self.news(self.room("alice")).count("[proof"), 1)

    def test_a_refused_letter_holds_up_no_other_and_is_given_up_only_in_the_end(self):
        self.start("--forum", TOPIC, now=NOW, host_address=HOST, digest="off")
        self.forum.topics[0].closed = True
        self.club.new("other", None, "--forum", TOPIC, red="club:carol", blue="bot")
        self.assertIn("turn 1", self.tell("alice", READY))
        self.assertEqual([len(topic.posts) for topic in self.forum.topics], [1, 1])
        for _ in range(14):
            self.assertIn("was put off", self.club.serve())
        self.assertEqual(self.club.mail(HOST), [])
        self.club.serve()
        self.assertIn(f"{TOPIC} was refused for good", words_of(self.club.one_mail(HOST)))

    def test_the_clock_starts_when_the_report_is_there_whole(self):
        self.open_forum(now=NOW).fail(WRITES, 500, times=FOREVER)
        self.club.new("demo", None, red="club:alice", blue="bot")
        self.serve_failing()
        self.club.advance(5 * HOUR)
        self.forum.mend()
        self.club.serve()
        self.assertEqual(moment(self.club.status()["deadline"]), self.club.now + 3 * DAY)

    def test_after_a_restore_no_order_is_taken_for_another_turn(self):
        self.start(blue="bot")
        backup = self.club.folder + "/backup"
        self.club.run("backup", backup)
        self.tell("alice", READY)
        self.tell("alice", "1st move 24,11")
        self.club.run("restore", backup)
        self.club.serve()
        self.assertEqual((self.club.status()["state"], self.turn()), ("paused", 0))
        self.assertNotIn("24,11", self.news(self.room("alice")))
