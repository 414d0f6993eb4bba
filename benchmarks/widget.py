"""How soon paths and a heatmap follow a moved ball, beside the round trip of an empty widget."""

import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import sized
from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from live_lab import OFF_THE_NETWORK, Notebook, chromium, jupyter_lab

EMPTY = '''
import anywidget, traitlets
class Empty(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.id = "empty";
        el.onkeydown = () => { model.set("ping", model.get("ping") + 1); model.save_changes(); };
        model.on("change:pong", () => (el.dataset.stamp = model.get("pong")));
    } }"""
    ping, pong = traitlets.Int().tag(sync=True), traitlets.Int().tag(sync=True)
empty = Empty()
empty.observe(lambda change: setattr(empty, "pong", change.new), "ping")
empty
'''
LAB = f"""
import snookerlab as sl
others = {sized("sl.Position.opening()", tiny="None")}
sl.ShotLab(sl.set_up("three-quarter black, high", among=others))
"""
KEYS = ["ArrowLeft", "ArrowRight"] * sized(8, tiny=1)
BALL = ["[data-ball=white]", ".sl-guide"]
PAUSES = {"moving": (20, 40), "during the odds": (100, 180), "during the pot map": (180, 300)}  # ms
# From a key press to the first frame after Python's reply.
ROUND_TRIP = """async ([pressed, answered, key, pause]) => {
    await new Promise((done) => setTimeout(done, pause));
    const started = performance.now();
    await new Promise((done) => {
        const watcher = new MutationObserver(() => (watcher.disconnect(), done()));
        watcher.observe(document.querySelector(answered), { attributeFilter: ["data-stamp"] });
        const press = new KeyboardEvent("keydown", { key, bubbles: true });
        document.querySelector(pressed).dispatchEvent(press);
    });
    const replied = performance.now() - started;
    await new Promise(requestAnimationFrame);
    return [replied, performance.now() - started];
}"""
# From a key press to the first frame with a heatmap for the new place.
TO_A_HEATMAP = """async (key) => {
    await new Promise((done) => setTimeout(done, 400));
    const heat = document.querySelector(".sl-heat");
    const [before, started] = [heat.innerHTML, performance.now()];
    const press = new KeyboardEvent("keydown", { key, bubbles: true, shiftKey: true });
    document.querySelector("[data-ball=black]").dispatchEvent(press);
    do await new Promise(requestAnimationFrame);
    while (heat.dataset.state == "empty" || heat.innerHTML == before);
    return performance.now() - started;
}"""

with (
    tempfile.TemporaryDirectory() as folder,
    jupyter_lab(Path(folder)) as server,
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(executable_path=chromium(), args=OFF_THE_NETWORK.split())
    page = browser.new_page(viewport={"width": 1150, "height": 1500})
    table = Notebook(page, Path(folder), *server, [EMPTY, LAB]).table()
    table[".sl-map[data-state=fine]"].wait_for()

    def trips(parts, pauses):
        """The first is left out, as it follows whatever came before."""
        moves = zip(KEYS, np.linspace(*pauses, len(KEYS)), strict=True)
        return [page.evaluate(ROUND_TRIP, [*parts, *move]) for move in moves][1:]

    rounds = []
    for _ in range(sized(4, tiny=1)):
        rounds.append(
            [trips(["#empty"] * 2, (20, 40)), *(trips(BALL, ms) for ms in PAUSES.values())]
        )
        table[".sl-map[data-state=fine]"].wait_for()
    table.tab("Analyse")
    table.label("Heatmap").select_option("position")
    table[".sl-heat[data-state=fine]"].wait_for()
    heatmap = np.median([page.evaluate(TO_A_HEATMAP, key) for key in KEYS])

empty, *labs = np.median(rounds, axis=(0, 2))
for when, lab in zip(PAUSES, labs, strict=True):
    for n, until in enumerate(("the reply", "the next frame")):
        print(
            f"{when}, to {until}: empty {empty[n]:.1f} ms, paths {lab[n]:.1f} ms, "
            f"ratio {lab[n] / empty[n]:.2f}"
        )
print(f"a rough heatmap: {heatmap:.1f} ms, ratio {heatmap / empty[1]:.2f}")
