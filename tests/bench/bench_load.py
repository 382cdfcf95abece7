"""What a mail costs the daemon, through Maildirs, among 10 games and among 10,000.

Every game is the bridge after six of its twelve turns. Every mail holds three orders
above the quoted report. With QUICK=1 the counts are small, for trying a change.
"""
import contextlib
import dataclasses
import itertools
import os
import pathlib
import signal
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator

from club import FIELDPOST, Club, scenario
from rig import REFEREE

QUICK = bool(os.environ.get("QUICK"))
FEW_GAMES = 10
MANY_GAMES = 500 if QUICK else 10_000
LONG_RUN = 2_000 if QUICK else 100_000
IDLE_SECONDS = 2 if QUICK else 20
# This keeps each of the few games within its 120 mails an hour.
ROUNDS, BATCH = 5, 100
# A lone mail is stored, answered and marked as sent. In a backlog the first two are shared.
COMMITS_ALONE, COMMITS_IN_BACKLOG = 3, 1
PATIENCE = 60
PROGRAMS = pathlib.Path(FIELDPOST).parent / "tests" / "bench"
ORDERS = "1st move 24,40\n2nd move Chapel\nShermans move 40,30"


@dataclasses.dataclass
class Cost:
    """Seconds a mail. The CPU time includes its reader, and the helper that forks that."""
    wall: float
    cpu: float

    def __str__(self) -> str:
        return (f"{self.wall * 1000:.2f} ms ({1 / self.wall:.0f} a second), "
                f"{self.cpu * 1000:.2f} ms of CPU")


class Host:
    """A daemon with games under way, and their players."""

    def __init__(self, games: int, maps: str, folder: str | None) -> None:
        self.club = Club(folder=folder, maps=maps)
        self.mail = pathlib.Path(self.club.path("mail"))
        self.tokens = subprocess.run(
            [PROGRAMS / "load_games", self.club.home, scenario("bridge"), str(games)],
            check=True, capture_output=True, text=True).stdout.split()
        with contextlib.closing(sqlite3.connect(self.club.path("fieldpost.db"))) as database:
            reports = database.execute("SELECT text FROM copies ORDER BY game").fetchall()
        self.quotations = ["".join(f"> {line}\n" for line in text.splitlines())
                           for text, in reports]
        self.numbers = itertools.count()
        self.daemon = subprocess.Popen(self.club.command("serve"), stderr=subprocess.PIPE,
                                       text=True)
        self.await_lines("started", 1)

    def close(self) -> None:
        self.daemon.terminate()
        self.daemon.communicate()
        self.club.close()

    def await_lines(self, part: str, count: int) -> None:
        while count > 0:
            line = self.daemon.stderr.readline()
            if not any(usual in line for usual in (part, "mail from red for turn", "resolved")):
                raise AssertionError(f"the daemon said: {line!r}")
            count -= part in line

    def draft(self, text: str) -> pathlib.Path:
        """A stride of 7,919 visits every game, and never a neighbour of the last."""
        number = next(self.numbers)
        game = number * 7919 % len(self.tokens)
        path = self.mail / "in" / "tmp" / f"{number:08}"
        path.write_text(
            f"From: red{game}@example.test\nTo: {REFEREE}\nSubject: Re: turn 7\n"
            f"Message-ID: <{number}@example.test>\n"
            f"In-Reply-To: <{self.tokens[game]}.report@example.test>\n"
            f"Content-Type: text/plain; charset=utf-8\n\n"
            f"{text}\n\nOn Monday, {REFEREE} wrote:\n{self.quotations[game]}")
        return path

    def deliver(self, draft: pathlib.Path) -> None:
        draft.rename(self.mail / "in" / "new" / draft.name)

    def alone(self, drafts: list[pathlib.Path], answers: int) -> None:
        for draft in drafts:
            self.deliver(draft)
            self.await_lines("sent a mail", answers)

    def backlog(self, drafts: list[pathlib.Path], answers: int) -> None:
        self.daemon.send_signal(signal.SIGSTOP)
        for draft in drafts:
            self.deliver(draft)
        self.daemon.send_signal(signal.SIGCONT)
        self.await_lines("sent a mail", answers * len(drafts))

    def measure(self, way: Callable[["Host", list[pathlib.Path], int], None],
                count: int = BATCH, text: str = ORDERS, answers: int = 1) -> Cost:
        drafts = [self.draft(text) for _ in range(count)]
        start, used = time.monotonic(), self.cpu_seconds()
        signal.alarm(PATIENCE)
        way(self, drafts, answers)
        signal.alarm(0)
        return Cost((time.monotonic() - start) / count, (self.cpu_seconds() - used) / count)

    def clear_mail(self) -> None:
        """Never before a timing: ext4 is slow to make files where some were just deleted."""
        for path in [*self.mail.glob("out/new/*"), *self.mail.glob("in/cur/*")]:
            path.unlink()

    def about(self, name: str, process: int | None = None) -> str:
        return pathlib.Path(f"/proc/{process or self.daemon.pid}/{name}").read_text()

    def children(self, process: int) -> list[int]:
        return [int(child) for child in self.about(f"task/{process}/children", process).split()]

    def standby(self) -> list[int]:
        """The helper that forks readers, and the reader that waits for a mail."""
        helpers = self.children(self.daemon.pid)
        return helpers + [reader for helper in helpers for reader in self.children(helper)]

    def standby_megabytes(self) -> float:
        """Their share of the pages that are no file's."""
        return sum(int(self.about("smaps_rollup", process).partition("Pss_Anon:")[2].split()[0])
                   for process in self.standby()) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        ticks = 0
        for process in (self.daemon.pid, *self.children(self.daemon.pid)):
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                fields = self.about("stat", process).rpartition(")")[2].split()
                ticks += sum(map(int, fields[11:15]))
        return ticks / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field: str = "VmRSS") -> float:
        return int(self.about("status").partition(field + ":")[2].split()[0]) * 1024 / 1e6

    def database_bytes(self) -> int:
        with contextlib.closing(sqlite3.connect(self.club.path("fieldpost.db"))) as database:
            return database.execute("SELECT page_count * page_size"
                                    " FROM pragma_page_count, pragma_page_size").fetchone()[0]


