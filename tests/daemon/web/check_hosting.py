"""The manual's recipes, each in its real proxy on loopback; and the slow limits."""
import contextlib
import gzip
import http.client
import json
import os
import re
import socket
import ssl
import subprocess
import textwrap

from rig import wait_for
from web import PATIENCE, Server, WebTest


def recipe(first_line):
    with open("docs/web.md") as manual:
        return textwrap.dedent(
            re.search(rf"(?ms)^    {re.escape(first_line)}$.*?^    }}$", manual.read())[0])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


class Proxy(Server):
    """A client that goes by way of the proxy."""

    def __init__(self, port, certificate):
        self.port, self.tls = port, ssl.create_default_context(cafile=certificate)

    def connect(self):
        return http.client.HTTPSConnection("localhost", self.port, timeout=PATIENCE,
                                           context=self.tls)

    def is_up(self):
        with contextlib.suppress(OSError):
            return self.ask("/").status == 200


class Proxies(WebTest):
    def setUp(self):
        self.start_table()
        self.port = free_port()
        self.certificate, self.key = (self.club.file(name, "") for name in ("cert.pem", "key.pem"))
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1",
                        "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost",
                        "-out", self.certificate, "-keyout", self.key],
                       check=True, capture_output=True)

    def local(self, text):
        return text.replace("127.0.0.1:8080", f"127.0.0.1:{self.web.port}")

    def start(self, *command):
        folder = self.club.folder
        with open(self.club.file("proxy.log", ""), "a") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, env={
                "PATH": os.environ["PATH"] + ":/usr/sbin", "HOME": folder})
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        proxy = Proxy(self.port, self.certificate)
        wait_for(proxy.is_up, "the proxy")
        self.web.move_to(f"https://localhost:{self.port}", listen=f"127.0.0.1:{self.web.port}",
                         ca_file=self.certificate)
        return proxy

    def play_through(self, proxy):
        self.assertIn("links lead to the live table", self.club.run("doctor").stdout)
        zipped = {"Accept-Encoding": "gzip"}
        report = proxy.ask("report", self.red, headers=zipped)
        self.assertEqual(json.loads(gzip.decompress(report.body))["seat"], "red")
        self.assertIn("default-src 'none'", report.headers["Content-Security-Policy"])
        # As a browser asks for them: a proxy that compresses must not hold them back.
        connection = proxy.send("events", self.blue, headers=zipped)
        self.addCleanup(connection.close)
        stream = connection.getresponse()
        self.addCleanup(stream.close)
        self.assertIsNone(stream.headers["Content-Encoding"])
        events = (line for line in stream if line.startswith(b"data:"))
        self.assertIn(b'"turn":0', next(events))
        self.assertEqual(proxy.call("orders?turn=1", self.red, "ready")["standing"], "resolved")
        self.assertIn(b'"turn":1', next(events))
        self.assertEqual(proxy.ask("check?turn=2", self.blue, "x" * 70000).status, 413)
        self.assertEqual(proxy.ask("report", "wrong").status, 401)
        with open(os.path.join(self.club.folder, "proxy.log")) as log:
            self.assertNotIn(self.red, log.read())
        self.web.write_url(f"https://localhost:{self.port}", listen=f"127.0.0.1:{self.web.port}")
        self.assertRegex(self.club.run("doctor", status=1).stdout, "FIX .*certificate")

    def test_caddy(self):
        site = self.local(recipe("games.example.org {")).replace(
            "games.example.org {",
            f"localhost:{self.port} {{\nbind 127.0.0.1\ntls {self.certificate} {self.key}")
        # Left alone it would open other ports, and ask an authority for a certificate.
        quiet = "{\nadmin off\nauto_https off\nocsp_stapling off\nskip_install_trust\n}\n"
        self.play_through(self.start("caddy", "run", "--adapter", "caddyfile", "--config",
                                     self.club.file("Caddyfile", quiet + site)))

    def start_nginx(self, more=""):
        folder = self.club.folder
        site = self.local(recipe("server {"))
        for written, local in [("443", f"127.0.0.1:{self.port}"),
                               ("/etc/ssl/games.pem", self.certificate),
                               ("/etc/ssl/private/games.key", self.key),
                               ("location / {", "location / {" + more)]:
            site = site.replace(written, local)
        paths = "".join(f"{kind}_temp_path {folder}/{kind};"
                        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        config = (f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
                  f"http {{ access_log {folder}/proxy.log; {paths}\n{site}\n}}\n")
        return self.start("nginx", "-e", "stderr", "-c", self.club.file("nginx.conf", config))

    def test_nginx(self):
        self.play_through(self.start_nginx())

    def test_doctor_finds_a_proxy_that_drops_the_token(self):
        self.start_nginx('proxy_set_header Authorization "";')
        self.assertRegex(self.club.run("doctor", status=1).stdout, "FIX .*Authorization header")


class Patience(WebTest):
    def test_a_trickle_is_cut_off_while_a_stream_is_kept_alive(self):
        web = self.start_table()
        stream = web.events(self.red)
        self.addCleanup(stream.close)
        stream.next()
        with socket.create_connection(("127.0.0.1", web.port), timeout=2) as client:
            client.sendall(b"GET / HTTP/1.1\r\nX: ")
            with self.assertRaises(ConnectionError):
                for _ in range(PATIENCE // 2):
                    client.sendall(b"x")
                    with contextlib.suppress(TimeoutError):
                        client.recv(1)
        self.assertIn(b": ping\n", [stream.response.readline() for _ in range(2)])
        self.club.run("end", "demo")
        self.assertEqual(stream.next()["turn"], 1)
