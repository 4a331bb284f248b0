"""Mails opened in a real Chromium, with no network."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import pytest

PHONE, DESKTOP = 360, 1100
_PICTURES = "http://localhost/cid/"
_OPTIONS = [
    "--host-resolver-rules=MAP * ~NOTFOUND",  # Being offline holds only for the pages, and not for the browser itself.
    *("--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"),  # Imitating a graphics card is slow.
    # Its toolbar is a web page too, which it would lay out again with each of ours.
    "--kiosk",
    "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,PaintHolding,HttpsUpgrades,OptimizationHints,NetworkTimeServiceQuerying,MediaRouter",
]
_FAULTS = (Path(__file__).parent / "faults.js").read_text(encoding="utf-8")


def _missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


class Browser:
    def __init__(self, page):
        self.page = page
        self._pictures: Mapping[str, bytes] = {}
        self._scheme = ""
        page.route("**/*", self._serve)

    def _serve(self, route):
        data = self._pictures.get(unquote(route.request.url.removeprefix(_PICTURES)))
        if data is None:
            route.abort()
        else:
            route.fulfill(body=data)

    def open(self, html: str, pictures: Mapping[str, bytes] | None = None):
        """`pictures` are by Content-ID. A browser has no `cid:`, so they are handed over under a local name."""
        self._pictures = pictures or {}
        self.page.set_content(html.replace('src="cid:', f'src="{_PICTURES}'))

    def view(self, width: int, scheme: str):
        if self.page.viewport_size != (size := {"width": width, "height": 200}):
            self.page.set_viewport_size(size)
        if self._scheme != scheme:
            self.page.emulate_media(color_scheme=scheme)
            self._scheme = scheme

    def faults(self) -> list[str]:
        """What would spoil the open mail for a reader, at the present width and colour scheme."""
        return self.page.evaluate(_FAULTS)

    def links(self) -> dict[str, str]:
        """Each link that can be seen and pressed, by its label."""
        shown = "links => links.filter(a => a.checkVisibility() && a.offsetWidth).map(a => [a.innerText, a.href])"
        return dict(self.page.eval_on_selector_all("a", shown))

    def text(self) -> str:
        """The mail as a client would quote it in plain text."""
        return self.page.inner_text("body")


@contextmanager
def chromium(scale: float = 1) -> Iterator[Browser]:
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        _missing("Chromium is not on PATH: install Debian's chromium package.")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _missing("Playwright is not installed: install mailgame's test extra.")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=_OPTIONS)
        try:
            yield Browser(launched.new_context(offline=True, device_scale_factor=scale).new_page())
        finally:
            launched.close()