@contextlib.contextmanager
def hosting(games: int, maps: str = "no", folder: str | None = None) -> Iterator[Host]:
    with contextlib.closing(Host(games, maps, folder)) as host:
        yield host


def floor(host: Host, commits: int) -> float:
    folder = tempfile.mkdtemp(dir=host.club.folder)
    return float(subprocess.check_output(
        [PROGRAMS / "load_floor", folder, str(BATCH), str(commits)])) / BATCH


def middle(costs: list[Cost]) -> Cost:
    return Cost(statistics.median(cost.wall for cost in costs),
                statistics.mean(cost.cpu for cost in costs))


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def compare(few: Host, many: Host) -> None:
    """The three take turns, so that a change in the machine's mood touches them alike."""
    for name, way, commits in (("one mail at a time", Host.alone, COMMITS_ALONE),
                               ("a backlog", Host.backlog, COMMITS_IN_BACKLOG)):
        floors, smalls, larges = zip(*((floor(few, commits), few.measure(way), many.measure(way))
                                       for _ in range(ROUNDS)))
        least, small, large = statistics.median(floors), middle(smalls), middle(larges)
        growth, share = large.wall / small.wall, least / max(small.wall, large.wall)
        print(f"{name}, maps off:\n"
              f"  floor, with {commits} of its own commits: {least * 1000:.2f} ms\n"
              f"  {FEW_GAMES} games: {small}\n  {MANY_GAMES} games: {large}\n"
              f"  many games cost {growth:.2f} times few (1.5 at most: {verdict(growth <= 1.5)})\n"
              f"  the slower runs at {share:.2f} of the floor "
              f"(a third at least: {verdict(share >= 1 / 3)})", flush=True)


def idle(host: Host, name: str) -> None:
    def nanoseconds() -> int:
        return sum(int(host.about("schedstat", process).split()[0])
                   for process in (host.daemon.pid, *host.standby()))

    time.sleep(1)
    before = nanoseconds()
    time.sleep(IDLE_SECONDS)
    used = nanoseconds() - before
    megabytes = host.megabytes() + host.standby_megabytes()
    print(f"idle, {name}: {used / 1e6:.3f} ms of CPU in {IDLE_SECONDS} s, "
          f"{megabytes:.1f} MB resident, {host.standby_megabytes():.1f} of it for the next reader "
          f"(none, and under 32: {verdict(used == 0 and megabytes < 32)})", flush=True)


def long_run(host: Host) -> None:
    size, sizes = host.database_bytes(), []
    for _ in range(10):
        for _ in range(LONG_RUN // 10 // BATCH):
            host.measure(Host.backlog)
            host.clear_mail()
        sizes.append(host.megabytes())
    print(f"MB resident after each tenth of {LONG_RUN} mails: "
          f"{' '.join(f'{megabytes:.1f}' for megabytes in sizes)}; "
          f"peak {host.megabytes('VmHWM'):.1f} "
          f"(flat to within 1 MB: {verdict(sizes[-1] - sizes[0] < 1)})\n"
          f"database: {(host.database_bytes() - size) / LONG_RUN:.0f} bytes a mail", flush=True)


def with_maps() -> None:
    games = 20 if QUICK else 100
    with hosting(games, maps="yes") as host:
        print(f"maps on, orders and a receipt: {host.measure(Host.alone, games)}")
        turn = host.measure(Host.alone, games, "ready", answers=2)
        print(f"maps on, a turn's end (ready and two reports): {turn}")
        for megabytes in (20, 10):
            host.measure(Host.alone, 1, "status\n" + f"> {'x' * 97}\n" * megabytes * 10_000)
        idle(host, "after maps and two huge mails")


def give_up(*_: object) -> None:
    raise TimeoutError("the daemon's answers did not come")


def main() -> None:
    signal.signal(signal.SIGALRM, give_up)
    with hosting(FEW_GAMES) as few, hosting(MANY_GAMES) as many:
        size = (many.database_bytes() - few.database_bytes()) / (MANY_GAMES - FEW_GAMES)
        print(f"database: {size:.0f} bytes a half-played game", flush=True)
        compare(few, many)
        idle(many, f"{MANY_GAMES} games")
        with_maps()
    # Only memory is measured here, so the disk is spared. Each seat writes 100 mails.
    with hosting(LONG_RUN // 100, folder="/dev/shm") as host:
        long_run(host)


if __name__ == "__main__":
    main()
