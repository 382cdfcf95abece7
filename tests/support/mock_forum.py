"""A forum on loopback, and the ways in which one fails. Its two makes are in
mock_discourse.py and mock_nodebb.py."""
import dataclasses
import email
import email.policy
import http.server
import itertools
import json
import re
import ssl
import threading
import time
import urllib.parse

REFEREE, KEY, PASSWORD = "referee", "key-7c1e55d0a9", "pass-40f1b6"
CATEGORY, CATEGORY_SLUG = 7, "war-games"


class Refusal(Exception):
    def __init__(self, status, words=""):
        super().__init__(words)
        self.status, self.words = status, words


@dataclasses.dataclass
class Post:
    id: int
    author: str
    text: str
    time: float
    edited: int = 0
    deleted: bool = False


@dataclasses.dataclass
class Thread:
    """A topic, or with `members` a private conversation."""
    number: int
    title: str
    members: list | None
    posts: list = dataclasses.field(default_factory=list)
    closed: bool = False
    bumped: int = 0

    def texts(self, author=REFEREE):
        return [post.text for post in self.posts if post.author == author]


@dataclasses.dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: email.message.Message
    body: bytes
    reply_headers: dict = dataclasses.field(default_factory=dict)

    def json(self):
        return json.loads(self.body)

    def number(self, name, otherwise=0):
        return int(self.query.get(name, [otherwise])[0])

    def form(self):
        whole = email.message_from_bytes(
            f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + self.body,
            policy=email.policy.HTTP)
        return {part.get_param("name", header="content-disposition"): part
                for part in whole.iter_parts()}


@dataclasses.dataclass
class Fault:
    pattern: str
    how: object
    times: float
    after: int


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle_request(self):
        address = urllib.parse.urlsplit(self.path)
        request = Request(self.command, urllib.parse.unquote(address.path),
                          urllib.parse.parse_qs(address.query), self.headers,
                          self.rfile.read(int(self.headers.get("Content-Length", 0))))
        answer = self.server.forum.take(request)
        if answer is None:
            self.close_connection = True
            return
        status, body = answer
        body = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {**request.reply_headers, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = handle_request

    def log_message(self, *_):
        pass


class Server(http.server.ThreadingHTTPServer):
    def handle_error(self, request, client_address):
        """A client that has given up is no fault of the mock's."""


class Forum:
    """A make has ROUTES, each a method, a pattern and the name of what answers it."""
    KIND = ""
    ROUTES: list = []
    SHORTEST_POST = SHORTEST_MESSAGE = LONGEST_MESSAGE = 0
    LONGEST_POST = 32000

    def __init__(self, certificate=None):
        self.users = {name: number for number, name in
                      enumerate([REFEREE, "alice", "bob", "carol", "dave_2"], 2)}
        self.topics, self.conversations, self.uploads = [], [], {}
        self.requests, self.faults, self.queue, self.crashes = [], [], [], []
        self.queueing = False
        self.extensions = {"png", "txt"}
        self.clock = time.time
        self.ids, self.ticks = itertools.count(100), itertools.count(1)
        self.lock, self.released = threading.RLock(), threading.Event()
        self.server = Server(("127.0.0.1", 0), Handler)
        self.server.forum = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
            self.url = f"https://localhost:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.released.set()
        self.server.shutdown()
        self.server.server_close()
        if self.crashes:
            raise self.crashes[0]

    def settings(self):
        return {"kind": self.KIND, "url": self.url, "user": REFEREE, "key": KEY}

    def fail(self, pattern, how, times=1, after=0):
        """Requests like "POST /path" that match, past the first `after`, get `how`: a
        status; a status and a Retry-After; "cut" for no answer; "lost" for none though it
        is carried out; "hang" for an answer only on release; or a function that gives one."""
        self.faults.append(Fault(pattern, how, times, after))

    def mend(self):
        self.faults.clear()

    def fault_for(self, line):
        for fault in self.faults:
            if fault.times > 0 and re.search(fault.pattern, line):
                fault.after -= 1
                if fault.after < 0:
                    fault.times -= 1
                    return fault.how
        return None

    def take(self, request):
        line = f"{request.method} {request.path}"
        with self.lock:
            self.requests.append((time.monotonic(), line))
            how = self.fault_for(line)
        if how == "hang":
            self.released.wait()
        elif how == "cut":
            return None
        elif isinstance(how, tuple):
            request.reply_headers["Retry-After"] = how[1]
            return how[0], "Slow down, too many requests.\n"
        elif isinstance(how, int):
            return how, self.error(how, "No.")
        elif callable(how) and (answer := how(request)):
            return answer
        with self.lock:
            answer = self.route(request)
        return None if how == "lost" else answer

    def route(self, request):
        try:
            for method, pattern, name in self.ROUTES:
                if method == request.method and (match := re.fullmatch(pattern, request.path)):
                    self.check_key(request)
                    return getattr(self, name)(request, *match.groups())
            raise LookupError(f"no route for {request.method} {request.path}")
        except Refusal as refusal:
            return refusal.status, self.error(refusal.status, refusal.words)
        except Exception as crash:
            self.crashes.append(crash)
            return 500, ""

    def check_key(self, request):
        raise NotImplementedError

    def error(self, status, words):
        raise NotImplementedError

    def next_number(self, members):
        raise NotImplementedError

    def check_length(self, text, private):
        least, most = ((self.SHORTEST_MESSAGE, self.LONGEST_MESSAGE) if private
                       else (self.SHORTEST_POST, self.LONGEST_POST))
        if not least <= len(text.strip().encode("utf-16-le", "surrogatepass")) // 2 <= most:
            raise Refusal(422 if self.KIND == "discourse" else 400, "too short or too long")

    def numbered(self, threads, number):
        for thread in threads:
            if thread.number == int(number):
                return thread
        raise Refusal(404, "not found")

    def latest_conversations(self):
        return sorted((each for each in self.conversations if REFEREE in each.members),
                      key=lambda each: -each.bumped)

    def keep_upload(self, part):
        name = part.get_filename()
        if name.rpartition(".")[2] not in self.extensions:
            raise Refusal(422 if self.KIND == "discourse" else 500, "not an allowed extension")
        key = f"{next(self.ids)}-{name}"
        self.uploads[key] = part.get_payload(decode=True)
        return key

    # What members and moderators do.

    def open(self, title, members=None):
        with self.lock:
            thread = Thread(self.next_number(members), title, members, bumped=next(self.ticks))
            (self.topics if members is None else self.conversations).append(thread)
            return thread

    def write(self, thread, author, text):
        with self.lock:
            self.check_length(text, thread.members is not None)
            thread.bumped = next(self.ticks)
            # No two posts have one time, even while a test holds the clock still.
            thread.posts.append(Post(next(self.ids), author, text,
                                     self.clock() + thread.bumped / 1000))
            return thread.posts[-1]

    def message(self, author, text, *others):
        """Opens a conversation with the referee."""
        with self.lock:
            thread = self.open("A question for the referee", [author, REFEREE, *others])
            self.write(thread, author, text)
            return thread

    def edit(self, post, text):
        post.text, post.edited = text, next(self.ticks)

    def approve(self):
        with self.lock:
            while self.queue:
                thread, title, text = self.queue.pop(0)
                self.write(thread or self.open(title), REFEREE, text)

    def conversation(self, member, title=""):
        """The latest that was opened with that member."""
        return [each for each in self.conversations
                if member in each.members and title in each.title][-1]
