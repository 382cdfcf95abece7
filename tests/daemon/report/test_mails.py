"""The mails as the real command sends them, and as a browser lays them out."""
import html
import json
import os
import re
import unittest
from urllib.parse import unquote

import browser
from club import ALICE, BOB, ClubTest, scenario, text_of

PHONE, DESKTOP = 320, 1000
MARKUP = "<img src=x>[url=x]y[/url] *z* &amp;"
# Lays each page out in a frame, and leaves what it measured in the page's title.
MEASURE = """<script>
onload = () => document.title = encodeURIComponent(JSON.stringify(
  [...document.querySelectorAll("iframe")].map(frame => {
    const page = frame.contentDocument;
    return {
      overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
      text: page.body.innerText,
      tags: [...page.body.querySelectorAll("*")].map(element => element.localName),
      sources: [...page.querySelectorAll("[src], [href]")].map(
        element => element.getAttribute("src") || element.getAttribute("href")),
    };
  })));
</script>"""
MAIL_TAGS = {"table", "tbody", "tr", "td", "th", "h1", "h2", "h3", "p", "div", "pre", "b", "i",
             "br", "img"}


def html_of(mail):
    return mail.get_body(("html",)).get_content()


def files_of(mail):
    return [part.get_filename() for part in mail.walk() if part.get_filename()]


def laid_out(pages, widths):
    frames = "".join(f'<iframe width="{width}" srcdoc="{html.escape(page)}"></iframe>'
                     for page in pages for width in widths)
    dom = browser.dom_of(f'<meta charset="utf-8">{frames}{MEASURE}')
    return json.loads(unquote(re.search("<title>(.*?)</title>", dom).group(1)))


class Mails(ClubTest):
    def marked_up_game(self):
        """Gives the mails of a turn in which the title and the chat hold markup."""
        club = self.open_club()
        with open(scenario("bridge")) as file:
            text = file.read().replace("The Bridge at Orsenne", MARKUP)
        club.new("demo", club.file("marked.ini", text))
        club.serve()
        invitation = club.one_mail(ALICE)
        club.one_mail(BOB)
        receipts = club.exchange(invitation, f"{'x' * 300}\n1st move <b>24,9\n{MARKUP}")
        club.exchange(invitation, f"say {MARKUP}\n1st force march 24,28\nready")
        return [invitation, *receipts, club.mail(BOB)[-1]]

    def test_every_mail_fits_a_phone_and_keeps_markup_as_text(self):
        pages = laid_out(map(html_of, self.marked_up_game()), (PHONE, DESKTOP))
        self.assertEqual(len(pages), 6)
        for page in pages:
            self.assertEqual(page["overflow"], 0)
            self.assertTrue(page["text"].lstrip().startswith("[fieldpost] demo "))
            self.assertIn(MARKUP, page["text"])
            self.assertLessEqual(set(page["tags"]), MAIL_TAGS)
            self.assertEqual([s for s in page["sources"] if not s.startswith("cid:")], [])
        self.assertIn(f"red says: “{MARKUP}”", pages[-1]["text"])

    def test_forum_formats_keep_markup_as_text(self):
        self.marked_up_game()
        for name in ("bbcode", "markdown"):
            post = self.club.run("report", "demo", "public", "--format", name).stdout
            self.assertIn("red says:", post)
            self.assertNotIn("<img", post)
            self.assertNotIn("[url=x]", post)

    def test_the_largest_shipped_game_is_sent_within_the_limits(self):
        club = self.open_club()
        seats = [f"{side}{number}" for side in ("red", "blue") for number in (1, 2, 3)]
        club.new("demo", "last-day-six", **{seat: f"{seat}@example.test" for seat in seats})
        for _ in range(7):
            side = club.report()["to_move"]
            for number in (1, 2, 3):
                club.orders(f"{side}{number}", "ready")
        club.serve()
        mails = club.mail("red1@example.test")
        self.assertGreaterEqual(len(mails), 8)
        for mail in mails:
            self.assertLess(len(mail.get_body(("html",)).as_bytes()), 100_000)
            self.assertLess(os.path.getsize(mail.path), 400_000)
            self.assertNotIn("too large", text_of(mail))
        for page in laid_out([html_of(mails[0]), html_of(mails[-1])], (PHONE,)):
            self.assertEqual(page["overflow"], 0)

    def test_each_mail_comes_with_its_map_and_pages(self):
        club = self.start_bridge(maps="on")
        self.assertEqual(files_of(self.red), ["demo-turn-0.png", "demo-turn-1-orders.html"])
        self.assertEqual(files_of(self.blue), ["demo-turn-0.png"])
        receipt, = club.exchange(self.red, "1st move 24,11")
        self.assertEqual(files_of(receipt), ["demo-turn-1.png"])
        for mail in (self.red, receipt):
            picture = next(part for part in mail.walk() if part["Content-ID"])
            self.assertIn(f'src="cid:{picture["Content-ID"].strip("<>")}"', html_of(mail))
        self.assertIn('src="data:image/png;base64,iVBOR',
                      club.run("report", "demo", "red", "--format", "html").stdout)
        for seat, name in (("public", "pad"), ("red", "replay")):
            club.run("report", "demo", seat, "--format", name, status=1)

        club.run("end", "demo")
        club.serve()
        self.assertEqual(files_of(club.mail(BOB)[-1]),
                         ["demo-turn-1.png", "demo-replay.html", "demo-ledger.json"])

    def override(self, sentences):
        os.makedirs(self.club.path("templates"), exist_ok=True)
        with open(self.club.path("templates", "house.txt"), "w", encoding="utf-8") as file:
            file.write(sentences)

    def test_an_override_reaches_the_mail_as_text(self):
        club = self.open_club()
        self.override("win.heading = <u>Comment gagner</u>\ntopic.invitation = à vous [bientôt]")
        club.new()
        club.serve()
        mail = club.one_mail(BOB)
        self.assertIn("<u>Comment gagner</u>", text_of(mail))
        self.assertIn("&lt;u&gt;Comment gagner", html_of(mail))
        self.assertTrue(mail["Subject"].startswith("[fieldpost] [demo à vous (bientôt)] ["))

    def test_a_bad_override_stops_the_daemon_at_its_start(self):
        club = self.open_club()
        self.override("# ours\nwin.heading = How {who} wins\n")
        self.assertIn("house.txt:2: win.heading has no {who}",
                      club.run("serve", "--once", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
