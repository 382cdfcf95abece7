"""The package and "make install" each give a whole product that needs no checkout.

Everything is unpacked into temporary folders, so nothing is installed or enabled.
"""
import email
import email.policy
import json
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest

PACKAGE = os.environ["PACKAGE"]


def run(*words, **options):
    done = subprocess.run(words, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          **options)
    if done.returncode != 0:
        raise AssertionError(f"{words} gave {done.returncode}:\n{done.stdout}")
    return done.stdout


class Installed:
    """Subclasses fill `root`, and name `prefix` and `unit` inside it."""

    @classmethod
    def make_root(cls):
        cls.folder = pathlib.Path(tempfile.mkdtemp(prefix="installed-"))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        cls.root = cls.folder / "root"
        cls.program = cls.root / cls.prefix / "bin/fieldpost"
        cls.share = cls.root / cls.prefix / "share"

    def fieldpost(self, *words):
        return run(self.program, *words, cwd=self.folder,
                   env={"FIELDPOST_HOME": str(self.folder / "home")})

    def commands(self):
        return re.findall(r"^  ([a-z-]+) ", self.fieldpost("--help"), re.M)

    def manual(self, name, section):
        [page] = (self.share / f"man/man{section}").glob(f"{name}.{section}*")
        text = run("man", "--warnings", "-l", page, env=dict(os.environ, MANWIDTH="200"))
        self.assertNotIn("troff:", text)
        return text

    def answer_every_mail_with_ready(self):
        for path in sorted((self.folder / "home/mail/out/new").iterdir()):
            mail = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
            path.unlink()
            if mail["Auto-Submitted"] != "auto-replied":
                (self.folder / "home/mail/in/new" / path.name).write_text(
                    f"From: {mail['To']}\nIn-Reply-To: {mail['Message-ID']}\n"
                    f"Message-ID: <{path.name}@example.test>\n\nready\n")

    def test_it_plays_a_game_by_mail_that_passes_its_audit(self):
        self.fieldpost("init", "--address", "referee@example.test")
        self.fieldpost("new", "trial", "bridge", "red=alice@example.test", "blue=bob@example.test")
        for _ in range(100):
            self.fieldpost("serve", "--once")
            report = json.loads(self.fieldpost("report", "trial", "public", "--format", "json"))
            if report["over"]:
                break
            self.answer_every_mail_with_ready()
        self.assertTrue(report["over"] and report["turn"] > 1, report)
        (self.folder / "ledger").write_text(self.fieldpost("ledger", "trial"))
        self.fieldpost("audit", "ledger")

    def test_the_manuals_cover_every_command_and_key(self):
        manual = self.manual("fieldpost", 1)
        for command in self.commands():
            self.assertIn(f"fieldpost {command} ", manual)
        settings = self.manual("fieldpost.conf", 5)
        keys = re.findall(r'(?:ini|read)_\w+\(section, "([a-z-]+)"',
                          pathlib.Path("daemon/config/config.c").read_text())
        self.assertGreater(len(keys), 20)
        for key in keys:
            self.assertRegex(settings, rf"(?m)^ +{key}\b")

    def test_bash_completes_commands_and_options(self):
        def complete(*words):
            script = ('. "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                      '_fieldpost "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
            return run("bash", "-c", script, "-",
                       self.share / "bash-completion/completions/fieldpost",
                       self.program, *words).split()

        self.assertLessEqual(set(self.commands()), set(complete("")))
        self.assertEqual(complete("--home", "x", "doc"), ["doctor"])
        self.assertEqual(complete("serve", "--o"), ["--once"])

    def test_each_unit_is_sound_and_its_exposure_is_2_or_less(self):
        units = []
        for name, command in [("fieldpost.service", "serve"), ("fieldpost-web.service", "web")]:
            text = (self.root / self.unit).with_name(name).read_text()
            self.assertIn(f"ExecStart=/{self.prefix}/bin/fieldpost {command}", text)
            units.append(self.folder / name)
            units[-1].write_text(text.replace(f"=/{self.prefix}/bin/fieldpost", f"={self.program}"))
        for unit in units:
            self.assertNotIn("fieldpost", run("systemd-analyze", "verify", "--man=no", unit))
            run("systemd-analyze", "security", "--offline=true", "--threshold=20", unit)


class Package(Installed, unittest.TestCase):
    prefix, unit = "usr", "lib/systemd/system/fieldpost.service"

    @classmethod
    def setUpClass(cls):
        cls.make_root()
        run("dpkg-deb", "--extract", PACKAGE, cls.root)

    def test_lintian_has_no_error_or_warning(self):
        run("lintian", "--fail-on", "error,warning", PACKAGE)

    def test_it_has_the_programs_version(self):
        self.assertEqual(self.fieldpost("--version"),
                         "fieldpost " + run("dpkg-deb", "--field", PACKAGE, "Version"))

    def test_it_makes_the_user_before_the_home(self):
        script = run("dpkg-deb", "--info", PACKAGE, "postinst")
        self.assertLess(script.index("systemd-sysusers"), script.index("systemd-tmpfiles"))

    def test_removing_it_stops_the_services(self):
        script = run("dpkg-deb", "--info", PACKAGE, "prerm")
        for unit in ("fieldpost.service", "fieldpost-web.service"):
            self.assertRegex(script, f"stop .*'{unit}'")


class Clone(Installed, unittest.TestCase):
    prefix, unit = "opt/games", "opt/games/lib/systemd/system/fieldpost.service"

    @classmethod
    def setUpClass(cls):
        cls.make_root()
        clone, other = cls.folder / "clone", cls.folder / "other"
        run("git", "clone", "--quiet", pathlib.Path.cwd().as_uri(), clone)
        for target, root in [("install", cls.root), ("install", other), ("uninstall", other)]:
            run("make", f"-j{os.cpu_count()}", target, f"PREFIX=/{cls.prefix}", f"DESTDIR={root}",
                cwd=clone)
        shutil.rmtree(clone)

    def test_uninstall_leaves_no_file(self):
        left = (self.folder / "other").rglob("*")
        self.assertEqual([path for path in left if path.is_file()], [])
