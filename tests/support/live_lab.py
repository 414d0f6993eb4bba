"""A real JupyterLab on loopback, and a notebook of it open in Chromium."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

import nbformat
import pytest
from playwright.sync_api import expect

import snookerlab as sl

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
OFF_THE_NETWORK = (
    "--disable-background-networking --disable-component-update "
    "--disable-sync --disable-quic --no-first-run"
)
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


def chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def jupyter_lab(folder, command="lab"):
    """Started as users start it. Gives its address and token."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, home = secrets.token_hex(16), folder / ".jupyter"
    quiet = home / "settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    quiet.parent.mkdir(parents=True)
    quiet.write_text(json.dumps({"fetchNews": "false", "checkForUpdates": False}))
    places = ("JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME", "JUPYTERLAB_WORKSPACES")
    environment = {f"{place}_DIR": str(home / place) for place in places}
    environment |= {"JUPYTERLAB_SETTINGS_DIR": str(home / "settings"), "JUPYTER_TOKEN": token}
    options = [
        f"--port={port}",
        "--no-browser",
        "--ServerApp.port_retries=0",
        "--LabApp.expose_app_in_browser=True",
    ]
    with (folder / "jupyter.log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "snookerlab", command, *options, folder],
            env=os.environ | environment,
            stdout=log,
            stderr=log,
        )
    address = f"http://127.0.0.1:{port}"
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(600):
            try:
                direct.open(f"{address}/api/status?token={token}").close()
                break
            except OSError:
                assert server.poll() is None, (folder / "jupyter.log").read_text()
                time.sleep(0.2)
        yield address, token
    finally:
        server.terminate()
        # Stopped in the middle of a request, Jupyter can wait for ever on one of its own threads.
        with suppress(subprocess.TimeoutExpired):
            server.wait(15)
        server.kill()


def printed_address(folder, token):
    """Jupyter prints "..." for a token that it did not make up itself."""
    found = re.search(r"http://127\S+token=\S+", (folder / "jupyter.log").read_text())
    return found[0].replace("...", token)


class Notebook:
    """Runs its cells on opening. `requests` lists every address that the page has asked for."""

    def __init__(self, page, folder, address, token, cells):
        self.page, self.address, self.requests, self.errors = page, address, [], []
        self.path = folder / f"{secrets.token_hex(4)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.path)
        page.set_default_timeout(90_000)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.goto(f"{address}/doc/workspaces/{self.path.stem}/tree/{self.path.name}?token={token}")
        self.wait_for_the_kernel()
        page.evaluate("window.jupyterapp.shell.collapseLeft()")
        self.command("notebook:run-all-cells")

    def wait_for_the_kernel(self):
        self.page.wait_for_function(
            f"() => {KERNEL}?.status === 'idle' && {KERNEL}.connectionStatus === 'connected'"
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, a]) => { await window.jupyterapp.commands.execute(name, a) }",
            [name, arguments],
        )

    def python(self, expression, before=""):
        """The value of an expression in the kernel, once the widgets' messages are in."""
        ask = f"""async ([code, expression]) => {{
            await new Promise((done) => setTimeout(done, 250));
            const kernel = {KERNEL};
            const request = {{code, user_expressions: {{expression}}}};
            const reply = await kernel.requestExecute(request).done;
            return reply.content.user_expressions?.expression ?? reply.content;
        }}"""
        value = self.page.evaluate(
            ask, [before, f"__import__('json').dumps({expression}).encode().hex()"]
        )
        assert value["status"] == "ok", value
        return json.loads(bytes.fromhex(value["data"]["text/plain"].strip("'")))

    def keep_busy(self, widget, seconds):
        """As a cell does where it shares one thread with the widgets."""
        code = f"import time\nwith {widget}._screen.lock: time.sleep({seconds})"
        self.page.evaluate(f"(code) => void {KERNEL}.requestExecute({{code}})", code)
        self.page.wait_for_timeout(300)

    def table(self, index=0):
        return TableOnScreen(self.page, self.page.locator(".sl").nth(index))

    def close(self):
        self.page.evaluate("window.jupyterapp.serviceManager.sessions.shutdownAll()")


