"""Mail that could be misread: by whom it is, where its orders stand, and what is missing."""
import base64
import html
import re
import struct
import textwrap

from club import ALICE, BOB, DAY, HOUR, ClubTest, text_of, words_of
from rig import REFEREE

START = "2030-01-07T10:00:00Z"
INTRODUCTION = f"On Mon, 7 Jan 2030 at 10:00, Fieldpost referee <{REFEREE}> wrote:"
FIELDS = (f"________________________________\nFrom: Fieldpost referee <{REFEREE}>\n"
          f"Sent: Monday, January 7, 2030 10:00 AM\nTo: {ALICE}\nSubject: [fieldpost] demo\n\n")
DISCLAIMER = """This message is confidential. If you are not the intended recipient, please
notify the sender and delete it from your system. Do not copy or forward it to anyone.
Example Ltd, 1st Floor, 12 Mill Road, Bridge End. Registered in England, No. 123456.
"""
DIG, MOVE = "2nd dig in", "Shermans move 38,12"


def marked(text):
    return f"{INTRODUCTION}\n" + "".join(f"> {line}\n" for line in text.splitlines())


def html_of(mail):
    return mail.get_body(("html",)).get_content()


def tnef(*attributes):
    return struct.pack("<IH", 0x223E9F78, 1) + b"".join(
        struct.pack("<BHHI", 1, name, 2, len(value)) + value
        + struct.pack("<H", sum(value) % 65536) for name, value in attributes)


class MailTest(ClubTest):
    def setUp(self):
        self.start_bridge(now=START)

    def typed(self, text, to=None, subtype="plain", **headers):
        mail = self.club.answer(to or self.red, "", quote=False, **headers)
        mail.set_content(text, subtype=subtype)
        return mail

    def send(self, mail):
        """Gives Alice's one answer."""
        self.club.deliver(mail)
        self.club.serve()
        return self.club.one_mail(ALICE)

    def assert_played(self, *orders):
        self.assertEqual(self.club.status()["turn"], 1)
        self.club.run("end", "demo")
        sealed = self.club.ledger()["turns"][1]["orders"].splitlines()
        self.assertCountEqual(sealed, [f"red: {order}" for order in orders])

    def assert_held(self, mail, *phrases):
        receipt = self.send(mail)
        self.assert_says(receipt, *phrases)
        self.assertEqual(self.club.status()["turn"], 0)
        return receipt

    def assert_harmless(self, mail):
        receipt = self.send(mail)
        self.assert_says(receipt, "1 order accepted")
        return receipt


