"""Debian's Chromium, headless and with no network but loopback."""

import os
import shutil
import subprocess
import tempfile

QUIET = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--disable-site-isolation-trials",
         "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,"
         "WebUIOmniboxPopup,WebUIOmniboxAimPopup,ProactivelySwapBrowsingInstance",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def command(profile: str) -> list[str]:
    """The command line that starts the browser, keeping its state in `profile`."""
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    return [shutil.which("chromium") or "chromium", *QUIET, *as_root,
            f"--user-data-dir={profile}"]


def dom_of(page: str) -> str:
    """The page's HTML once it has loaded and its scripts have run."""
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "page.html")
        with open(path, "w", encoding="utf-8") as file:
            file.write(page)
        return subprocess.run(
            [*command(os.path.join(folder, "profile")), "--dump-dom", f"file://{path}"],
            check=True, capture_output=True, text=True, timeout=120).stdout
