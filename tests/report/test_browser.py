"""The report in headless Chromium, driven over its DevTools pipe."""

import json
import os
import shutil
import subprocess

import pytest

from wizard.report.figures.plots import SMALL

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ("disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update")
pytestmark = pytest.mark.skipif(not CHROMIUM or os.name != "posix", reason="needs Chromium on PATH, on Linux or macOS")


class Tab:
    def __init__(self, process):
        self.process, self.events, self.sent, self.session = process, [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ("Page", "Network", "Log", "Runtime", "DOM", "CSS"):
            self.call(f"{domain}.enable")

    def call(self, method, **params):
        self.sent += 1
        self.process.stdin.write(
            json.dumps({"id": self.sent, "method": method, "params": params, **self.session}).encode() + b"\0"
        )
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.sent:
            pass
        return message["result"]

    def receive(self):
        content = bytearray()
        while (byte := self.process.stdout.read(1)) != b"\0":
            assert byte, "Chromium ended"
            content += byte
        self.events.append(json.loads(content))
        return self.events[-1]

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while self.value("location.protocol + document.readyState") != "file:complete":
            pass

    def value(self, expression):
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True)["result"].get("value")

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def requests(self):
        urls = (each["request"]["url"] for each in self.seen("Network.requestWillBeSent"))
        return [url for url in urls if not url.startswith("data:")]

    def complaints(self):
        return (
            self.seen("Log.entryAdded") + self.seen("Runtime.exceptionThrown") + self.seen("Runtime.consoleAPICalled")
        )


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    flags = ["headless", "disable-sync", *QUIET, "remote-debugging-pipe", *["no-sandbox"] * (os.geteuid() == 0)]
    flags.append(f"user-data-dir={tmp_path_factory.mktemp('chromium')}")
    # Chromium listens on descriptor 3 and answers on 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", CHROMIUM, *(f"--{flag}" for flag in flags)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Tab(process)
        finally:
            process.terminate()


def test_the_report_loads_nothing_and_logs_nothing(tab, awkward_folder):
    report = awkward_folder / "report.html"
    tab.open(report)
    assert tab.requests() == [report.as_uri()]
    assert tab.complaints() == []


def test_the_watch_would_notice_a_request_and_an_error(tab, tmp_path):
    page = tmp_path / "page.html"
    page.write_text("<img src='absent.png'><script>missing()</script>", encoding="utf-8")
    tab.open(page)
    assert (tmp_path / "absent.png").as_uri() in tab.requests()
    assert tab.complaints()


def test_japanese_is_drawn_in_the_figures(tab, awkward_folder):
    """They carry their own outlines: 開, of the flowchart's first box, must be among them and have ink."""
    tab.open(awkward_folder / "report.html")
    uses = f"""[...document.querySelectorAll('#route use[href$="-u{ord("開"):x}"]')]"""
    assert min(tab.value(f"{uses}.map(use => use.getBoundingClientRect().width)")) > 5


def test_japanese_is_drawn_in_the_text(tab, awkward_folder):
    fonts = shutil.which("fc-list") and subprocess.run(["fc-list", ":lang=ja"], capture_output=True, check=True)
    if fonts and not fonts.stdout:
        pytest.skip("no Japanese font is installed")
    tab.open(awkward_folder / "report.html")
    first, second, missing = tab.value("""[...'分析\\u{10fffd}'].map(character => {
        const pen = document.createElement('canvas').getContext('2d');
        pen.font = '40px ' + getComputedStyle(document.querySelector('h1')).fontFamily;
        pen.fillText(character, 0, 50);
        return pen.canvas.toDataURL();
    })""")
    assert len({first, second, missing}) == 3
    assert tab.value("document.querySelector('h1').innerText") == "クラスタ分析レポート"


def test_nothing_runs_off_a_printed_page(tab, awkward_folder):
    tab.open(awkward_folder / "report.html")
    tab.call("Emulation.setEmulatedMedia", media="print")
    tab.call("Emulation.setDeviceMetricsOverride", width=688, height=1000, deviceScaleFactor=1, mobile=False)  # A4
    assert tab.value("document.documentElement.scrollWidth") <= 688


@pytest.mark.parametrize("width", [390, 1280])
def test_no_table_is_clipped_and_all_text_is_legible(tab, awkward_folder, width):
    tab.open(awkward_folder / "report.html")
    tab.call("Emulation.setEmulatedMedia", media="screen")
    tab.call("Emulation.setDeviceMetricsOverride", width=width, height=900, deviceScaleFactor=1, mobile=False)
    assert tab.value("document.documentElement.scrollWidth") <= width
    clipped = "[...document.querySelectorAll('.table .scroll')].filter(box => box.scrollWidth > box.clientWidth + 1)"
    assert tab.value(f"{clipped}.map(box => box.ariaLabel)") == []
    sizes = tab.value(
        "[...document.querySelectorAll('main *:not(svg *, i)')].map(e => parseFloat(getComputedStyle(e).fontSize))"
    )
    assert min(size for size in sizes if size) >= 12
    scales = tab.value("[...document.querySelectorAll('svg')].map(e => e.clientWidth / e.viewBox.baseVal.width)")
    assert min(scales) * SMALL >= 9
