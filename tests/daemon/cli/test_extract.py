"""`fieldpost extract` on the sample replies, whose expected texts are model-labelled."""
import os
import pathlib
import subprocess
import unittest

SAMPLES = pathlib.Path("tests/parser/replies")


def extract(path, mail=b""):
    return subprocess.run([os.environ["FIELDPOST"], "extract", str(path)], input=mail,
                          capture_output=True, timeout=120)


def lines(text):
    return [" ".join(line.split()) for line in text.decode().split("\n") if line.strip()]


class Extract(unittest.TestCase):
    def test_each_reply_gives_what_its_sender_typed(self):
        expected = sorted(SAMPLES.glob("*.txt"))
        self.assertTrue(expected)
        for path in expected:
            with self.subTest(path.stem):
                done = extract(path.with_suffix(".eml"))
                self.assertEqual((done.returncode, lines(done.stdout)),
                                 (0, lines(path.read_bytes())))

    def test_automatic_mail_gives_nothing_and_status_3(self):
        mails = sorted(SAMPLES.glob("auto-*.eml"))
        self.assertTrue(mails)
        for path in mails:
            with self.subTest(path.stem):
                done = extract(path)
                self.assertEqual((done.returncode, done.stdout), (3, b""))

    def test_a_refusal_names_its_cause(self):
        for path, mail, cause in [
                ("-", b"Content-Type: message/rfc822\n\n" * 35000, b"depth limit of 32"),
                ("-", b"\n" * (32 * 2**20 + 1), b"limit of 32 MiB"),
                ("absent.eml", b"", b"absent.eml")]:
            done = extract(path, mail)
            self.assertEqual((done.returncode, done.stdout), (1, b""))
            self.assertIn(cause, done.stderr)
