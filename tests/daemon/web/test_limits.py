"""The stated limits, and that one client holds up no other."""
import contextlib
import os
import resource
import signal
import socket
import sqlite3

from club import ALICE
from rig import wait_for
from web import Answer, WebTest

BODY, HEADERS, CONNECTIONS, STREAMS, WAITING = 64 * 1024, 16 * 1024, 2000, 1000, 16


class Limits(WebTest):
    def setUp(self):
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    def begin(self, text):
        """A connection that has sent only that."""
        client = socket.create_connection(("127.0.0.1", self.web.port), timeout=120)
        self.addCleanup(client.close)
        client.sendall(text.encode())
        return client

    def answers(self, connections):
        with contextlib.ExitStack() as stack:
            return [Answer(stack.enter_context(contextlib.closing(connection)).getresponse())
                    for connection in connections]

    def test_bodies_and_headers(self):
        web = self.start_table()
        longest = "1st hold\n".ljust(BODY - 1, "\n") + "#"
        self.assertEqual(web.ask("check?turn=1", self.red, longest).status, 200)
        for body in (longest + "#", longest * 40, iter([longest.encode(), b"ready"])):
            self.assertEqual(web.ask("orders?turn=1", self.red, body).status, 413)
        promise = self.begin("POST /api/v1/orders HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n")
        self.assertIn(b" 413 ", promise.recv(100))
        self.assertEqual([web.ask("report", self.red, headers={"X": "x" * size}).status
                          for size in (HEADERS - 500, HEADERS)], [200, 400])
        self.assertIn(b" 400 ", self.begin("Hello\r\n\r\n").recv(100))
        self.assertEqual(web.call("report", self.red)["pending"], [])

    def spend(self, route, token, **options):
        """Asks until it is refused, and gives how often it was not."""
        for count in range(100000):
            answer = self.web.ask(route, token, **options)
            if answer.status == 429:
                self.assert_refused(answer, 429, "too-many")
                self.assertGreaterEqual(int(answer.headers["Retry-After"]), 1)
                return count
        self.fail("it was never refused")

    def test_too_many_requests_refuse_only_their_sender(self):
        web = self.start_table()
        first, second = ({"X-Forwarded-For": f"192.0.2.9, 192.0.2.{last}"} for last in (1, 2))
        self.assertGreaterEqual(self.spend("report", "wrong", headers=first), 200)
        self.assertEqual(web.ask("report", self.public, headers=first).status, 200)
        self.assertGreaterEqual(self.spend("report?turn=9", self.public, headers=first), 199)
        self.assertEqual(web.ask("report", self.public, headers=second).status, 200)
        self.assertGreaterEqual(self.spend("ledger", self.red), 200)
        self.assertEqual(web.ask("report", self.blue).status, 200)
        wait_for(lambda: web.ask("report", self.red).status == 200, "the allowance's return")

    def test_a_seats_orders_are_limited_and_its_mail_is_still_answered(self):
        web, club = self.start_table(mails_per_hour=3), self.club
        self.assertEqual(self.spend("orders?turn=1", self.red, body="1st hold"), 3)
        self.assertEqual(web.ask("check?turn=1", self.red, "ready").status, 200)
        club.serve()
        self.assert_says(club.exchange(club.mail(ALICE)[0], "new link")[0], "no longer works")

    def test_a_request_that_never_ends_holds_up_no_other_and_no_mail(self):
        web, club = self.start_table(), self.club
        web.call("report", self.red)
        [worker] = web.workers()
        os.kill(worker, signal.SIGSTOP)
        try:
            stuck = [web.send("check?turn=1", self.red, "1st hold") for _ in range(1 + WAITING)]
            web.call("report", self.blue)
            self.assert_refused(web.ask("report", self.red), 429, "too-many")
            self.assertEqual(len(web.workers()), 2)
            self.assertTrue(web.call("orders?turn=1", self.blue, "say Hello?")["ok"])
            club.serve()
            self.assert_says(club.exchange(club.mail(ALICE)[0], "2nd hold")[0], "2nd will")
        finally:
            os.kill(worker, signal.SIGKILL)
        self.assertEqual(sorted(answer.status for answer in self.answers(stuck)),
                         [200] * WAITING + [503])
        web.await_log("a worker died")

    def test_while_the_database_is_locked_orders_wait_and_the_rest_is_answered(self):
        tokens = self.start_teams()
        web = self.web
        with contextlib.closing(sqlite3.connect(self.club.path("fieldpost.db"))) as database:
            database.execute("BEGIN IMMEDIATE")
            waiting = [web.send("orders?turn=1", token, "say Hello") for token in tokens[1:]]
            self.assertTrue(web.call("check?turn=1", tokens[0], "1st hold")["ok"])
            self.assertLessEqual(len(web.workers()), 2)
        self.assertEqual([answer.status for answer in self.answers(waiting)], [200] * 3)

    def test_writers_take_turns(self):
        web = self.start_table()
        with contextlib.closing(sqlite3.connect(self.club.path("fieldpost.db"))) as database:
            database.execute("BEGIN IMMEDIATE")
            waiting = []
            for token in (self.red, self.red, self.red, self.blue):
                waiting.append(web.send("orders?turn=1", token, "say Hello"))
                web.call("report", self.public)
        self.answers(waiting)
        self.club.run("end", "demo")
        self.assertEqual([line["seat"] for line in self.club.report()["chat"]],
                         ["red", "blue", "red", "red"])

    def test_spectators_who_ask_at_once_are_all_answered(self):
        web = self.start_table()
        expected = web.ask("report", self.public).body
        [worker] = web.workers()
        os.kill(worker, signal.SIGSTOP)
        try:
            crowd = [web.send("report", self.public) for _ in range(100)]
            web.ask("/")
        finally:
            os.kill(worker, signal.SIGCONT)
        self.assertEqual({answer.body for answer in self.answers(crowd)}, {expected})

    def test_slow_clients_make_room_for_others(self):
        web = self.start_table()
        stream = web.events(self.blue)
        self.addCleanup(stream.close)
        stream.next()
        slow = [self.begin("POST /api/v1/check HTTP/1.1\r\nContent-Length: 9\r\n\r\nre")
                for _ in range(CONNECTIONS)]
        web.call("orders?turn=1", self.red, "ready")
        self.assertEqual(stream.next()["turn"], 1)
        with contextlib.suppress(ConnectionResetError):
            self.assertEqual(slow[0].recv(1), b"")
        slow[-1].sendall(b"ady now")
        self.assertIn(b" 401 ", slow[-1].recv(100))

    def test_too_many_streams_cost_the_link_that_has_most(self):
        web = self.start_table()
        streams = [web.events(token) for token in [self.red] + [self.public] * STREAMS]
        for stream in streams:
            self.addCleanup(stream.close)
        self.club.run("end", "demo")
        self.assertEqual([(stream.next()["turn"], (stream.next() or {}).get("turn"))
                          for stream in streams[:3]], [(0, 1), (0, None), (0, 1)])

    def test_clients_that_go_leave_nothing_open(self):
        web = self.start_table()
        web.call("report", self.red)

        def sockets():
            folder = f"/proc/{web.process.pid}/fd"
            with contextlib.suppress(FileNotFoundError):
                return sum("socket" in os.readlink(f"{folder}/{name}")
                           for name in os.listdir(folder))
        for _ in range(20):
            web.events(self.red).close()
            web.send("check?turn=1", self.blue, "status").close()
            self.begin("GET / HT").close()
        wait_for(lambda: sockets() == 1 + len(web.workers()), "only its own sockets")