class TableOnScreen:
    def __init__(self, page, root):
        self.page, self.root = page, root
        root.wait_for()

    def __getitem__(self, selector):
        return self.root.locator(selector)

    def label(self, text):
        return self.root.get_by_label(text, exact=True)

    def press(self, name):
        button = self.root.get_by_role("button", name=name, exact=True)
        button.tap() if self.page.evaluate("navigator.maxTouchPoints") else button.click()

    def tab(self, name):
        self.root.get_by_role("tab", name=name).click()

    def menu(self, name):
        self.press("Menu")
        self.press(name)

    def until(self, true):
        for _ in range(1200):
            if true():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("it never came true")

    def settle(self):
        """Until Python has answered everything that was asked."""
        expect(self.root).to_have_attribute("data-waiting", "false")

    @property
    def shot(self):
        """The stroke that the cue's controls show."""
        return sl.Shot(**json.loads(self.label("Aim").get_attribute("data-shot")))

    def shows(self, balls):
        """The balls drawn are these, or soon will be."""
        drawn = """(root) => Object.fromEntries([...root.querySelectorAll("[data-ball]")].map(
            (ball) => [ball.dataset.ball, ball.getAttribute("transform").slice(0, -1)
                .split(" ").slice(-2).map(Number)]))"""
        wanted = {ball: pytest.approx(list(place), abs=1e-6) for ball, place in balls.items()}
        self.until(lambda: self.root.evaluate(drawn) == wanted)

    def skip_strokes(self):
        """Cuts short each stroke's playback, until the game is shown as it stands."""
        skip = "(r) => (r.querySelector('.sl-playback :last-child').click(), r.dataset.showing)"
        self.until(lambda: self.root.evaluate(skip) != "strokes")

    def line_up(self, aim, pace):
        expect(self.root).not_to_have_attribute("data-free", "false")
        self.label("Aim").fill(str(aim))
        self.page.keyboard.press("Enter")
        self.label("Pace").fill(str(pace))

    def pull(self, share):
        """A quick pull of the cue and release, by the mouse."""
        box, mouse = self[".sl-pull"].bounding_box(), self.page.mouse
        x, y = box["x"] + box["width"] - 5, box["y"] + 10
        mouse.move(x, y)
        mouse.down()
        mouse.move(x - 0.7 * share * box["width"], y, steps=12)
        mouse.up()

    def in_view(self, *selectors):
        """Whether each is wholly in view. If not, it says which."""
        assert not (hidden := self.hidden(*selectors)), hidden
        return True

    def hidden(self, *selectors):
        """Those that are not wholly in the window, are covered, or have text that is cut off."""
        seen = """(node) => {
            const { left, right, top, bottom, width } = node.getBoundingClientRect();
            const [x, y] = [(left + right) / 2, (top + bottom) / 2];
            const points = [[x, y], [x, top + 3], [x, bottom - 3]];
            const shown = points.every((at) => node.contains(document.elementFromPoint(...at)));
            const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
            const hides = getComputedStyle(node).overflow === "hidden";
            const clips = hides && node instanceof HTMLElement;
            const across = node.scrollWidth - node.clientWidth;
            const over = Math.max(across, node.scrollHeight - node.clientHeight);
            return width > 0 && inside && shown && !(clips && over > 1);
        }"""
        return [selector for selector in selectors if not self[selector].evaluate(seen)]

    def pixel(self, place):
        """Where a place on the table, or a ball, is on the screen."""
        self[".sl-cloth"].scroll_into_view_if_needed()
        if isinstance(place, str):
            place = self.drawn_at(place)
        to_screen = """(g, [x, y]) => {
            const p = new DOMPoint(x, y).matrixTransform(g.getScreenCTM());
            return [p.x, p.y];
        }"""
        return self[".sl-cloth > g"].evaluate(to_screen, list(place))

    def drawn_at(self, ball):
        return [
            float(n)
            for n in self[f"[data-ball={ball}]"].get_attribute("transform")[:-1].split()[-2:]
        ]

    def click(self, place):
        self.page.mouse.click(*self.pixel(place))

    def drag(self, start, end, *, release=True):
        start, end = self.pixel(start), self.pixel(end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        if release:
            self.page.mouse.up()

    def touch(self, *fingers):
        """Each finger goes from one pixel to another, in a fifth of a second."""
        screen = self.page.context.new_cdp_session(self.page)
        for step in range(11):
            points = [
                {"x": x + (end_x - x) * step / 10, "y": y + (end_y - y) * step / 10, "id": n}
                for n, ((x, y), (end_x, end_y)) in enumerate(fingers)
            ]
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.detach()

    def drag_by_touch(self, start, end):
        self.touch((self.pixel(start), self.pixel(end)))
