"""Uses each command of an installed snookerlab. Run it with that Python, in an empty folder."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

from PIL import Image

import snookerlab

COMMAND = Path(sys.executable).with_name("snookerlab")
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def says(expected: str, *arguments: str) -> None:
    done = subprocess.run([COMMAND, *arguments], stdout=subprocess.PIPE, text=True, check=True)
    assert expected in done.stdout, done.stdout


def running_server(runtime: Path, server: subprocess.Popen[bytes]) -> dict[str, str]:
    for _ in range(600):
        assert server.poll() is None, Path("jupyter.log").read_text()
        try:
            details = json.loads(next(runtime.glob("jpserver-*.json")).read_text())
            DIRECT.open(f"{details['url']}api/status?token={details['token']}").close()
        except (StopIteration, OSError, ValueError):
            time.sleep(0.2)
        else:
            return details
    raise TimeoutError("JupyterLab did not start")


def opens(command: str, widget: str) -> None:
    """With Jupyter's own defaults: a token that it made up, and loopback only."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    runtime = Path(f"runtime-{secrets.token_hex(4)}").resolve()
    with Path("jupyter.log").open("w") as log:
        server = subprocess.Popen(
            [COMMAND, command, "--no-browser", f"--port={port}"],
            env=os.environ | {"JUPYTER_RUNTIME_DIR": str(runtime)},
            stdout=log,
            stderr=log,
        )
    try:
        details = running_server(runtime, server)
        assert details["hostname"] == "localhost"
        assert len(details["token"]) >= 32
        printed = re.search(r"/lab/tree/(\S+\.ipynb)\?token=", Path("jupyter.log").read_text())
        with DIRECT.open(f"{details['url']}files/{printed[1]}?token={details['token']}") as file:
            cells = [cell for cell in json.load(file)["cells"] if cell["cell_type"] == "code"]
        assert widget in "".join(line for cell in cells[:2] for line in cell["source"]), printed[1]
        try:
            DIRECT.open(f"{details['url']}api/contents")
        except urllib.error.HTTPError as refusal:
            assert refusal.code == 403
        else:
            raise AssertionError("JupyterLab answered without its token")
    finally:
        server.terminate()
        server.wait(60)


assert "site-packages" in snookerlab.__file__, snookerlab.__file__
opens("lab", "sl.ShotLab(")
changed = Path("my-snookerlab/1a-pot-angles.ipynb")
changed.write_text("my own work")
opens("play", "sl.GameTable(")
assert changed.read_text() == "my own work"
assert Path("my-snookerlab/docs/rules.md").exists()

says("window", "report", "my-snookerlab/data/positions/three-reds.csv")
picture = Image.open("three-reds-report.png").convert("RGB")
colours = picture.getcolors(picture.width * picture.height)
cloth = sum(count for count, (red, green, blue) in colours if green > 1.3 * max(red, blue))
assert cloth > 0.05 * picture.width * picture.height

says("7 reds and the colours", "report", "my-snookerlab/data/pictures/frame.jpg")
says("The break is 9.", "report", "my-snookerlab/data/films/line-up.mp4")
says("Wrote quiz.pdf", "quiz", "--count", "1")
says("Wrote black-drill", "drills", "--count", "2")
(sheet,) = Path().glob("black-drill-*.pdf")
assert b"/Count 1" in sheet.read_bytes()
assert [task.ball for task in snookerlab.Drill.load(sheet.with_suffix(".toml")).tasks] == [
    "black"
] * 2

says("Work next on", "log", "my-snookerlab/data/logs/made-up-log.csv", "--save-player", "me.toml")
assert 0.02 < snookerlab.Player.load("me.toml").aim_sd < 0.5

says("Wrote", "log", "new.xlsx", "--blank")
assert snookerlab.read_log("new.xlsx").entries.empty
assert "sl-striker" in snookerlab.GameTable._esm

arguments = [COMMAND, "serve", "--port=0", "--no-browser"]
with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
    try:
        address = re.search(r"http\S+", server.stdout.readline())[0]
        DIRECT.add_handler(urllib.request.HTTPCookieProcessor())
        script = re.search(r'src="(.*?)"', DIRECT.open(address).read().decode())[1]
        assert b"WebSocket" in DIRECT.open(urllib.parse.urljoin(address, script)).read()
    finally:
        server.kill()
print("Every command works from", Path(snookerlab.__file__).parent)
