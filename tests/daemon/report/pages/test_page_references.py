"""The map's drawing and the pages' data against reference/, which no font or library
affects. After a change that is meant, `make references` renews the files."""
import json
import os
import re

from club import ClubTest
from pages import embedded
from web import Web

REFERENCE = os.path.join(os.path.dirname(__file__), "reference")


def one_line_each(data):
    """JSON in which each member, and each item of a list, has a line of its own."""
    def written(value):
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(map(json.dumps, value)) + "\n]"
        return json.dumps(value)
    return "{\n" + ",\n".join(f'"{name}": {written(value)}'
                              for name, value in data.items()) + "\n}\n"


class ReferenceTest(ClubTest):
    maxDiff = 2000

    def setUp(self):
        club = self.open_club(maps="no", now="2030-03-01T12:00:00Z")
        club.new()
        club.orders("red", "1st force-march 24,28\nready")
        club.orders("blue", "Grenadiers force-march 24,32\nready")
        club.orders("red", "1st move 24,28\n1st fire at Grenadiers\nready")

    def page(self, name):
        return self.club.run("report", "demo", "blue", "--format", name).stdout

    def data_of(self, name):
        return embedded(self.page(name), "data")

    def assert_reference(self, name, written):
        path = os.path.join(REFERENCE, name)
        if "RENEW_REFERENCES" in os.environ:
            with open(path, "w", encoding="utf-8") as file:
                file.write(written)
        with open(path, encoding="utf-8") as file:
            self.assertEqual(written.splitlines(), file.read().splitlines())

    def test_the_map_and_the_pad(self):
        data = self.data_of("pad")
        picture = data.pop("picture")
        self.assert_reference("map.svg", (
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 800'"
            " fill='none' stroke-linecap='round' stroke-linejoin='round'>\n"
            f"{''.join(picture.pop('layers'))}</svg>\n"))
        data.update(picture)
        data["mail"]["subject"] = re.sub(r"\[fp\w+\]", "[TOKEN]", data["mail"]["subject"])
        self.assert_reference("pad.json", one_line_each(data))

    def test_the_replay(self):
        self.club.run("end", "demo")
        data = self.data_of("replay")
        self.assert_reference("replay.json", one_line_each(data))

    def test_every_word_that_a_page_asks_for_is_in_it(self):
        web = Web(self.club)
        self.addCleanup(web.close)
        takes = {verb.get("takes") for verb in self.data_of("pad")["verbs"] if verb} - {None}
        pages = [self.page("pad"), (web.ask("/").body + web.ask("/live.js").body).decode()]
        self.club.run("end", "demo")
        for page in *pages, self.page("replay"):
            words = json.loads(re.search(r"Object.assign\(WORDS, (.*)\);\n", page)[1])
            asked = set(re.findall(r'"((?:page|pad|live|replay|dice|forces)\.[\w.-]+)"', page))
            asked -= {"live.css", "live.js"}
            asked |= {f"pad.hint.{kind}" for kind in takes if page in pages}
            self.assertGreater(len(asked), 30)
            self.assertEqual(asked - set(words), set())