class Quotes(MailTest):
    def test_an_order_in_or_below_a_quote_is_asked_about(self):
        report = text_of(self.red)
        bodies = {
            "below": (FIELDS + report + f"\n{MOVE}\n", MOVE),
            "between": (FIELDS + report.replace("\nForces\n", f"\n{MOVE}\nForces\n"), MOVE),
            "added": (marked(report.replace("    ready\n", "    1st hold fire\n    ready\n")),
                      "1st hold fire"),
            "shortened": (marked(report.replace("1st move 24,10", "1st move 24,1")),
                          "1st move 24,1"),
            "copied below": (FIELDS + report + "\n1st move 24,10\n", "1st move 24,10"),
            "unknown verb": (FIELDS + report + "\nTanks wiggle round the back\n", "Tanks wiggle"),
            "own marks": (f"> {MOVE}\n\n" + marked(report), MOVE),
            "signature": (f"-- \nAlice\n{MOVE}\n\n" + marked(report), MOVE)}
        for name, (body, line) in bodies.items():
            with self.subTest(name):
                receipt = self.assert_held(self.typed(f"{DIG}\nready\n\n{body}"),
                                           "1 line could not", "held back", f'applied: "{line}')
        self.club.exchange(receipt, "cancel")
        receipt = self.send(self.typed(f"{DIG}\nready\n\n{bodies['below'][0]}"))
        self.club.exchange(receipt, "yes\nready")
        self.assert_played(DIG, MOVE)

    def test_an_order_typed_into_the_html_of_a_quote_is_asked_about(self):
        quote = html_of(self.red).replace("Shermans move 38,16", MOVE)
        receipt = self.assert_held(
            self.typed(f"<p>ready</p><blockquote type=cite>{quote}</blockquote>", None, "html"),
            "1 line could not", MOVE)
        self.club.exchange(receipt, "no\nready")
        self.assert_played()

    def test_our_own_words_hold_nothing_up_however_they_are_quoted(self):
        club = self.club
        club.exchange(self.red, "1st move Bridge\nready")
        club.exchange(club.mail(BOB)[-1], "say Shermans move 1,1\nPaks move 10,50\nready")
        report = club.mail(ALICE)[-1]
        [receipt] = club.exchange(report, "Shermens move 38,9\nodds 1st fire at Paks\nsee 1st")
        [manual] = club.exchange(report, "help")
        for mail in (report, receipt, manual):
            text = text_of(mail)
            shapes = {
                "marked": marked(text),
                "twice": marked(text + marked(text)),
                "disclaimed": FIELDS + text + DISCLAIMER,
                "introduced inside": re.sub("(?m)^", "> ", f"On Jan 7, 2030, at 10:00, Fieldpost "
                                            f"referee <{REFEREE}> wrote:\n\n{text}"),
                "narrow": marked("\n".join(textwrap.fill(line, 31) for line in text.split("\n"))),
                "joined": marked("\n\n".join(textwrap.fill(" ".join(piece.split()), 66)
                                             for piece in text.split("\n\n"))),
                "from html": marked(html.unescape(re.sub(
                    "<[^>]*>", "", re.sub("</?b\\b[^>]*>", "*", html_of(mail)).replace(
                        "</td>", " | ").replace("<div", "\n<div"))))}
            for name, quote in shapes.items():
                with self.subTest(f"{mail['Subject']}: {name}"):
                    self.assert_harmless(self.typed(f"{DIG}\n\n{quote}", mail))
            self.assert_harmless(self.typed(
                f"<p>{DIG}</p><blockquote type=cite>{html_of(mail)}</blockquote>", mail, "html"))

    def test_a_reply_to_the_players_own_mail_holds_nothing_up(self):
        first = f"Tanks to 38,12\n\n{marked(text_of(self.red))}"
        self.send(self.typed(first))
        self.send(self.typed(f"{DIG}\nready\n\n{marked(first)}"))
        self.assert_played(MOVE, DIG)

    def test_a_report_of_which_there_is_no_copy_holds_nothing_up(self):
        old = ("[fieldpost] demo turn 1: an older wording\n\n1st  24,5  5/5  on the way to 3,4\n\n"
               "Lines to copy:\n\n    1st move 24,7\n    ready\n")
        self.assert_harmless(self.typed(f"{DIG}\n\n{marked(old)}"))
        self.assert_held(self.typed(f"{DIG}\nready\n\n{FIELDS}{old}\n{MOVE}\n"),
                         "1 line could not", f'applied: "{MOVE}"')

    def test_indented_orders_are_read_where_the_client_labels_its_quotes(self):
        self.send(self.typed(f"<blockquote>{MOVE}<br>{DIG}</blockquote><p>ready</p>"
                             f"<blockquote type=cite>{html_of(self.red)}</blockquote>",
                             None, "html"))
        self.assert_played(MOVE, DIG)

    def test_elsewhere_they_are_asked_about(self):
        self.assert_held(self.typed(f"<blockquote>{MOVE}<br>{DIG}</blockquote>ready", None, "html"),
                         "2 lines could not", MOVE, DIG)

    def test_orders_in_place_of_the_quote_are_read(self):
        self.send(self.typed(f"{INTRODUCTION}\n\nHello!\nTanks to 38,12\n{DIG}\nready\n"))
        self.assert_played(MOVE, DIG)


