"""A turn on the live table, and the attachments, in the engines that are not Chromium's."""
import os
import shutil
import subprocess
import tempfile

from selenium import webdriver
from selenium.webdriver.common.utils import free_port, is_connectable
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions

from pages import OUT_OF_REACH, Screen
from rig import wait_for
from web import WebTest

# Whatever else it would fetch goes nowhere: no name is looked up.
FIREFOX_QUIET = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.trr.mode": 5,
}


class BrowsersTest(WebTest):
    def play(self, driver):
        self.addCleanup(driver.quit)
        driver.set_script_timeout(120)
        screen = Screen()
        screen.driver = driver
        web, club = self.start_table(), self.club
        club.orders("red", "1st force-march 24,28\nready")
        driver.get(web.link("red"))
        screen.await_text("#standing", "blue's move")
        club.orders("blue", "Grenadiers force-march 24,32\nready")
        screen.await_text("#standing", "Your move")
        screen.tap(2, 45)
        screen.tap(10, 5)
        screen.tap(10, 11)
        screen.tap(24, 22)
        screen.tap(24, 41)
        self.keep_picture(driver, "live")
        screen.type("\nThe tanks go 6 north")
        self.assertRegex(screen.orders()[-1], "^Shermans move", screen.orders())
        self.assertEqual(screen.run(OUT_OF_REACH), [])
        driver.refresh()
        screen.settle()
        self.assertEqual(len(screen.orders()), 3)
        screen.press("Send", "nav")
        screen.press("End my turn")
        report = club.report()
        self.assertEqual([round(unit["at"][1]) for unit in report["units"][1:3]], [11, 11])
        self.assertIn("1st fired at Grenadiers", str(report["events"]))

        driver.get("file://" + self.saved("pad"))
        screen.tap(38, 55)
        screen.tap(38, 49)
        self.assertRegex(screen.orders()[0], r"^Pioneers move 3[\d.]+,4[\d.]+$")
        club.run("end", "demo")
        driver.get("file://" + self.saved("replay"))
        self.assertRegex(screen.text("#verdict"), "^Passed")

    def saved(self, page):
        return self.club.file(f"{page}.html",
                              self.club.run("report", "demo", "blue", "--format", page).stdout)

    def keep_picture(self, driver, name):
        if "PICTURES" in os.environ:
            driver.save_screenshot(os.path.join(os.environ["PICTURES"],
                                                f"{driver.name}-{name}.png"))

    def start(self, *command, **options):
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def test_firefox(self):
        driver = shutil.which("geckodriver")
        self.assertIsNotNone(driver, "geckodriver is not on the PATH: see docs/CONTRIBUTING.md")
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        options.add_argument("-headless")
        for name, value in FIREFOX_QUIET.items():
            options.set_preference(name, value)
        firefox = webdriver.Firefox(service=FirefoxService(driver, log_path=os.devnull),
                                    options=options)
        firefox.set_window_size(500, 900)
        self.play(firefox)

    def test_webkit(self):
        # It has no headless mode, and fetches nothing unasked.
        home = tempfile.TemporaryDirectory()
        self.addCleanup(home.cleanup)
        display = self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0",
                             "1280x1024x24", stdout=subprocess.PIPE)
        with display.stdout:
            number = int(display.stdout.readline())
        port = free_port()
        self.start("WebKitWebDriver", f"--port={port}", env={
            **os.environ, "DISPLAY": f":{number}", "HOME": home.name, "NO_AT_BRIDGE": "1",
            "GTK_A11Y": "none"})
        wait_for(lambda: is_connectable(port, "127.0.0.1"), "WebKitWebDriver")
        webkit = webdriver.Remote(f"http://127.0.0.1:{port}", options=WebKitOptions())
        webkit.set_window_size(500, 900)
        self.play(webkit)
