"""The pages in a browser, used as a player uses them: by what is on the screen."""

import itertools
import json
import os
import re
import shutil
import tempfile

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

import browser
from rig import wait_for
from web import WebTest

PHONE, LANDSCAPE, DESKTOP = (390, 844), (844, 390), (1280, 800)
SMALL_PHONE = (360, 640)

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


# The middle of a button, once any pane has been scrolled to it, or else what is in the way.
BUTTON = """
    const [label, within] = arguments;
    const found = [...document.querySelectorAll(`${within} :is(button, summary, a, label)`)]
        .find(node => node.getClientRects().length && [node.getAttribute("aria-label"),
            node.textContent, node.firstChild?.textContent].includes(label));
    if (!found) return "is not shown";
    if (found.disabled) return "is disabled";
    found.scrollIntoView({block: "nearest"});
    const box = found.getBoundingClientRect();
    const point = [box.x + box.width / 2, box.y + box.height / 2];
    return found.contains(document.elementFromPoint(...point)) ? point : "is covered";"""

# A place on the screen, found as a player finds it: from the numbers round the table.
PLACE = """
    const middles = [...document.querySelectorAll("#rulers > *")].map(node => {
        const box = node.getBoundingClientRect();
        return [Number(node.textContent), box.x + box.width / 2, box.y + box.height / 2];
    });
    const scale = (middles[1][1] - middles[0][1]) / middles[1][0];
    const foot = middles.filter(([number]) => number === 0)[1][2];
    return [middles[0][1] + arguments[0] * scale, foot - arguments[1] * scale];"""

# What is cut off by the screen's edge, or by a pane that cannot be scrolled to it.
OUT_OF_REACH = """
    return [...document.querySelectorAll("button, .button, label.bar, [type=text], textarea")]
            .filter(node => {
        const box = node.getBoundingClientRect();
        const frame = (node.closest(".scroll") || node).getBoundingClientRect();
        return box.width && (box.left < 0 || box.right > innerWidth + 0.5 || frame.top < 0 ||
                             frame.bottom > innerHeight + 0.5 || frame.height < 36);
    }).map(node => node.textContent || node.id);"""


class Screen:
    """Any browser, by WebDriver."""

    driver: webdriver.Remote

    def point_at(self, x: float, y: float) -> None:
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def run(self, script: str, *arguments: object):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector: str):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return self.run("return [...document.querySelectorAll(arguments[0])]"
                        ".map(node => node.textContent)", selector)

    def text(self, selector: str) -> str:
        return self.texts(selector)[0]

    def settle(self) -> None:
        """Until the page has every answer that it asked for, and has drawn it."""
        self.driver.execute_async_script("""
            const look = () => document.body.matches(".shut, [aria-busy=true]")
                ? setTimeout(look, 5) : requestAnimationFrame(() => setTimeout(arguments[0]));
            look();""")

    def await_text(self, selector: str, words: str) -> None:
        wait_for(lambda: words in " ".join(self.texts(selector)), f"{words!r} in {selector}")

    def shows(self, label: str, within: str = "body") -> bool:
        return isinstance(self.run(BUTTON, label, within), list)

    def press(self, label: str, within: str = "body") -> None:
        """The button with that text or accessible name."""
        point = self.run(BUTTON, label, within)
        if isinstance(point, str):
            raise AssertionError(f"{label!r} {point}")
        self.point_at(*point)
        self.settle()

    def point_of(self, across: float, up: float) -> list[float]:
        return self.run(PLACE, across, up)

    def tap(self, across: float, up: float) -> None:
        self.point_at(*self.point_of(across, up))
        self.settle()

    def type(self, text: str) -> None:
        """Adds to the list of orders."""
        self.press("Orders", "nav")
        self.press("Type")
        self.find("#typed").send_keys(text.replace("\n", Keys.RETURN))
        self.settle()
        self.press("List")

    def orders(self) -> list[str]:
        return self.texts("#orders code")

    def offered(self, within: str = "#verbs") -> list[str]:
        return self.run("return [...document.querySelectorAll(arguments[0])]"
                        ".map(node => node.firstChild.textContent)",
                        f"{within} button:not([aria-disabled=true])")

    def shaded(self, selector: str, *places: tuple[float, float]) -> list[bool]:
        return self.run("""
            const shape = document.querySelector(arguments[0]);
            return arguments[1].map(point => shape.isPointInFill(
                new DOMPoint(...point).matrixTransform(shape.getScreenCTM().inverse())));""",
                        selector, [self.point_of(*place) for place in places])

    def names(self) -> list[tuple[str, dict]]:
        """Those that can be read on the table, each with its box."""
        return self.run("""
            return [...document.querySelectorAll("#names > *")]
                .filter(node => node.style.visibility !== "hidden")
                .map(node => [node.firstChild.textContent, node.getBoundingClientRect().toJSON()]);
            """)


