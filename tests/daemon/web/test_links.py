"""Links in letters, their revocation, and the settings."""
from club import ALICE, BOB, CAROL, attachment, text_of, words_of
from web import WebTest, link_in

FORUM = "forum@example.test"


def file_names(mail):
    return [part.get_filename() for part in mail.walk() if part.get_filename()]


class Letters(WebTest):
    def test_every_letter_to_a_seat_has_its_link_and_none_a_pad(self):
        web, club = self.start_table("--forum", FORUM), self.club
        club.serve()
        invitation = club.one_mail(ALICE)
        mails = [invitation, *club.exchange(invitation, "1st move 24,9\nhelp\nsay Hello"),
                 *club.exchange(invitation, "ready")]
        club.run("end", "demo")
        club.serve()
        mails += club.mail(ALICE)
        self.assertEqual(len(mails), 5)
        for mail in mails:
            self.assertIn(f"\n{web.link('red')}\n", text_of(mail))
            self.assertIn(f'<a href="{web.link("red")}"', mail.get_body(("html",)).get_content())
        self.assertEqual([file_names(mail) for mail in mails],
                         [[]] * 4 + [["demo-replay.html", "demo-ledger.json"]])
        self.assertEqual({link_in(mail) for mail in club.mail(BOB)}, {self.blue})
        for text in [*map(text_of, club.mail(FORUM)), club.run("report", "demo", "red").stdout,
                     web.log()]:
            self.assertNotIn(self.red, text)
            self.assertNotIn(self.blue, text)

    def test_a_quoted_link_is_not_taken_for_orders(self):
        club = self.start_table().club
        club.serve()
        invitation = club.one_mail(ALICE)
        reply = club.answer(invitation, "")
        reply.set_content("<p>ready</p><blockquote type=cite>%s</blockquote>"
                          % invitation.get_body(("html",)).get_content(), subtype="html")
        club.deliver(reply)
        club.serve()
        club.exchange(club.mail(BOB)[-1], "ready")
        self.assertEqual(club.status()["turn"], 2)

    def test_without_the_section_there_is_a_pad_and_no_link(self):
        club = self.start_bridge()
        self.assertEqual(file_names(self.red), ["demo-turn-1-orders.html"])
        self.assertNotIn("live table", words_of(self.red))
        for command in (["link", "demo", "red"], ["web"]):
            self.assertIn("[web]", club.run(*command, status=1).stderr)
        self.assert_says(club.exchange(self.red, "new link")[0], "no live table")

    def test_a_setting_leaves_out_the_pad_and_the_replay(self):
        club = self.start_bridge(attachments="off")
        self.assertEqual(file_names(self.red), [])
        self.assertNotIn("pad", words_of(self.red))
        club.run("end", "demo")
        club.serve()
        final = club.one_mail(ALICE)
        self.assertEqual(file_names(final), ["demo-ledger.json"])
        self.assertNotIn("replay", words_of(final))
        club.run("audit", club.file("kept.json", attachment(final, ".json")), final.path)

    def test_a_seats_link_is_blotted_from_chat_and_the_spectators_is_not(self):
        web = self.start_table()
        web.call("orders?turn=1", self.red, f"say {web.link('red')} or {web.link('public')}\nready")
        [line] = web.call("report", self.blue)["chat"]
        self.assertEqual(line["text"], f"{web.url}/#... or {web.link('public')}")


