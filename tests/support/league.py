"""A club with a league called "spring", whose games last a turn a side and are drawn unless
someone gives up."""
import json
import re

from club import ClubTest, scenario, words_of

NAMES = "alice bob carol dave erin frank grace heidi".split()
START = "2030-01-07T10:00:00Z"


def address(name):
    return f"{name}@example.test"


class LeagueTest(ClubTest):
    def skirmish(self, title="The Charge", turns=1):
        with open(scenario("charge")) as example:
            text = example.read().replace("turns-each = 4", f"turns-each = {turns}")
        text = text.replace("18,10", "4,2").replace("18,18", "32,34")
        return self.club.file(f"{title}.ini", text.replace("The Charge", title))

    def found(self, players, *options, turns=1, **run):
        """`players` is how many of NAMES play, or else the arguments."""
        if isinstance(players, int):
            players = map(address, NAMES[:players])
        return self.club.run("league", "spring", *players, "--scenario",
                             self.skirmish(turns=turns), *options, **run)

    def start_league(self, players, *options, turns=1, **settings):
        club = self.open_club(**{"maps": "no", "attachments": "no", **settings})
        self.found(players, *options, turns=turns)
        club.serve()
        return club

    def games(self, state=None):
        """The addresses of each game's seats, by its name."""
        return {game["name"]: [seat["address"] for seat in game["seats"]]
                for game in json.loads(self.club.run("status", "--json").stdout)["games"]
                if state in (None, game["state"])}

    def standings(self, *name):
        return " ".join(self.club.run("standings", *name).stdout.split())

    def latest(self, player, subject):
        """Reads all that the player has, and gives the last with that in its subject."""
        return [mail for mail in self.club.mail(player) if subject in mail["Subject"]][-1]

    def resign(self, game, player):
        seat = next(seat["name"] for seat in self.club.status(game)["seats"]
                    if seat["address"] == player)
        self.club.orders(seat, "resign", game)
        self.club.orders(seat, "confirm resign", game)

    def draw(self, game):
        self.club.orders("german", "ready", game)
        self.club.orders("american", "ready", game)

    def assert_tells(self, player, *phrases):
        """Each phrase is in just one of the player's unread mails."""
        told = [words_of(mail) for mail in self.club.mail(player)]
        for phrase in phrases:
            self.assertEqual(sum(phrase in words for words in told), 1, (phrase, told))
        self.assertIsNone(re.search(r"\{\w+\}|\b(league|series)\.[a-z]", " ".join(told)))
