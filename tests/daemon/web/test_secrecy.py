"""Two games that differ only in one side's secrets answer every other reader alike.

Dice follow from all that went before, secrets too, so the games are such as roll none.
"""
import re

from club import ALICE, BOB, CAROL, TOKEN, scenario
from web import LINK, WebTest

# A turn's hashes cover its secret orders, and a version covers the last of those hashes.
HASHES = re.compile(rb'[0-9a-f]{64}|(?<="version":")\w+')


def routes():
    """Each that the server has, with whether it takes a body."""
    with open("daemon/web/routes.c") as source:
        rows = re.findall(r'\{\.name = "(\w+)",([^}]*)\}', source.read())
    return {name: ".is_post" in rest for name, rest in rows}


class Twins(WebTest):
    def found(self, texts, *options, **seats):
        self.twins = []
        for text in texts:
            web = self.open_web(now="2030-01-01T12:00:00Z")
            web.club.new("demo", web.club.file("game.ini", text), *options, **seats)
            self.twins.append(web)
        self.tokens = {(web, seat): web.token(seat)
                       for web in self.twins for seat in [*seats, "public"]}

    def write(self, seat, *texts):
        """One text for each twin, or one for both."""
        for web, text in zip(self.twins, texts * 2):
            token = self.tokens[web, seat]
            turn = web.call("report", token)["next_turn"]
            self.assertEqual(web.call(f"orders?turn={turn}", token, text)["errors"], [])

    def all_told(self, web, seat, draft):
        token = self.tokens[web, seat]
        turn = web.call("report", token)["next_turn"]
        stream = web.events(token)
        told = {"events": str(stream.next()["turn"]).encode()}
        stream.close()
        asks = [(f"{name}?turn={turn}", draft) for name, posts in routes().items() if posts]
        asks += [(f"{name}?turn={earlier}", None) for name, posts in routes().items()
                 for earlier in range(max(turn - 2, 0), turn) if not posts]
        asks += [(f"plan?turn={turn}&piece={piece}&verb={verb}", "")
                 for piece, verb in self.picks]
        for path, body in asks:
            answer = web.ask(path, token, body)
            self.assertIn(answer.status, (200, 403, 409), path)
            self.assertNotRegex(answer.body.decode(), f"{TOKEN.pattern}|{LINK.pattern}")
            told[path] = b"%d %s" % (answer.status, HASHES.sub(b"", answer.body))
        return told

    def assert_kept_from(self, reader, owner, draft):
        """The owner must be told differently, or the twins would prove nothing."""
        for seat in (reader, "public"):
            first, second = (self.all_told(web, seat, draft) for web in self.twins)
            for path in first:
                self.assertEqual(first[path], second[path], f"{path} for {seat}")
        self.assertNotEqual(*(HASHES.sub(b"", web.ask("report", self.tokens[web, owner]).body)
                              for web in self.twins))

    def test_hidden_units_orders_and_whispers(self):
        with open(scenario("lane")) as example:
            text = example.read().replace("seats = partisans", "seats = wolf, fox")
        for written, changed in [("seat = partisans", "seat = wolf"), ("d3+3", "0"),
                                 ("seat = partisans", "seat = fox"),
                                 ("machine-gun\nhidden = yes", "machine-gun\nat = 68,44")]:
            text = text.replace(written, changed, 1)
        self.found([text, text.replace("stands = 4 rifles", "stands = 2 tank")],
                   wolf=ALICE, fox=CAROL, convoy=BOB)
        self.picks = [(piece, "move") for piece in ("u0", "u1", "u2", "m0")]
        draft = ("Vanguard move 30,24\nVanguard fire at M1\nEscort fire at Wolves\n"
                 "Escort assault M1\nodds Vanguard fire at M1\nsee Vanguard from 44,26")
        self.write("wolf", "Wolves deploy 44,33\ntell fox Wait", "tell fox Go\ntell fox Now")
        self.assert_kept_from("convoy", "fox", draft)
        self.write("wolf", "Wolves deploy 44,33\nready")
        self.write("fox", "ready")
        self.assert_kept_from("convoy", "wolf", draft)
        self.write("wolf", "Wolves hold fire\nready", "Wolves prefer infantry")
        self.assert_kept_from("convoy", "fox", draft)
        self.write("wolf", "ready")
        self.write("fox", "ready")
        self.assert_kept_from("convoy", "wolf", draft)

    def test_a_double_blind_army_out_of_sight(self):
        with open(scenario("lane")) as example:
            text = example.read().replace("dummies = d3+3\n", "")
        larger = text.replace("[unit Vanguard]", "[unit Bears]\nseat = partisans\n"
                              "stands = 2 rifles\nat = 60,34\n\n[unit Vanguard]")
        self.found([text, larger.replace("stands = 4 rifles", "stands = 2 rifles")],
                   "--double-blind", partisans=ALICE, convoy=BOB)
        self.picks = [(f"u{number}", verb) for number in range(5) for verb in ("move", "fire")]
        draft = ("Vanguard move 62,34\nVanguard fire at E1\nEscort fire at Wolves\n"
                 "Escort assault Bears\nodds Vanguard move 60,34\nsee Vanguard from 60,30")
        self.write("partisans", "Wolves deploy 50,34\nFoxes deploy 52,37\nready",
                   "Wolves deploy 52,37\nFoxes deploy 50,34\nready")
        self.assert_kept_from("convoy", "partisans", draft)
        self.write("partisans", "Wolves hold fire\nready", "Bears move 62,35\nready")
        self.assert_kept_from("convoy", "partisans", draft)
        self.write("convoy", "Escort move 12,24\nready")
        self.assert_kept_from("convoy", "partisans", draft)


class Whispers(WebTest):
    def test_no_event_tells_that_the_enemy_is_writing(self):
        red1, red2, blue1, _ = self.start_teams()
        web = self.web
        streams = [web.events(token) for token in (red2, blue1, web.token("public"))]
        for stream in streams:
            self.addCleanup(stream.close)
            stream.next()
        for text in ("1st move 24,9", "tell red2 Go left", "ready"):
            web.call("orders?turn=1", red1, text)
            self.assertEqual(streams[0].next()["turn"], 0)
        self.club.run("end", "demo")
        self.assertEqual([stream.next()["turn"] for stream in streams], [1, 1, 1])
