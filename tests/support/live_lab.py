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
from contextlib import contextmanager

import nbformat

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
    places = ("JUPYTER_CONFIG", "JUPYTER_RUNTIME", "JUPYTERLAB_WORKSPACES")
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
        server.wait(60)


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
            f"{KERNEL}?.status === 'idle' && {KERNEL}.connectionStatus === 'connected'"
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

    def table(self, index=0):
        return TableOnScreen(self.page, self.page.locator(".sl").nth(index))

    def close(self):
        self.page.evaluate("window.jupyterapp.serviceManager.sessions.shutdownAll()")


class TableOnScreen:
    def __init__(self, page, root):
        self.page, self.root = page, root
        root.locator(".sl-cloth").wait_for()

    def __getitem__(self, selector):
        return self.root.locator(selector)

    def label(self, text):
        return self.root.get_by_label(text, exact=True)

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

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

    def drag_by_touch(self, start, end):
        (x, y), (end_x, end_y) = self.pixel(start), self.pixel(end)
        screen = self.page.context.new_cdp_session(self.page)
        for step in range(11):
            points = [{"x": x + (end_x - x) * step / 10, "y": y + (end_y - y) * step / 10}]
            screen.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove" if step else "touchStart", "touchPoints": points},
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
