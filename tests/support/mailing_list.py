"""A real list manager, Debian's mlmmj, whose only way out is a rig's relay."""
import glob
import os
import pathlib
import shutil
import subprocess
import tempfile

from club import FIELDPOST


def fetch_package(folder):
    download = ["download", "mlmmj"]
    if subprocess.run(["apt-get", *download], cwd=folder, capture_output=True).returncode != 0:
        # The machine's package lists are missing or stale, and are left so.
        os.makedirs(f"{folder}/lists/partial")
        apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={folder}/lists",
               "-o", f"Dir::Cache={folder}"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, *download], cwd=folder, check=True)
    return glob.glob(f"{folder}/mlmmj_*.deb")[0]


def receiver():
    """Installing mlmmj would bring in a mail server, so it is unpacked in the build folder."""
    if installed := shutil.which("mlmmj-receive"):
        return installed
    unpacked = pathlib.Path(FIELDPOST).resolve().parent / "mlmmj"
    if not unpacked.exists():
        with tempfile.TemporaryDirectory(dir=unpacked.parent) as folder:
            subprocess.run(["dpkg-deb", "-x", fetch_package(folder), f"{folder}/root"], check=True)
            os.rename(f"{folder}/root", unpacked)
    return unpacked / "usr/bin/mlmmj-receive"


class MailingList:
    """Takes over one of the rig's mailboxes. Other keywords are mlmmj's control files."""

    def __init__(self, rig, folder, name, subscribers, **controls):
        self.mailbox = rig.player(name)
        self.address = self.mailbox.address
        self.folder = pathlib.Path(folder, name)
        for part in ("incoming queue/discarded archive text subconf unsubconf bounce control "
                     "moderation subscribers.d digesters.d nomailsubs.d requeue").split():
            (self.folder / part).mkdir(parents=True)
        controls.update(listaddress=self.address, owner=subscribers[0], smtphelo="localhost",
                        relayhost="127.0.0.1", smtpport=rig.env["BRIDGE_PORT"])
        for control, value in controls.items():
            (self.folder / "control" / control).write_text(value + "\n")
        for address in subscribers:
            with open(self.folder / "subscribers.d" / address[0], "a") as members:
                members.write(address + "\n")

    def distribute(self):
        """Hands mlmmj what has come to the list's address, as an MTA would. Gives how many."""
        with self.mailbox.imap() as session:
            numbers = session.search(None, "UNSEEN")[1][0].split()
            for number in numbers:
                raw = session.fetch(number, "(RFC822)")[1][0][1].replace(b"\r\n", b"\n")
                subprocess.run([receiver(), "-F", "-L", self.folder], input=raw, check=True,
                               timeout=60)
        return len(numbers)