class Attachments(MailTest):
    def attaching(self, text, kind, name, content=b"\x89\x00data", **options):
        mail = self.typed(text)
        mail.add_attachment(content, *kind.split("/"), filename=name, **options)
        return mail

    def test_a_file_that_is_not_read_is_named_and_holds_ready_back(self):
        for kind, name, options in [
                ("application/pdf", "Turn 1.pdf", {}), ("text/csv", "moves.csv", {}),
                ("image/jpeg", "sketch.jpg", {}), ("application/ms-tnef", "winmail.dat", {}),
                ("image/jpeg", "IMG_0042.JPG", {"disposition": "inline", "cid": "<a@b>"})]:
            with self.subTest(name):
                receipt = self.assert_held(self.attaching("ready", kind, name, **options),
                                           f'"{name}"', "held back")
        self.assert_says(self.club.exchange(receipt, "ready")[0], 'Left out: "IMG_0042.JPG"')

    def test_a_file_that_comes_with_every_mail_is_asked_about_once(self):
        self.assert_held(self.attaching(f"{DIG}\nready", "application/pdf", "terms.pdf"))
        report = self.send(self.attaching("ready", "application/pdf", "terms.pdf"))
        self.assert_says(report, '"terms.pdf" was not read')
        self.assert_played(DIG)

    def test_trimmings_and_our_own_files_hold_nothing_up(self):
        for kind, name, options in [
                ("image/png", "demo-turn-0.png", {}), ("text/html", "demo-turn-1-orders.html", {}),
                ("image/png", "image001.png", {}), ("text/vcard", "Alice.vcf", {}),
                ("image/gif", "crest.gif", {"disposition": "inline", "cid": "<a@b>"}),
                ("application/pkcs7-signature", "smime.p7s", {}),
                ("application/pgp-signature", "OpenPGP_signature.asc", {}),
                ("application/pgp-keys", "OpenPGP_0x1234.asc", {})]:
            with self.subTest(name):
                self.assert_harmless(self.attaching(DIG, kind, name, **options))
        forwarded = self.typed(DIG)
        forwarded.add_attachment(self.red)
        self.assert_harmless(forwarded)

    def test_winmail_dat_is_opened(self):
        def outlook(text, *attributes):
            return self.attaching(text, "application/ms-tnef", "winmail.dat", tnef(*attributes))
        rich_text = (0x9003, b"\x01\x00\x00\x00")
        self.assert_harmless(outlook(DIG, rich_text))
        self.assert_harmless(outlook(DIG, (0x800C, DIG.encode() + b"\0")))
        self.assert_held(outlook("", rich_text), '"winmail.dat"')
        self.assert_held(outlook("ready", (0x9002, b""), (0x8010, b"Plan.doc\0"), (0x800F, b"x")),
                         '"Plan.doc"')
        self.send(outlook("", (0x800C, f"{MOVE}\r\nready\0".encode())))
        self.assert_played(DIG, MOVE)