class Revoking(WebTest):
    def setUp(self):
        self.start_table()
        self.club.serve()
        self.invitation = self.club.one_mail(ALICE)
        self.stream = self.web.events(self.red)
        self.addCleanup(self.stream.close)

    def assert_replaced_in(self, mail):
        web = self.web
        self.assert_refused(web.ask("report", self.red), 401, "bad-token")
        while self.stream.next() is not None:
            pass
        self.assertEqual(link_in(mail), web.token("red"))
        self.assertEqual([web.call("report", token)["seat"]
                          for token in (link_in(mail), self.blue, self.public)],
                         ["red", "blue", "public"])

    def test_by_mail_which_goes_on_working(self):
        [receipt] = self.club.exchange(self.invitation, "New link, please")
        self.assert_says(receipt, "no longer works")
        self.assert_replaced_in(receipt)
        self.club.exchange(self.invitation, "ready")
        self.assertEqual(self.club.status()["turn"], 1)

    def test_by_a_reply_to_an_old_mail(self):
        self.club.exchange(self.invitation, "ready")
        [notice] = self.club.exchange(self.invitation, "new link\n\nThanks")
        self.assert_replaced_in(notice)

    def test_on_the_web_where_the_new_link_is_not_shown(self):
        answer = self.web.ask("orders?turn=1", self.red, "new link")
        self.club.serve()
        receipt = self.club.one_mail(ALICE)
        self.assert_replaced_in(receipt)
        self.assertNotIn(link_in(receipt).encode(), answer.body)

    def test_by_replacing_the_player(self):
        self.club.run("replace-player", "demo", "red", CAROL)
        self.club.serve()
        self.assert_replaced_in(self.club.one_mail(CAROL))


class Settings(WebTest):
    def test_mistakes_are_named(self):
        club = self.open_club()
        with open(club.path("fieldpost.conf")) as config:
            text = config.read()
        for lines, cause in [("listen = 8080", "url"),
                             ("url = games.example.org", "like https://"),
                             ("url = ftp://games.example.org", "like https://"),
                             ("url = https://games.example.org/#top", "no ? or #"),
                             ("url = https://me:word@games.example.org", "like https://"),
                             ("url = https://", "like https://"),
                             ("url = https://a.example\nlisten = nowhere:80", "like 127.0.0.1"),
                             ("url = https://a.example\nlisten = ::1:80", "like 127.0.0.1"),
                             ("url = https://a.example\nlisten = 70000", "like 127.0.0.1")]:
            with open(club.path("fieldpost.conf"), "w") as config:
                config.write(f"{text}[web]\n{lines}\n")
            self.assertIn(cause, club.run("web", status=1).stderr, lines)

    def test_a_url_with_a_path_is_served_with_it_and_without(self):
        web = self.start_table()
        web.move_to("https://example.test/club/")
        self.assertEqual(web.link("red"), f"https://example.test/club/#{self.red}")
        self.assertEqual([web.ask(path + "/api/v1/report", self.red).status
                          for path in ("", "/club", "/clubs")], [200, 200, 404])

    def test_a_reload_with_a_mistake_keeps_the_old_settings(self):
        web = self.start_table()
        web.write_url("nowhere")
        web.reload("keeping the old settings")
        self.assertTrue(web.call("orders?turn=1", self.red, "ready")["ok"])
        web.move_to(web.url)
        self.club.serve()
        self.assertIn(web.link("blue"), text_of(self.club.mail(BOB)[-1]))

    def test_neither_a_second_server_nor_a_restore_runs_beside_it(self):
        club = self.start_table().club
        club.run("backup", club.path("backup"))
        for command in (["web"], ["restore", club.path("backup")]):
            self.assertIn('"fieldpost web" is already running', club.run(*command, status=1).stderr)

    def test_doctor_tries_the_link(self):
        web, club = self.start_table(), self.club
        listen = f"127.0.0.1:{web.port}"
        web.write_url(web.url, listen=listen)
        self.assertIn("links lead to the live table", club.run("doctor").stdout)
        web.write_url(web.url + "/elsewhere", listen=listen)
        self.assertRegex(club.run("doctor", status=1).stdout, "FIX .*status 404; check the url")
        web.write_url("http://games.example.test", listen=listen)
        self.assertRegex(club.run("doctor").stdout, "note .*without https")
        other = self.open_web()
        web.write_url(other.url, listen=listen)
        self.assertRegex(club.run("doctor", status=1).stdout, "FIX .*another home's")
        web.close()
        self.assertRegex(club.run("doctor", status=1).stdout, 'FIX .*run "fieldpost web"')