class Tab(Screen):
    """Chromium, as a phone or a desktop. Call close() when done."""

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
        self.driver.set_script_timeout(120)
        self.send = self.driver.execute_cdp_cmd
        self.touch = False

    def close(self) -> None:
        self.driver.quit()
        shutil.rmtree(self.folder, ignore_errors=True)

    def resize(self, size: tuple[int, int], density: float = 1) -> None:
        """A phone has a touch screen, and a desktop a mouse."""
        self.touch = size != DESKTOP
        self.send("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": density,
            "mobile": self.touch})
        self.send("Emulation.setTouchEmulationEnabled", {"enabled": self.touch})

    def leave(self) -> None:
        """Closes the page, and forgets what it stored."""
        self.run("try { localStorage.clear() } catch (error) {}")
        self.driver.get("about:blank")

    def visit(self, address: str, size: tuple[int, int] = PHONE, motion: bool = False) -> None:
        self.driver.get("about:blank")
        self.resize(size)
        self.send("Emulation.setEmulatedMedia", {"features": [
            {"name": "prefers-reduced-motion", "value": "" if motion else "reduce"}]})
        self.driver.get(address)
        self.settle()

    def open(self, page: str, size: tuple[int, int] = DESKTOP, motion: bool = False) -> None:
        """An attachment."""
        path = os.path.join(self.folder, "page.html")
        with open(path, "w", encoding="utf-8") as file:
            file.write(page)
        self.visit(f"file://{path}", size, motion)

    def reload(self) -> None:
        self.driver.refresh()
        self.settle()

    def set_online(self, is_online: bool) -> None:
        self.send("Network.enable", {})
        self.send("Network.emulateNetworkConditions", {
            "offline": not is_online, "latency": 0, "downloadThroughput": -1,
            "uploadThroughput": -1})

    def fingers(self, *steps: list[list[float]]) -> None:
        """Puts them down at the first step's points, and lifts them at the last's."""
        for number, points in enumerate(steps):
            self.send("Input.dispatchTouchEvent", {
                "type": "touchMove" if number else "touchStart",
                "touchPoints": [{"x": x, "y": y} for x, y in points]})
        self.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def point_at(self, x: float, y: float) -> None:
        if self.touch:
            self.fingers([[x, y]])
        else:
            for kind in "mousePressed", "mouseReleased":
                self.send("Input.dispatchMouseEvent",
                          {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})

    def complaints(self) -> list[str]:
        """What the browser has logged since it was last asked: errors, refused loads."""
        return [entry["message"] for entry in self.driver.get_log("browser")]


class PageTest(WebTest):
    @classmethod
    def setUpClass(cls) -> None:
        cls.tab = Tab()
        cls.addClassCleanup(cls.tab.close)

    def tearDown(self) -> None:
        complaints = self.tab.complaints()
        self.tab.leave()
        self.assertEqual(complaints, [])

    def assert_fits_the_screen(self) -> None:
        self.assertEqual(self.tab.run(
            "const all = document.documentElement;"
            "return [all.scrollWidth - innerWidth, all.scrollHeight - innerHeight]"), [0, 0])
        self.assertEqual(self.tab.run(OUT_OF_REACH), [])

    def assert_names_apart(self) -> None:
        for (one, a), (other, b) in itertools.combinations(self.tab.names(), 2):
            self.assertFalse(min(a["right"], b["right"]) > max(a["left"], b["left"]) and
                             min(a["bottom"], b["bottom"]) > max(a["top"], b["top"]),
                             f"{one} covers {other}")

    def assert_nothing_injected(self) -> None:
        self.assertEqual(self.tab.texts("img, #bad, [onload], [onerror]"), [])
