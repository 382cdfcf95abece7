"""The manual's links lead somewhere, and its contents name every page."""
import pathlib
import re
import unittest

CONTENTS = pathlib.Path("docs/README.md")
PAGES = [pathlib.Path("README.md"), *sorted(CONTENTS.parent.glob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def links(page):
    """Each link's file, and its anchor or the empty text."""
    for target in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', prose(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name if name else page), anchor


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"(?m)^#+ (.*)", prose(page))}


class Links(unittest.TestCase):
    def test_every_link_has_its_file_and_heading(self):
        found = [(page, *link) for page in PAGES for link in links(page)]
        self.assertGreater(len(found), len(PAGES))
        self.assertEqual([], [f"{page}: {file}#{anchor}" for page, file, anchor in found
                              if not file.exists() or anchor and anchor not in anchors(file)])

    def test_the_contents_name_every_page(self):
        named = {file for file, _ in links(CONTENTS)} | {PAGES[0], CONTENTS}
        self.assertEqual([], [page for page in PAGES if page not in named])


if __name__ == "__main__":
    unittest.main()
