"""The live table on loopback: the time of a check, and the memory of open pages."""
import glob
import os
import re
import resource
import statistics
import threading
import time

from bench_worst_mails import HEAD, armies, huts, wandering
from club import ALICE, Club
from rig import wait_for
from web import Answer, Server, Web

CHECKS, PAGES, GAMES, MAILS = 100, 500, 50, 10


def seats_of(path: str) -> list[str]:
    with open(path) as file:
        sides = re.findall(r"(?m)^\[side (.*)\]\n((?:(?!\[).*\n)*)", file.read())
    return [seat for side, keys in sides
            for seat in (re.findall(r"(?m)^seats = (.*)", keys) or [side])[0].split(", ")]


def found(club: Club, name: str, path: str) -> str:
    """Gives the first seat. The opponent plays the others."""
    first, *others = seats_of(path)
    club.new(name, path, **{first: ALICE}, **dict.fromkeys(others, "bot"))
    return first


def into_battle(web: Server, token: str) -> tuple[int, str]:
    """Plays to the seat's third turn of battle. Gives it, and orders for all its units."""
    for _ in range(3):
        while True:
            report = web.call("report", token)
            web.call(f"orders?turn={report['next_turn']}", token, "ready")
            if report["phase"] != "set-up":
                break
    report = web.call("report", token)
    x, y = (size // 2 for size in report["table"])
    return report["next_turn"], "".join(
        f"{unit['name']} move {x},{y}\n{unit['name']} fire at will\n"
        for unit in report["units"] if unit["seat"] == report["seat"] and unit["at"])


def time_checks(web: Server, games: list[tuple[str, int, str]]) -> list[float]:
    """Milliseconds for each of CHECKS, on one connection, taking the games in turn."""
    connection = web.connect()
    times = []
    for number in range(CHECKS):
        token, turn, orders = games[number % len(games)]
        began = time.perf_counter()
        connection.request("POST", f"/api/v1/check?turn={turn}", orders,
                           {"Authorization": f"Bearer {token}"})
        answer = Answer(connection.getresponse())
        times.append((time.perf_counter() - began) * 1000)
        assert answer.status == 200, answer.body
    connection.close()
    return times


def megabytes(web: Server, measure: str) -> float:
    total = 0
    for process in [web.process.pid, *web.workers()]:
        with open(f"/proc/{process}/smaps_rollup") as sums:
            total += int(re.findall(rf"(?m)^{measure}: *(\d+)", sums.read())[0])
    return total / 1024


def checks(club: Club, web: Web) -> None:
    print(f"{'check, median ms':18}{'lines':>6}{'again':>8}{'replayed':>10}")
    for path in sorted(glob.glob("rules/scenarios/*.ini")):
        name = os.path.basename(path).removesuffix(".ini")
        games = []
        for game in (name, name + "-2"):
            token = web.token(found(club, game, path), game)
            games.append((token, *into_battle(web, token)))
        # Two games in turn defeat the worker's memory of the last.
        cold = statistics.median(time_checks(web, games))
        warm = statistics.median(time_checks(web, games[:1]))
        print(f"{name:18}{games[0][2].count(chr(10)):6}{warm:8.1f}{cold:10.1f}")


def pages(club: Club, web: Web) -> None:
    """Each has its stream, and the connection that fetched its table."""
    tokens = []
    for number in range(GAMES):
        club.new(f"game-{number}", "bridge")
        tokens += [web.token(seat, f"game-{number}") for seat in ("red", "blue", "public")]
    readers = [tokens[number % len(tokens)] for number in range(PAGES)]
    streams = [web.events(token) for token in readers]
    fetches = [web.send("table", token) for token in readers]
    assert all(stream.next() for stream in streams)
    assert all(Answer(fetch.getresponse()).status == 200 for fetch in fetches)
    print(f"{PAGES} pages of {GAMES} games: {megabytes(web, 'Pss'):.1f} MB in all, or "
          f"{megabytes(web, 'Rss'):.1f} counting what its {1 + len(web.workers())} processes "
          "share once for each")


def beside_heavy_clients(club: Club, web: Web) -> None:
    """Both seats of a game at the limits keep three dear requests each in flight."""
    club.new("large", club.file("large.ini", HEAD + huts() + armies(500)))
    club.new("demo", "bridge")
    club.serve()
    invitation = club.mail(ALICE)[-1]
    heavy, light = web.token("red", "large"), web.token("red")
    orders = wandering(500, 8)
    stop = threading.Event()

    def flood(token: str, route: str, text: str) -> None:
        while not stop.is_set():
            web.call(f"{route}?turn=1", token, text)

    floods = [threading.Thread(target=flood, args=each) for each in
              [(heavy, "orders", orders)] * 3
              + [(web.token("blue", "large"), "check", "see B1\n" * 4)] * 3]
    with club.daemon():
        for thread in floods:
            thread.start()
        times = time_checks(web, [(light, 1, "1st move 24,9")])
        waits = []
        for number in range(MAILS):
            began = time.perf_counter()
            sent = club.reply(invitation, f"1st move 24,{6 + number % 4}")
            wait_for(lambda: any(mail["In-Reply-To"] == sent["Message-ID"]
                                 for mail in club.mail(ALICE)), "the receipt")
            waits.append(time.perf_counter() - began)
        stop.set()
        for thread in floods:
            thread.join()
    print(f"beside two heavy clients: a check takes {statistics.median(times):.1f} ms at the "
          f"median and {max(times):.0f} at worst; a mail's receipt "
          f"{statistics.median(waits):.2f} s and {max(waits):.2f}")


if __name__ == "__main__":
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    for part in (checks, pages, beside_heavy_clients):
        home = Club(maps="no")
        server = Web(home)
        try:
            part(home, server)
        finally:
            server.close()
            home.close()
