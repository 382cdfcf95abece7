"""A club that plays on a mock forum called "club"."""
import collections
import re

from club import ClubTest
from mock_forum import CATEGORY_SLUG, REFEREE
from rig import section

MARK = re.compile(r"\[(\d+-[0-9a-f]{4}-[0-9a-f]{10}) (\d+)/(\d+)\]")
TOPIC = f"club:{CATEGORY_SLUG}"
READY = "ready please"


def words(texts):
    """Posts as one line, with the cuts between a letter's parts undone."""
    whole = re.sub(r"\[\S+ \d+/\d+( \.\.\.)?\]|```(text)?", " ", " ".join(texts))
    return " ".join(whole.split())


class ForumTest(ClubTest):
    """A subclass sets MAKE."""
    MAKE: type

    def open_forum(self, forum_keys=None, certificate=None, **settings):
        self.forum = self.MAKE(certificate)
        self.addCleanup(self.forum.close)
        club = self.open_club(**{"maps": "off", **settings})
        if club.now is not None:
            self.forum.clock = lambda: club.now
        self.add_section("club", {**self.forum.settings(), **(forum_keys or {})})
        self.seen = collections.Counter()
        return self.forum

    def add_section(self, name, keys):
        with open(self.club.path("fieldpost.conf"), "a") as config:
            config.write(section(f"forum {name}", keys))

    def start(self, *options, game="demo", red="club:alice", blue="club:bob", **settings):
        """Opens the forum, starts the bridge, and passes over the invitations."""
        self.open_forum(**settings)
        self.club.new(game, None, *options, red=red, blue=blue)
        self.club.serve()
        for thread in self.forum.conversations + self.forum.topics:
            self.news(thread)

    def room(self, member, game="demo"):
        return self.forum.conversation(member, f"game {game}")

    def news(self, thread):
        """What the referee has written there since this was last asked."""
        texts = thread.texts()
        fresh, self.seen[id(thread)] = texts[self.seen[id(thread)]:], len(texts)
        return words(fresh)

    def tell(self, member, text, thread=None):
        """Writes, serves, and gives the news in the member's conversation."""
        self.forum.write(thread or self.room(member), member, text)
        self.club.serve()
        return self.news(self.room(member))

    def serve_failing(self):
        return self.club.run("serve", "--once", status=1).stderr

    def turn(self, game="demo"):
        return self.club.report(game=game)["turn"]

    def assert_whole_and_once(self):
        parts = collections.defaultdict(list)
        for thread in self.forum.conversations + self.forum.topics:
            for post in thread.posts:
                if post.author == REFEREE:
                    letter, number, count = MARK.findall(post.text)[-1]
                    parts[letter, int(count)].append(int(number))
        self.assertTrue(parts)
        for (letter, count), numbers in parts.items():
            self.assertEqual(numbers, list(range(1, count + 1)), letter)
