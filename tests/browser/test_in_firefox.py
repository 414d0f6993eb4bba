"""A game by link and a scored frame in a second browser engine, driven by Marionette."""

import shutil
import socket

import pytest
from marionette_driver import By, Keys, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.marionette import Marionette

import snookerlab as sl

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


class Tab:
    def __init__(self, firefox, link):
        self.firefox, self.handle = firefox, firefox.open(type="window")["handle"]
        self.front().navigate(link)

    def front(self):
        self.firefox.switch_to_window(self.handle)
        return self.firefox

    def until(self, true):
        redrawn = (NoSuchElementException, StaleElementException)
        wait = Wait(self.front(), timeout=60, ignored_exceptions=redrawn)
        return wait.until(lambda _: true())

    def find(self, selector):
        return self.front().find_element(By.CSS_SELECTOR, selector)

    def press(self, name):
        path = f"//button[not(@disabled)][@aria-label='{name}' or normalize-space()='{name}']"

        def shown():
            buttons = self.firefox.find_elements(By.XPATH, path)
            return next((each for each in buttons if each.is_displayed()), None)

        self.until(shown).click()

    def shows(self, scores):
        def shown():
            return tuple(self.find(f"[data-score='{side}']").text for side in (0, 1))

        self.until(lambda: shown() == tuple(map(str, scores)))


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("these tests need Firefox on the path")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    firefox = Marionette(
        port=port, bin=program, headless=True, workspace=str(folder), gecko_log=str(folder / "log")
    )
    firefox.start_session()
    yield firefox
    firefox.cleanup()


def test_a_game_by_link(hall, firefox):
    made = hall.do_invite({})
    tabs = [Tab(firefox, each["link"]) for each in made["links"][:2]]
    path = hall.shelf.find(made["name"]).path
    for count, aim in enumerate((92.4, 270.0, 200.0), start=1):
        tab = tabs[sl.Game.load(path).frame.striker]
        tab.until(lambda tab=tab: tab.find(".sl").get_attribute("data-free") == "true")
        box = tab.find("[aria-label=Aim]")
        box.send_keys(Keys.BACK_SPACE * 8, str(aim), Keys.ENTER)
        tab.press("Shoot")
        tab.until(lambda count=count: len(sl.Game.load(path).frame.replay()) == count + 1)
        frame = sl.Game.load(path).frame
        assert frame.last_stroke.shot.aim == pytest.approx(aim)
        for each in tabs:
            each.until(
                lambda t=each, n=count: t.find(".sl").get_attribute("data-showing") == str(n)
            )
            each.shows(frame.scores)
    for name in ("Menu", "Concede", "Yes, concede"):
        tabs[1].press(name)
    tabs[0].until(lambda: "Home beats Away" in tabs[0].find(".sl-status").text)
    assert sl.Game.load(path).match.winner == 0


def test_a_scored_frame(hall, firefox):
    made = hall.do_score({"rules": "club", "reds": 6, "best_of": 1})
    board, watcher = (Tab(firefox, each["link"]) for each in made["links"])
    path = hall.shelf.find(made["name"]).path
    balls = ["red", "black"] * 6 + ["yellow", "green", "brown", "blue", "pink", "black"]
    for count, ball in enumerate(balls, start=1):
        board.press(f"Pot {ball}")
        board.until(lambda count=count: len(sl.Match.load(path).frame.replay()) == count + 1)
        board.shows(sl.Match.load(path).frame.scores)
    assert sl.Match.load(path).winner == 0
    watcher.shows((75, 0))