class Truncation(MailTest):
    def cut(self, mail, end):
        raw = mail.as_bytes()
        return raw[:raw.rindex(end) + len(end)]

    def test_a_cut_order_is_never_taken(self):
        mixed = self.typed(f"{MOVE}\nready")
        mixed.add_attachment("1st hold")
        alternative = self.typed(f"{MOVE}\nready")
        alternative.add_alternative("<p>soon lost</p>", subtype="html")
        encoded = self.typed("")
        encoded.set_content(f"{DIG}\n{MOVE}\nready", cte="base64")
        page = self.typed(f"<html><body><div>{MOVE}</div></body></html>", None, "html")
        for raw in (self.cut(mixed, b"38,1"), self.cut(alternative, b"38,1"),
                    self.cut(page, b"38,1"),
                    self.cut(encoded, base64.b64encode(f"{DIG}\n{MOVE}".encode())[:39])):
            self.club.advance(DAY // 2)
            self.assert_held(raw, "arrived incomplete")
            self.club.exchange(self.red, "status")
        self.club.exchange(self.red, "ready")
        self.assert_played()

    def test_a_whole_plain_part_stands_in_for_cut_html(self):
        mail = self.typed(f"{MOVE}\nready")
        mail.add_alternative(f"<p>{MOVE}</p><p>ready</p>", subtype="html")
        self.send(self.cut(mail, b"38,1"))
        self.assert_played(MOVE)

    def test_a_cut_attachment_is_not_read_and_holds_ready_back(self):
        mail = self.typed(f"{DIG}\nready")
        mail.add_attachment(MOVE, filename="more.txt")
        receipt = self.assert_held(self.cut(mail, b"38,1"), '"more.txt"', "end of your mail")
        self.club.exchange(receipt, "ready")
        self.assert_played(DIG)


class Senders(MailTest):
    def test_no_words_make_a_bounce_of_a_players_own_mail(self):
        for headers, text in [
                ({"Subject": "Unknown user"}, "Am I an unknown user now?"),
                ({"Subject": "Undeliverable"}, f"It said:\n{BOB}\n550 5.1.1 user unknown"),
                ({"Subject": "Returned mail"}, f"Final-Recipient: rfc822; {BOB}\nAction: failed"),
                ({"From": f"Mailer Daemon <{ALICE}>"}, "Delivery failed? Never!")]:
            with self.subTest(text):
                mail = self.typed(f"{text}\n\n{marked(text_of(self.red))}")
                for name, value in headers.items():
                    mail.replace_header(name, value)
                self.assert_says(self.send(mail), "a receipt for red")
                self.assertEqual(self.club.status()["state"], "running")

    def test_orders_count_whatever_a_gateway_marks_them(self):
        for headers in ({"Precedence": "bulk"}, {"Auto_Submitted": "auto-generated"},
                        {"List_Id": "<relay.example.test>"}, {"Return_Path": "<>"}):
            with self.subTest(headers):
                self.assert_harmless(self.typed(DIG, **headers))
                self.assertEqual(self.club.exchange(self.red, "I am away.", **headers), [])
                self.assertEqual(self.club.exchange(self.red, MOVE, From=BOB, **headers), [])
        self.club.exchange(self.red, "ready", Precedence="bulk")
        self.assert_played(DIG)

    def test_orders_in_an_automatic_reply_are_named_in_the_reminder(self):
        self.assertEqual(self.club.exchange(self.red, DIG, Auto_Submitted="auto-replied"), [])
        self.club.advance(3 * DAY - HOUR)
        self.club.serve()
        self.assert_says(self.club.one_mail(ALICE), DIG, "marked as an automatic reply")

    def rounds(self, text_for):
        """How many answers a responder gets before the referee falls silent."""
        mails, count = [self.red], -1
        while mails and count < 30:
            count += 1
            mails = self.club.exchange(mails[0], text_for(count))
        return count

    def test_a_responder_is_answered_a_few_times_and_the_player_still_is(self):
        self.assertEqual(self.rounds(lambda n: f"Thank you. Your ticket is #{n}."), 4)
        self.assert_harmless(self.typed(DIG))
        self.assertEqual(self.rounds(lambda n: "Thank you.\nAway until the end of the month"), 4)
        self.assertEqual(self.rounds(lambda n: "Thank you, " + "very " * n + "much."), 13)

    def test_a_slow_responder_without_a_token_stops_too(self):
        answers = 0
        for _ in range(5):
            self.club.advance(HOUR)
            self.club.write(ALICE, "Thank you", "I am travelling.")
            self.club.serve()
            answers += len(self.club.mail(ALICE))
        self.assertEqual(answers, 3)


class Lines(MailTest):
    def test_a_doubtful_line_holds_ready_back_and_is_not_obeyed(self):
        for text in ("say You may well laugh at my infantry today, Bob, but just wait until my\n"
                     + MOVE, f"If they come over the river:\n{MOVE}", "Tanks wiggle about"):
            with self.subTest(text):
                mail = self.club.answer(self.red, f"{text}\nready")
                receipt = self.assert_held(mail, "held back")
                self.assertNotIn("Shermans will move", words_of(receipt))

    def test_remarks_signatures_and_footers_hold_nothing_up(self):
        self.club.exchange(self.red, f"; {MOVE}\n{DIG}\n\nAlice Archer\nFlat 2, 14 Mill Lane")
        self.club.exchange(self.red, "ready Sent from my iPhone")
        self.assert_played(DIG)

    def test_a_question_that_lapses_is_named_to_its_seat_alone(self):
        self.club.exchange(self.red, f"{DIG}\n1st mave 24,9\nready")
        self.club.advance(3 * DAY + HOUR // 2)
        self.club.serve()
        self.assert_says(self.club.mail(ALICE)[-1], 'never answered: "1st mave 24,9"')
        [report] = self.club.mail(BOB)
        self.assertNotIn("mave", words_of(report))
        self.club.exchange(report, "ready")
        self.assertNotIn("mave", words_of(self.club.one_mail(ALICE)))
