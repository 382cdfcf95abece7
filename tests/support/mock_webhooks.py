"""Discord's and Slack's webhooks and a plain receiver, on loopback.

Discord's limits and answers are those of its OpenAPI file and its page on webhooks; Slack's
are those of its pages on incoming webhooks and on blocks. A request that the service would
refuse gets its 400 here, and is listed in `refused`.
"""
import dataclasses
import email
import email.policy
import http.server
import json
import threading
import urllib.parse

SECRET = "Zq8SecretOfTheHook"
PATHS = {"discord": f"/api/webhooks/123456789/{SECRET}",
         "slack": f"/services/T000/B000/{SECRET}",
         "json": f"/hooks/{SECRET}"}


@dataclasses.dataclass
class Post:
    kind: str
    query: dict
    payload: dict
    files: dict


class Invalid(Exception):
    pass


def require(condition, what):
    if not condition:
        raise Invalid(what)


def length(text):
    return len(text.encode("utf-16-le")) // 2


def check_discord(post):
    payload = post.payload
    require(set(payload) <= {"content", "embeds", "allowed_mentions", "attachments"}, "members")
    require(payload.get("content") or payload.get("embeds") or post.files, "empty")
    require(length(payload.get("content", "")) <= 2000, "content")
    total = 0
    for embed in payload.get("embeds", []):
        for text, most in ((embed.get("title", ""), 256), (embed.get("description", ""), 4096),
                           (embed.get("footer", {}).get("text", ""), 2048)):
            require(length(text) <= most, "embed")
            total += length(text)
        if "image" in embed:
            require(embed["image"]["url"].removeprefix("attachment://") in
                    [name for name, _ in post.files.values()], "image")
    require(total <= 6000, "embeds")
    for attachment in payload.get("attachments", []):
        require(f"files[{attachment['id']}]" in post.files, "attachment")


def check_slack(post):
    require(not post.files and post.payload.get("text"), "no_text")
    blocks = post.payload.get("blocks", [])
    require(len(blocks) <= 50, "invalid_blocks")
    for block in blocks:
        most = {"header": 150, "section": 3000, "context": 3000}[block["type"]]
        for text in block["elements"] if block["type"] == "context" else [block["text"]]:
            require(1 <= length(text["text"]) <= most, "invalid_blocks")
            require(text["type"] == "plain_text" or block["type"] != "header", "invalid_blocks")


def read_body(content_type, body):
    if content_type == "application/json":
        return json.loads(body), {}
    require(content_type.startswith("multipart/form-data"), "content type")
    form = email.message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body,
                                    policy=email.policy.HTTP)
    parts = {part.get_param("name", header="content-disposition"):
             (part.get_filename(), part.get_payload(decode=True)) for part in form.iter_parts()}
    return json.loads(parts.pop("payload_json")[1]), parts


class Handler(http.server.BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, body="", headers=()):
        self.send_response(status)
        for name, value in (*headers, ("Content-Length", len(body))):
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body.encode())

    def do_POST(self):
        hooks = self.server
        url = urllib.parse.urlsplit(self.path)
        body = self.rfile.read(int(self.headers["Content-Length"]))
        hooks.tries += 1
        hooks.open.wait()
        if hooks.faults:
            return self.answer(*hooks.faults.pop(0))
        kind = next((kind for kind, path in PATHS.items() if path == url.path), None)
        if kind is None:
            return self.answer(404, f"Cannot POST {self.path}")
        try:
            post = Post(kind, dict(urllib.parse.parse_qsl(url.query)),
                        *read_body(self.headers["Content-Type"], body))
            {"discord": check_discord, "slack": check_slack, "json": bool}[kind](post)
        except (Invalid, KeyError, ValueError) as cause:
            hooks.refused.append(repr(cause))
            return self.answer(400, "invalid_payload")
        hooks.posts.append(post)
        if kind == "discord" and post.query.get("wait") == "true":
            return self.answer(200, '{"id": "1"}')
        return self.answer(200, "ok") if kind == "slack" else self.answer(204)


class Webhooks(http.server.ThreadingHTTPServer):
    """`faults` holds the next answers, as (status, body, headers). Clear `open` to hang."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.scheme = "https" if tls else "http"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.posts, self.refused, self.faults, self.tries = [], [], [], 0
        self.open = threading.Event()
        self.open.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.open.set()
        self.shutdown()
        self.server_close()

    def address(self, kind):
        return f"{kind}:{self.scheme}://127.0.0.1:{self.server_port}{PATHS[kind]}"

    def take(self):
        posts, self.posts = self.posts, []
        return posts
