"""The archive in Chromium, opened from its folder with no network."""

from urllib.parse import urldefrag

import pytest

from mailgame.games import game_names
from mailgame.testing import TestClub
from tests.support.browser import DESKTOP, PHONE, Browser, chromium
from tests.support.public_games import LAW, events, fill, publish

UNFOLD = """() => {
  const wide = innerWidth >= 760;
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  document.querySelectorAll(".step").forEach((step) => (step.style.display = wide ? "grid" : "block"));
  return Promise.all([...document.images].map((image) => ((image.loading = "eager"), image.decode())));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    with TestClub(folder / "club") as club:
        club.player("ada").sends("name Wolfeschlegelsteinhausenbergerdorff")
        numbers = fill(club, moves=2) | events(club)
        publish(club, folder / "site")
    return folder / "site", numbers


@pytest.fixture(scope="module")
def windows():
    """With scripts and without. A tab opens far more quickly than a window."""
    with chromium() as browser:
        scripted = browser.page.context
        yield {True: scripted, False: scripted.browser.new_context(offline=True, java_script_enabled=False)}


@pytest.fixture
def visit(windows, site):
    pages = []

    def visit(game, *, scripts):
        pages.append(page := windows[scripts].new_page())
        page.set_viewport_size({"width": PHONE, "height": 640})
        page.goto((site[0] / f"games/{site[1][game]}.html").as_uri())
        return page

    yield visit
    for page in pages:
        page.close()


def step(page):
    (shown,) = page.locator(".step:visible").all()
    return shown.get_attribute("id")


def tab_to(page, words):
    for _ in range(12):
        page.keyboard.press("Tab")
        if words in "".join(page.locator(":focus").all_inner_texts()):
            return
    raise AssertionError(f"Tab does not reach {words}")


def test_every_page_is_reached_and_reads_well_on_a_phone_by_day_and_night(site, visit):
    folder, numbers = site
    browser = Browser(visit("zendo", scripts=True))
    browser.page.unroute("**/*")
    found = [(folder / "index.html").as_uri()]
    for address in found:
        browser.page.goto(address)
        is_repeat = address.endswith(tuple(f"lists/{name}.html" for name in game_names() if name != "quantum"))
        is_wide_too = address.endswith(("index.html", f"games/{numbers['zendo']}.html"))
        views = [(PHONE, "light"), (PHONE, "dark"), *[(DESKTOP, "light")] * is_wide_too]
        for width, scheme in () if is_repeat else views:
            browser.view(width, scheme)
            browser.page.evaluate(UNFOLD)
            assert browser.faults() == [], (address, width, scheme)
        links = browser.page.eval_on_selector_all("a", "links => links.map((link) => link.href)")
        found += {urldefrag(link).url for link in links} - set(found)
    assert set(found) == {file.as_uri() for file in folder.rglob("*.html")}
    assert all('id="step-1"' in (folder / f"games/{numbers[name]}.html").read_text("utf-8") for name in game_names())


@pytest.mark.parametrize("scripts", [True, False])
def test_the_keyboard_steps_through_a_game_and_asks_for_the_law(visit, scripts):
    page = visit("zendo", scripts=scripts)
    assert step(page) == "step-0"
    first = page.locator(".step:visible img").get_attribute("src")
    tab_to(page, "Next")
    page.keyboard.press("Enter")
    assert step(page) == "step-1" and "g2 y1 fails" in page.inner_text("main")
    assert page.locator(".step:visible img").get_attribute("src") != first
    tab_to(page, "End")
    page.keyboard.press("Enter")
    assert "THE END" in page.inner_text("main") and page.evaluate("scrollY") == 0
    assert LAW not in page.inner_text("main") and "there is a red" not in page.inner_text("main")
    tab_to(page, "Show the law")
    page.keyboard.press("Enter")
    assert LAW in page.inner_text("main")


def test_with_scripts_the_arrows_step_and_enter_repeats(visit):
    page, seen = visit("quantum", scripts=True), []
    for key in ("ArrowLeft", "ArrowRight", "Enter", "ArrowLeft", "End", "ArrowRight", "Home"):
        page.keyboard.press(key)
        seen.append(step(page))
    assert seen == [f"step-{number}" for number in (0, 1, 2, 1, 3, 3, 0)]
