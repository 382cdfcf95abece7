"""The live table's server on loopback, and a client of its API."""
import http.client
import json
import re
import signal
import subprocess
import tempfile

from club import ALICE, BOB, CAROL, DAVE, FIELDPOST, ClubTest, text_of
from rig import section, wait_for

LINK = re.compile(r"https?://\S+/#(fw\d+x\d+x[0-9a-f]{32})")
PATIENCE = 120


def link_in(mail):
    """The token of the link in a mail."""
    return LINK.search(text_of(mail)).group(1)


class Answer:
    def __init__(self, response):
        self.status, self.headers, self.body = response.status, response.headers, response.read()

    @property
    def json(self):
        return json.loads(self.body)


class Events:
    """An open stream of server-sent events."""

    def __init__(self, connection):
        self.connection = connection
        self.response = connection.getresponse()

    def next(self):
        """The next event's data, or None once the stream has ended."""
        for line in self.response:
            if line.startswith(b"data: "):
                return json.loads(line[len("data: "):])
        return None

    def close(self):
        self.response.close()
        self.connection.close()


class Server:
    """A process that listens on a port that it prints. Call close() when done."""

    def __init__(self, command, environment=None):
        self.output = tempfile.NamedTemporaryFile("a")
        self.process = subprocess.Popen(command, stdout=self.output, stderr=self.output,
                                        env=environment)
        self.port = int(self.await_log(r"(?:listens on |http://)127\.0\.0\.1:([1-9]\d*)[/\n]")[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def log(self):
        with open(self.output.name) as log:
            return log.read()

    def await_log(self, pattern, start=0):
        def found():
            has_ended = self.process.poll() is not None
            match = re.search(pattern, self.log()[start:])
            if has_ended and not match:
                raise AssertionError(f"it exited {self.process.returncode}:\n{self.log()}")
            return match
        return wait_for(found, f"{pattern!r} in the log")

    def close(self):
        """It must stop cleanly, and its workers too."""
        if self.output.closed:
            return
        self.process.terminate()
        self.process.wait(PATIENCE)
        log = self.log()
        self.output.close()
        if self.process.returncode != 0 or "Sanitizer" in log or "runtime error" in log:
            raise AssertionError(f"the server exited {self.process.returncode}:\n{log}")

    def workers(self):
        with open(f"/proc/{self.process.pid}/task/{self.process.pid}/children") as children:
            return [int(child) for child in children.read().split()]

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def send(self, path, token=None, body=None, method=None, headers=None):
        """Gives the connection, with its answer unread. A bare name is a route of the API."""
        connection = self.connect()
        connection.request(
            method or ("GET" if body is None else "POST"),
            path if path.startswith("/") else "/api/v1/" + path,
            body.encode() if isinstance(body, str) else body,
            {**({"Authorization": f"Bearer {token}"} if token else {}), **(headers or {})})
        return connection

    def ask(self, path, token=None, body=None, **options):
        connection = self.send(path, token, body, **options)
        try:
            return Answer(connection.getresponse())
        finally:
            connection.close()

    def call(self, path, token, body=None):
        """The JSON of an answer that must be a 200."""
        answer = self.ask(path, token, body)
        if answer.status != 200:
            raise AssertionError(f"{path} gave {answer.status}: {answer.body!r}")
        return answer.json

    def events(self, token):
        return Events(self.send("events", token))


class Web(Server):
    """ "fieldpost web" for a club, whose settings gain a [web] section."""

    def __init__(self, club):
        self.club = club
        self.write_url("http://localhost")
        super().__init__(club.command("web"), club.environment)
        self.move_to(self.url)

    def write_url(self, url, **more):
        with open(self.club.path("fieldpost.conf")) as config:
            text = re.sub(r"(?m)^\[web\]\n(?:\w.*\n)*", "", config.read())
        settings = {"url": url, "listen": "127.0.0.1:0", **more}
        with open(self.club.path("fieldpost.conf"), "w") as config:
            config.write(text + section("web", settings))

    def reload(self, outcome="reloaded"):
        start = len(self.log())
        self.process.send_signal(signal.SIGHUP)
        self.await_log(outcome, start)

    def move_to(self, url, **more):
        self.write_url(url, **more)
        self.reload()

    def link(self, seat, game="demo"):
        return self.club.run("link", game, seat).stdout.strip()

    def token(self, seat, game="demo"):
        return self.link(seat, game).partition("#")[2]


class Solo(Server):
    """ "fieldpost play --web"; `link` and `token` are the player's."""

    def __init__(self, *words, environment=None):
        super().__init__([FIELDPOST, "play", "--web", *words], environment)
        self.link, self.token = self.await_log(LINK).group(0, 1)


class WebTest(ClubTest):
    def open_web(self, **settings):
        """Opens a club with no game yet, and gives its server."""
        self.web = Web(self.open_club(**{"maps": "no", **settings}))
        self.addCleanup(self.web.close)
        return self.web

    def start_table(self, *options, **settings):
        """As start_bridge, but `red` and `blue` are tokens, and no mail has been sent."""
        web = self.open_web(**settings)
        self.club.new("demo", None, *options)
        self.red, self.blue, self.public = map(web.token, ("red", "blue", "public"))
        return web

    def start_teams(self, **settings):
        """The bridge with two seats a side: gives the tokens of red1, red2, blue1 and blue2."""
        web = self.open_web(**settings)
        seats = {"red1": ALICE, "red2": CAROL, "blue1": BOB, "blue2": DAVE}
        self.club.new("demo", self.club.teams_scenario(), **seats)
        return [web.token(seat) for seat in seats]

    def assert_refused(self, answer, status, error):
        self.assertEqual((answer.status, answer.json["error"]), (status, error))
        self.assertNotIn("web.error", answer.json["message"])
