"""A campaign of two short battles, whose results a test can choose."""
import contextlib
import json
import sqlite3

from club import ALICE, BOB, ClubTest

FIELD = """[scenario]
title = The Field
rulebook = rounds
table = 36 x 24
turns-each = 2
first = north
points = 10

[side north]
edge = north

[side south]
edge = south

[objective Barn]
at = 18,12
"""

FEUD = """[campaign]
title = The Feud
points = 200
returns = 4+

[side red]
places = red1, red2

[side blue]
places = blue1, blue2

[income]
victory = 100
draw = 60
defeat = 50

[experience]
survival = 1
victory = 2

[promotions]
veteran = 3

[battle Opening]
scenario = field.ini
if-red-wins = Pursuit
next = Stand

[battle Pursuit]
scenario = field.ini
next = Reckoning

[battle Stand]
scenario = field.ini
swap-sides = yes
next = Reckoning

[battle Reckoning]
scenario = field.ini
worth = 2

[unit Foot]
stands = 3 rifles

[unit Guns]
stands = 2 at-gun
recruit = yes

[unit Levy]
stands = 4 rifles
recruit = yes
"""


def write_feud(club, text=FEUD):
    club.file("field.ini", FIELD)
    return club.file("feud.ini", text)


def concede(club, game, seat):
    """Plays on until the seat may resign."""
    while club.status(game)["state"] == "running":
        club.orders(seat, "resign", game, status=None)


class FeudTest(ClubTest):
    def start_feud(self, *options, red=ALICE, blue=BOB, **settings):
        club = self.open_club(now="2031-01-01T12:00:00Z", maps="no", **settings)
        club.run("campaign", "feud", write_feud(club), f"red={red}", f"blue={blue}", *options)
        return club

    def win(self, battle, side):
        """Gives the letter that each of Alice and Bob then gets from the campaign."""
        concede(self.club, f"feud-{battle}", "blue1" if side == "red" else "red1")
        self.club.serve()
        return [next((mail for mail in reversed(self.club.mail(player))
                      if "[feud " in mail["Subject"]), None) for player in (ALICE, BOB)]

    def muster(self, letters, text="ready"):
        for letter in letters:
            self.club.reply(letter, text)
        self.club.serve()

    def lists(self, battle):
        """Of a finished battle, by place."""
        return {army["seat"]: army["list"] for army in self.club.ledger(f"feud-{battle}")["armies"]}

    @contextlib.contextmanager
    def stored_record(self):
        """As a host who cheats would change it."""
        with contextlib.closing(sqlite3.connect(self.club.path("fieldpost.db"))) as database:
            (text,), = database.execute("SELECT text FROM series_files WHERE key = 'record'")
            record = json.loads(text)
            yield record
            database.execute("UPDATE series_files SET text = ? WHERE key = 'record'",
                             (json.dumps(record),))
            database.commit()
