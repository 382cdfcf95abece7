"""The API, as a player's program uses it."""
import contextlib
import json
import os
import sqlite3
import tempfile

from club import ALICE, BOB, CAROL, attachment, token_of, words_of
from rig import wait_for
from web import Solo, WebTest, link_in


def lines(answer):
    return [order["line"] for order in answer["pending"]]


def dump(club):
    with contextlib.closing(sqlite3.connect(club.path("fieldpost.db"))) as database:
        return list(database.iterdump())


class Calls(WebTest):
    def test_the_report_is_the_json_report(self):
        web = self.start_table()
        web.call("orders?turn=1", self.red, "1st move 24,9\nready")
        web.call("orders?turn=2", self.blue, "Paks dig in")
        for seat, token in [("red", self.red), ("blue", self.blue), ("public", self.public)]:
            for query, turn in [("", None), ("?turn=0", 0)]:
                self.assertEqual(web.call("report" + query, token),
                                 {**self.club.report(seat, turn=turn), "next_turn": 2})

    def test_a_check_says_what_orders_would_and_changes_nothing(self):
        web = self.start_table()
        text = "1st move 24,9\nShermens move 38,9\n2nd move 99,99\nNice weather\nready"
        before = dump(self.club)
        check = web.call("check?turn=1", self.red, text)
        self.assertEqual(web.call("check?turn=1", self.red, "say Hi\nnew link\nresign\nready")
                         ["standing"], "resolved")
        self.assertEqual(dump(self.club), before)
        self.assertEqual((check["ok"], check["standing"], check["ready"], lines(check)),
                         (False, "held-back", False, ["1st move 24,9"]))
        self.assertEqual([(error["line"], error["suggestion"]) for error in check["errors"]],
                         [(2, "Shermans move 38,9"), (3, None)])
        self.assertEqual(check["ignored"], [{"line": 4, "text": "Nice weather"}])
        self.assertIn("1st will move 4 inches", check["text"])
        taken = web.call("orders?turn=1", self.red, text)
        for member in set(taken) - {"notes", "text"}:
            self.assertEqual(taken[member], check[member], member)
        self.assertEqual(lines(web.call("orders?turn=1", self.red, "yes 1")),
                         ["1st move 24,9", "Shermans move 38,9"])

    def test_a_list_that_replaces_removes_only_its_writers_orders(self):
        red1, red2, *_ = self.start_teams()
        web = self.web
        web.call("orders?turn=1", red1, "1st move 24,9")
        web.call("orders?turn=1", red2, "2nd move 10,9\nShermans move 38,9\nready")
        for route in ("check", "orders"):
            answer = web.call(f"{route}?turn=1&replace=1", red2, "2nd move 10,8")
            self.assertEqual((lines(answer), answer["ready"]),
                             (["1st move 24,9", "2nd move 10,8"], False))
        self.assertEqual(lines(web.call("orders?turn=1&replace=1", red2, "")), ["1st move 24,9"])
        self.assertIn("red1", web.call("check?turn=1", red2, "1st hold")["errors"][0]["cause"])

    def test_a_replaced_list_takes_its_questions_with_it(self):
        web = self.start_table()
        web.call("orders?turn=1", self.red, "Shermens move 38,9")
        self.assertEqual(web.call("orders?turn=1&replace=1", self.red, "ready")["standing"],
                         "resolved")

    def test_a_mail_written_before_a_replacing_list_does_not_come_back(self):
        web, club = self.start_table(now="2030-01-01T12:00:00Z"), self.club
        club.serve()
        delayed = club.answer(club.one_mail(ALICE), "Shermans move 38,9")
        club.advance(600)
        web.call("orders?turn=1&replace=1", self.red, "1st move 24,9")
        club.deliver(delayed)
        club.serve()
        self.assertEqual(lines(web.call("report", self.red)), ["1st move 24,9"])

    def test_each_refusal_has_its_status(self):
        web = self.start_table()
        self.club.serve()
        flipped = self.red[:-1] + ("0" if self.red[-1] != "0" else "1")
        for token in (None, "x", flipped, self.red + "0", self.red.replace("x1x", "x2x"),
                      self.red.replace("x1x", "x99x"), self.public.replace("x0x", "x1x"),
                      self.red.replace("fw1", "fw7"), token_of(self.club.one_mail(ALICE))):
            for route, body in [("report", None), ("events", None), ("orders?turn=1", "ready")]:
                self.assert_refused(web.ask(route, token, body), 401, "bad-token")
        self.assert_refused(web.ask(f"report?token={self.red}"), 401, "bad-token")
        web.call("orders?turn=1", self.red, "ready")
        for route, token, body, status, error in [
                ("orders?turn=2", self.public, "ready", 403, "spectator"),
                ("check?turn=2", self.public, "ready", 403, "spectator"),
                ("orders?turn=1", self.blue, "ready", 409, "wrong-turn"),
                ("check?turn=3", self.blue, "ready", 409, "wrong-turn"),
                ("orders", self.blue, "ready", 400, "no-turn"),
                ("orders?turn=-2", self.blue, "ready", 400, "no-turn"),
                ("orders?turn=%", self.blue, "ready", 400, "bad-query"),
                ("orders?turn=2&replace=yes", self.blue, "ready", 400, "bad-query"),
                ("orders?turn=2", self.blue, " \n", 400, "no-orders"),
                ("orders?turn=2", self.blue, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 400, "not-text"),
                ("orders?turn=2", self.blue, None, 405, "wrong-method"),
                ("report", self.blue, "", 405, "wrong-method"),
                ("report?turn=2", self.blue, None, 404, "not-played"),
                ("ledger", self.blue, None, 409, "not-over"),
                ("nothing", self.blue, None, 404, "not-found"),
                ("/../fieldpost.db", None, None, 404, "not-found")]:
            self.assert_refused(web.ask(route, token, body), status, error)
        self.assertEqual(self.club.status()["turn"], 1)
        self.assertEqual(web.call("orders?turn=2", self.red, "1st hold")["standing"], "not-to-move")
        self.assertFalse(web.call("orders?turn=2", self.red, f"add alias {CAROL}")["ok"])
        self.club.run("end", "demo")
        self.assert_refused(web.ask("orders?turn=3", self.red, "ready"), 409, "game-over")

    def test_every_answer_has_the_policy_and_no_cookie(self):
        web = self.start_table()
        stream = web.events(self.red)
        self.addCleanup(stream.close)
        page = web.ask("/")
        for answer in (page, web.ask("/none"), web.ask("report"), web.ask("report", self.red),
                       web.ask("report", method="OPTIONS"), stream.response):
            policy = answer.headers["Content-Security-Policy"]
            self.assertIn("default-src 'none'", policy)
            self.assertNotIn("unsafe", policy)
            self.assertEqual(answer.headers["Referrer-Policy"], "no-referrer")
            self.assertEqual(answer.headers["X-Content-Type-Options"], "nosniff")
            self.assertEqual(answer.headers["Cache-Control"],
                             "no-cache" if answer is page else "no-store")
            self.assertIsNone(answer.headers["Set-Cookie"])
            self.assertIsNone(answer.headers["Access-Control-Allow-Origin"])
        again = web.ask("/", headers={"If-None-Match": page.headers["ETag"]})
        self.assertEqual((page.status, again.status, again.body), (200, 304, b""))

    def test_chat_brings_its_writer_no_mail(self):
        web = self.start_table()
        self.club.serve()
        self.club.mail(BOB)
        self.assertTrue(web.call("orders?turn=1", self.blue, "say Any time now")["ok"])
        self.club.serve()
        self.assertEqual(self.club.mail(BOB), [])
        self.assert_says(self.club.mail(ALICE)[-1], "Any time now")

    def test_a_paused_game_takes_orders_and_waits(self):
        web = self.start_table()
        self.club.run("pause", "demo")
        self.assertEqual(web.call("orders?turn=1", self.red, "ready")["standing"], "ready")
        self.assertEqual(web.call("report", self.red)["turn"], 0)
        self.club.run("resume", "demo")
        self.assertEqual(web.call("report", self.red)["turn"], 1)

    def test_a_game_that_does_not_replay_is_refused_and_others_go_on(self):
        web = self.start_table()
        self.club.new("other")
        with contextlib.closing(sqlite3.connect(self.club.path("fieldpost.db"))) as database:
            database.executescript("UPDATE turns SET fingerprint = '' WHERE game = 1")
        self.assert_refused(web.ask("report", self.red), 409, "halted")
        self.assertEqual(web.call("report", web.token("red", "other"))["game"], "other")


