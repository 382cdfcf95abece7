"""A player of the live table who knows no rules, and takes only what the page offers."""
import math
import random

from pages import Screen

# The middles of the shaded squares that are on the screen, and clear of all else.
LEGAL_POINTS = """
    const patch = document.querySelector(".legal path");
    const frame = document.getElementById("window").getBoundingClientRect();
    const points = [];
    for (let x = frame.left + 5; patch && x < frame.right; x += 5) {
        for (let y = frame.top + 5; y < frame.bottom - 60; y += 5) {
            const pixel = new DOMPoint(x, y).matrixTransform(patch.getScreenCTM().inverse());
            if (patch.isPointInFill(pixel)) points.push([x, y]);
        }
    }
    return points;"""

# In one turn. Those with a target come first.
MOST_ORDERED = 3
PLACINGS = ("Deploy", "Place", "Bunker", "Wire", "Shift", "Redeploy", "Bring back")


class Thumb:
    def __init__(self, screen: Screen, seed: int = 1) -> None:
        self.screen = screen
        self.dice = random.Random(seed)
        self.given: list[str] = []

    def arm(self, verb: str) -> None:
        """Pressed by its button, a verb takes the next tap wherever that falls."""
        if verb in self.screen.texts("#verbs [aria-pressed=true]"):
            self.screen.press(verb, "#verbs")
        if verb not in self.screen.texts("#verbs [aria-pressed=true]"):
            self.screen.press(verb, "#verbs")

    def show_whole_table(self) -> None:
        while self.screen.shows("Zoom out"):
            self.screen.press("Zoom out")

    def place(self, verb: str) -> None:
        self.arm(verb)
        self.show_whole_table()
        for _ in range(2 if verb == "Wire" else 1):
            if points := self.screen.run(LEGAL_POINTS):
                self.screen.point_at(*self.dice.choice(points))
                self.screen.settle()

    def advance(self, unit: dict, goal: list[float]) -> None:
        gap = math.dist(unit["at"], goal)
        if gap > 3:
            self.arm("Move")
            self.show_whole_table()
            share = min(1, 12 / gap)
            self.screen.tap(*(at + (to - at) * share for at, to in zip(unit["at"], goal)))

    def attack(self) -> None:
        for verb in "Assault", "Charge", "Fire":
            if verb in self.screen.offered():
                self.screen.press(verb, "#verbs")
                self.screen.press(self.screen.offered("#options")[0], "#options")
                return

    def command(self, label: str, report: dict) -> None:
        screen = self.screen
        screen.press(label, "#subjects")
        edges = [verb for verb in screen.offered() if verb.endswith(" edge")]
        if edges:
            screen.press(self.dice.choice(edges), "#verbs")
        placings = [verb for verb in PLACINGS if verb in screen.offered()]
        for verb in placings:
            self.place(verb)
        pieces = [each for each in report["units"] + report["markers"]
                  if each["name"] == label.split()[0] or each["name"] == label]
        if not placings and pieces and pieces[0]["at"] and "Move" in screen.offered():
            goals = [each["at"] for each in report["objectives"] if each["at"]]
            self.advance(pieces[0], min(goals or [[side / 2 for side in report["table"]]],
                                        key=lambda goal: math.dist(goal, pieces[0]["at"])))
        self.attack()
        assert screen.text("#notice") == "", (label, screen.text("#notice"))
        while screen.shows("Back"):
            screen.press("Back")

    def play_turn(self, report: dict) -> None:
        """`report` is the seat's own, and tells it no more than the table shows."""
        screen = self.screen
        screen.await_text("#title", f"turn {report['turn'] + 1}")
        screen.settle()
        if screen.shows("Units", "nav"):
            screen.press("Units", "nav")
        labels = screen.offered("#subjects")
        if report["phase"] == "battle":
            aiming = {unit["name"] for unit in report["units"] if unit.get("targets")}
            self.dice.shuffle(labels)
            labels.sort(key=lambda label: label.split()[-1] not in aiming)
        for label in labels[:MOST_ORDERED]:
            if label in screen.offered("#subjects"):
                self.command(label, report)
        assert screen.texts(".refused .note") == [], screen.texts(".refused")
        self.given += screen.orders()
        screen.press("Send", "nav")
        screen.press("End my turn")
