"""What Discourse makes of a mail's HTML, for the few tags that our posts to it use."""
import html.parser
import re


class Reader(html.parser.HTMLParser):
    """Blanks collapse outside <pre>, and words pass through with no escaping."""
    OPENING = {"html": "", "body": "", "code": "", "p": "\n\n", "br": "\n", "pre": "\n\n```text\n"}
    CLOSING = {"p": "\n\n", "pre": "\n```\n\n"}

    def __init__(self):
        super().__init__()
        self.markdown, self.is_code = "", False

    def handle_starttag(self, tag, attrs):
        self.markdown += self.OPENING[tag]
        self.is_code |= tag == "pre"

    def handle_endtag(self, tag):
        self.markdown += self.CLOSING.get(tag, "")
        self.is_code &= tag != "pre"

    def handle_data(self, data):
        self.markdown += data if self.is_code else " ".join(data.split())


def markdown_of(page):
    reader = Reader()
    reader.feed(page)
    return re.sub(r"\n{2,}", "\n\n", reader.markdown).strip()