class Events(WebTest):
    def test_a_page_hears_of_what_any_process_does(self):
        web, club = self.start_table(), self.club
        club.serve()
        stream = web.events(self.blue)
        self.addCleanup(stream.close)
        events = [stream.next()]
        for act in (lambda: web.call("orders?turn=1", self.red, "say Hello"),
                    lambda: club.exchange(club.mail(ALICE)[0], "ready"),
                    lambda: club.orders("blue", "Paks dig in"),
                    lambda: club.run("extend", "demo"),
                    lambda: club.run("pause", "demo")):
            act()
            events.append(stream.next())
        self.assertEqual([event["turn"] for event in events], [0, 0, 1, 1, 1, 1])
        self.assertEqual(len({event["version"] for event in events}), 6)


class WholeGames(WebTest):
    def test_half_by_mail_and_half_by_the_api_passes_each_players_audit(self):
        web, club = self.start_table(), self.club
        seats = {"red": ALICE, "blue": BOB}
        saved = {seat: [] for seat in seats}

        def await_mail(seat, start):
            return wait_for(lambda: saved[seat].extend(club.mail(seats[seat])) or next(
                (mail for mail in saved[seat] if start in mail["Subject"]), None), start)

        orders = {"red": "1st move 24,28\nShermans move Mill", "blue": "Grenadiers move 24,32"}
        with club.daemon():
            while not (report := web.call("report", self.public))["over"]:
                seat, turn = report["to_move"], report["next_turn"]
                mail = await_mail(seat, f"turn {turn}: your move" if turn > 1 else "invitation")
                text = orders[seat] if turn <= 2 else "status"
                # Some turns go wholly one way, and some begin one way and end the other.
                if turn % 3 == 0:
                    club.reply(mail, text)
                else:
                    self.assertTrue(web.call(f"orders?turn={turn}", link_in(mail), text)["ok"])
                receipt = await_mail(seat, f"turn {turn}: receipt")
                self.assertEqual("came from the live table" in words_of(receipt), turn % 3 != 0)
                if turn % 4 < 2:
                    club.reply(receipt, "ready")
                else:
                    web.call(f"orders?turn={turn}", link_in(receipt), "ready")
                await_mail(seat, f"turn {turn}: report" if turn < 12 else "final report")
            finals = {seat: await_mail(seat, "final report") for seat in seats}
        self.assertEqual(report["turn"], 12)
        ledger = web.call("ledger", self.red)
        for seat, final in finals.items():
            self.assertEqual(json.loads(attachment(final, ".json")), ledger)
            self.assertIn("PASSED", club.audit("demo", *(mail.path for mail in saved[seat])))
        self.assertIn("1st move 24,28", ledger["turns"][1]["orders"])
        self.assertEqual(web.ask("replay", self.blue).body, attachment(finals["blue"], ".html"))

    def test_a_web_receipt_is_evidence_against_changed_orders(self):
        web, club = self.start_table(), self.club
        web.call("orders?turn=1", self.red, "1st move 24,9")
        club.serve()
        receipt = club.mail(ALICE)[-1]
        with contextlib.closing(sqlite3.connect(club.path("fieldpost.db"))) as database:
            database.executescript("UPDATE seats SET orders = replace(orders, '24,9', '24,7')")
        club.run("end", "demo")
        club.audit()
        club.audit("demo", receipt.path, status=1)

    def test_play_serves_a_game_against_the_opponent_and_leaves_nothing(self):
        club = self.open_club()
        with tempfile.TemporaryDirectory() as folder:
            solo = Solo("last-day", "--side", "blue", "--seed", "7",
                        environment=dict(os.environ, TMPDIR=folder))
            self.addCleanup(solo.close)
            self.assertEqual(solo.ask("/").status, 200)
            while not (report := solo.call("report", solo.token))["over"]:
                self.assertEqual((report["to_move"], report["deadline"]), ("blue", None))
                text = "ready" if report["turn"] < 4 else "resign"
                solo.call(f"orders?turn={report['next_turn']}", solo.token, text)
            ledger = club.file("solo.json", solo.ask("ledger", solo.token).body)
            self.assertIn("PASSED", club.run("audit", ledger).stdout)
            solo.close()
            self.assertEqual(os.listdir(folder), [])
