"""The report in headless Chromium, driven over its DevTools pipe."""

import json
import os
import shutil
import subprocess

import pytest

from tests.report.test_figures import figures
from wizard.report.blocks import Dendrogram, Heatmap, Number, Section, Table
from wizard.report.figures.drawing import sheet_of, svg
from wizard.report.html import Drawn, Part, report_html

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ("disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update")
A4 = 695  # pixels between the margins
# In points. A figure's letters are outlines 100 units tall, and so their size is their scale.
SMALLEST_TEXT = """0.75 * Math.min(
    ...[...document.querySelectorAll('body *:not(svg *)')].map(e => parseFloat(getComputedStyle(e).fontSize) || 99),
    ...[...document.querySelectorAll('g[transform]')].map(e => e.getScreenCTM()).map(m => 100 * Math.hypot(m.a, m.b))
)"""
BROKEN_NUMBERS = r"""[...document.querySelectorAll('main *:not(svg *)')].flatMap(e => [...e.childNodes])
    .flatMap(node => [...(node.data ?? '').matchAll(/-?\b\d[\d,.]*\b%?/g)].filter(found => {
        const range = new Range();
        range.setStart(node, found.index);
        range.setEnd(node, found.index + found[0].length);
        return new Set([...range.getClientRects()].filter(box => box.width).map(box => box.top)).size > 1;
    }).map(found => found[0]))"""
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

    def lay_out(self, path, media, width):
        self.open(path)
        self.call("Emulation.setEmulatedMedia", media=media)
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900, deviceScaleFactor=1, mobile=False)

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
    flags = [
        "headless",
        "disable-sync",
        "hide-scrollbars",
        *QUIET,
        "remote-debugging-pipe",
        *["no-sandbox"] * (os.geteuid() == 0),
    ]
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


@pytest.fixture(scope="module")
def crowded_page(tmp_path_factory):
    """Long numbers under long headings, more clusters than fit across, and figures that are taller than a page."""
    names = [f"{c}: High “months_of_membership” ({letter})" for c, letter in enumerate("ABCDEFGHIJKL", 1)]
    cells = [Number(-163248.6, "-163,248.6", shade=-2, letters="ABCDEFGHIJK")] * 12
    tables = [Table("", ["Variable", "", *names[:k]], [["yearly spend", "Mean", *cells[:k]]]) for k in (5, 12)]
    tree = Dendrogram("", "", [(str(at), at // 99) for at in range(100)], [], names[:2], 1)
    shares = Heatmap("", [(f"q{at // 4}", str(at)) for at in range(160)], names[:2], [[0.2, 0.8]] * 160)
    subjects = enumerate([tree, shares, figures(50)[0]])
    drawn = [Drawn("", at, svg(sheet_of(each, "en")), each) for at, each in subjects]
    page = tmp_path_factory.mktemp("crowded") / "report.html"
    page.write_text(report_html("", "", [Part(Section("data", "", []), [*tables, *drawn])], "en"), encoding="utf-8")
    return page


def test_print_has_no_text_under_eight_points_and_nothing_runs_off_a_page(tab, awkward_folder, crowded_page):
    for page in (awkward_folder / "report.html", crowded_page):
        tab.lay_out(page, "print", A4)
        assert tab.value("document.documentElement.scrollWidth") <= A4
        assert tab.value(SMALLEST_TEXT) > 7.99
    strips = tab.value("[...document.querySelectorAll('svg')].map(e => e.getBoundingClientRect().height)")
    assert len(strips) == 2 + 3 + 1
    assert max(strips) < 930


@pytest.mark.parametrize("width", [390, 1280])
def test_no_table_is_clipped_no_number_is_broken_and_all_text_is_legible(tab, awkward_folder, crowded_page, width):
    boxes = ".table .scroll" if width == 390 else ".scroll"  # a phone scrolls the figures of the appendix
    clipped = f"[...document.querySelectorAll('{boxes}')].filter(box => box.scrollWidth > box.clientWidth + 1)"
    for page in (awkward_folder / "report.html", crowded_page):
        tab.lay_out(page, "screen", width)
        assert tab.value("document.documentElement.scrollWidth") <= width
        assert tab.value(f"{clipped}.map(box => box.ariaLabel)") == []
        assert tab.value(BROKEN_NUMBERS) == []
        assert tab.value(SMALLEST_TEXT) >= 8
