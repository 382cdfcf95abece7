"""The libraries that are loaded on first use."""
import os
import re

from club import ClubTest

LATE = {"cairo", "crypto", "deflate", "esmtp", "etpan", "event", "gmime", "icuuc", "ssl", "systemd"}


class LateLibraries(ClubTest):
    def loaded_by(self, *words):
        self.club.environment["LD_DEBUG"] = "files"
        return set(re.findall(r"calling init: \S*/lib([a-z]+)", self.club.run(*words).stderr))

    def test_a_command_loads_only_those_that_it_calls(self):
        self.start_bridge()
        self.assertEqual(self.loaded_by("serve", "--once") & LATE, set())
        self.club.configure(maps="yes")
        self.assertEqual(self.loaded_by("report", "demo", "red", "--format", "html") & LATE,
                         {"cairo", "deflate"})

    def test_a_broken_library_is_named_and_nothing_is_lost(self):
        club = self.start_bridge()
        club.reply(self.red, "ready")
        club.environment["LD_LIBRARY_PATH"] = os.path.dirname(club.file("libgmime-3.0.so.0", ""))
        self.assertIn("libgmime", club.run("serve", "--once", status=75).stderr)
        del club.environment["LD_LIBRARY_PATH"]
        club.serve()
        self.assertEqual(club.status()["turn"], 1)
