"""The order pad and the replay, open from a file in headless Chromium."""

import json
import os
import re
import shutil
import tempfile

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

import browser
from club import ClubTest

PHONE, DESKTOP = (360, 740), (1280, 800)

# Names that would break out of an element, an attribute, a script or a template.
HOSTILE_TITLE = "</title></script><img src=x onerror=alert(1)> {{data}}"
HOSTILE_RED, HOSTILE_BLUE = "</script><b id=bad>", "<!--<script>'&amp;"
HOSTILE_SCENARIO = f"""
[scenario]
title = {HOSTILE_TITLE}
rulebook = rounds
measure = inches
table = 36 x 24
turns-each = 1
first = red
[side red]
edge = south
seats = red
[side blue]
edge = north
seats = blue
[objective <svg onload=alert(2)>]
at = 30,12
[unit {HOSTILE_RED}]
seat = red
stands = 3 rifles
at = 12,5
[unit {HOSTILE_BLUE}]
seat = blue
stands = 3 rifles
at = 12,18
"""


def embedded(page: str, name: str) -> dict:
    """The JSON in the page's script element of that name."""
    return json.loads(re.search(rf'<script id="{name}"[^>]*>(.*?)</script>', page, re.S)[1])


def with_embedded(page: str, name: str, value: object) -> str:
    text = json.dumps(value).replace("<", "\\u003c")
    return re.sub(rf'(?s)(<script id="{name}"[^>]*>).*?(?=</script>)',
                  lambda found: found[1] + text, page, count=1)


class Tab:
    """Call close() when done."""

    def __init__(self) -> None:
        self.folder = tempfile.mkdtemp(prefix="pages-")
        program, *flags = browser.command(os.path.join(self.folder, "profile"))
        options = webdriver.ChromeOptions()
        options.binary_location = program
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        for flag in flags:
            options.add_argument(flag)
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        self.touch = False

    def close(self) -> None:
        self.driver.quit()
        shutil.rmtree(self.folder, ignore_errors=True)

    def open(self, page: str, size: tuple[int, int] = DESKTOP, density: float = 1) -> None:
        """A phone has a touch screen, and anything else a mouse."""
        path = os.path.join(self.folder, "page.html")
        with open(path, "w", encoding="utf-8") as file:
            file.write(page)
        self.touch = size[0] == PHONE[0]
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": density,
            "mobile": self.touch})
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled",
                                    {"enabled": self.touch})
        self.driver.get(f"file://{path}")

    def run(self, script: str, *arguments: object):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector: str):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return self.run("return [...document.querySelectorAll(arguments[0])]"
                        ".map(node => node.textContent)", selector)

    def text(self, selector: str) -> str:
        return self.texts(selector)[0]

    def point_at(self, x: float, y: float) -> None:
        send = self.driver.execute_cdp_cmd
        if self.touch:
            send("Input.dispatchTouchEvent",
                 {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
            send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            for kind in "mousePressed", "mouseReleased":
                send("Input.dispatchMouseEvent",
                     {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})

    def press(self, label: str, within: str = "body") -> None:
        """The button with that text or accessible name."""
        self.point_at(*self.run("""
            const [label, within] = arguments;
            const found = [...document.querySelectorAll(`${within} :is(button, summary)`)]
                .find(node => [node.textContent, node.ariaLabel].includes(label));
            found.scrollIntoView({block: "nearest"});
            const box = found.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];""", label, within))

    def tap(self, across: float, up: float) -> None:
        """A place, found as a player finds it: from the numbers round the table."""
        self.point_at(*self.run("""
            scrollTo(0, 0);
            const numbers = [...document.querySelectorAll("#picture :not([data-tag]) > text")]
                .filter(node => !node.hasAttribute("stroke"));
            const [left, step] = [numbers[0], numbers[2]];
            const foot = numbers.filter(node => node.textContent === "0")[2];
            const at = (node, name) => Number(node.getAttribute(name));
            const scale = (at(step, "x") - at(left, "x")) / Number(step.textContent);
            const middle = at(foot, "y") - 0.36 * at(foot, "font-size");
            const point = new DOMPoint(at(left, "x") + arguments[0] * scale,
                                       middle - arguments[1] * scale)
                .matrixTransform(document.getElementById("table").getScreenCTM());
            return [point.x, point.y];""", across, up))

    def complaints(self) -> list[str]:
        """What the browser has logged since it was last asked: errors, refused loads."""
        return [entry["message"] for entry in self.driver.get_log("browser")]


class PageTest(ClubTest):
    @classmethod
    def setUpClass(cls) -> None:
        cls.tab = Tab()
        cls.addClassCleanup(cls.tab.close)

    def tearDown(self) -> None:
        self.assertEqual(self.tab.complaints(), [])

    def assert_fits_the_screen(self, width: int) -> None:
        self.assertLessEqual(self.tab.run("return document.documentElement.scrollWidth"), width)

    def assert_nothing_injected(self) -> None:
        self.assertEqual(self.tab.texts("img, #bad, [onload], [onerror]"), [])
