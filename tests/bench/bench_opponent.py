"""The opponent's strength, the shipped scenarios' balance, and the speed of `simulate`."""
import json
import os
import subprocess
from typing import Any

SCENARIOS = ["bridge", "lane", "farm", "charge", "hedgerows", "patrol", "ambush",
             "last-day", "last-day-six"]
RIVALS = ["random", "plain", "idle"]
SEED = "f1e1d"


def simulate(name: str, games: int, *options: str) -> dict[str, Any]:
    command = [os.environ["FIELDPOST"], "simulate", name, "--games", str(games),
               "--seed", SEED, "--json", *options]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_balance() -> dict[str, dict[str, Any]]:
    print("Opponent against itself, 1,000 games; the last three columns are for one game")
    row("Scenario", "Wins", "Draws", "Moving first", "Assaults", "Force marches", "Detections")
    results = {}
    for name in SCENARIOS:
        result = results[name] = simulate(name, 1000)
        row(f"`{name}`", ", ".join(f"{side} {wins / 10}%" for side, wins in result["wins"].items()),
            f"{result['draws'] / 10}%", f"{result['first_side_wins'] / 10}%",
            *(f"{result[deed] / 1000:.1f}" for deed in ("assaults", "force_marches", "detections")))
    return results


def strength(name: str, sides: list[str], rival: str) -> str:
    wins = [simulate(name, 100, "--policy", f"{other}={rival}")["wins"][own]
            for own, other in (sides, sides[::-1])]
    return f"{sum(wins) / 2}% ({wins[0]}, {wins[1]})"


def main() -> None:
    results = print_balance()
    print("\nOpponent's wins in 200 games, and in the 100 from each side")
    row("Scenario", *(f"Against `{rival}`" for rival in RIVALS))
    for name, result in results.items():
        row(f"`{name}`", *(strength(name, list(result["wins"]), rival) for rival in RIVALS))
    print()
    for name, result in results.items():
        print(f"1,000 games of {name}: {result['seconds']:.2f} s on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
