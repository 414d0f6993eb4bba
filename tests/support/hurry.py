"""A hurried user, at a page whose replies from Python come late."""

import snookerlab as sl

# Replies keep their order, as they do on a socket. What Save would download goes to `onSave`.
# A refusal of Shoot is noted as it arrives, because the next press of anything wipes its words.
LATE_REPLIES = """
    let [seed, due] = [1, Promise.resolve()];
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    Object.defineProperty(WebSocket.prototype, "onmessage", { set(hear) {
        set.call(this, hear && ((event) => {
            const late = new Promise((done) => setTimeout(done, 160 * random() ** 3));
            due = Promise.all([due, late]).then(() => (hear(event), noteRefusal(event)));
        }));
    } });
    let shootId = null;
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
        const request = JSON.parse(text);
        if (request.do === "shoot") shootId = request.id;
        send.call(this, text);
    };
    const noteRefusal = ({ data }) => {
        const { id, error } = JSON.parse(data).reply ?? {};
        const shown = document.querySelector(".sl-status.sl-error")?.textContent;
        if (error && id === shootId) window.refusal = { error, shown };
    };
    URL.createObjectURL = (blob) => (window.onSave(blob.text()), "");
    HTMLAnchorElement.prototype.click = () => {};
"""
ON_SCREEN = """(root) => {
    const one = (selector) => root.querySelector(selector);
    const numbers = (text) => text.split(" ").slice(-2).map(Number);
    const at = (ball) => numbers(ball.getAttribute("transform").slice(0, -1));
    const place = (ball) => [ball.dataset.ball, at(ball)];
    const balls = [...root.querySelectorAll("[data-ball]")].map(place);
    const tip = one(".sl-tip");
    const path = one(".sl-guide [data-path=white]");
    const drawn = path && one(".sl-guide").dataset.stale === "false" && path.checkVisibility();
    return {
        balls: Object.fromEntries(balls),
        shot: JSON.parse(one("[data-shot]").dataset.shot),
        controls: [+one("[data-shot]").value, 2 * tip.cx.baseVal.value, -2 * tip.cy.baseVal.value],
        pace: parseFloat(one(".sl-slider output").textContent.split(", ")[1]),
        path: drawn ? path.getAttribute("d").slice(1).split("L").map(numbers) : null,
        figure: one(".sl-headline .sl-figure")?.textContent,
        pot: one(".sl-headline .sl-figure")?.dataset.pot,
        player: one("[aria-label=Player]")?.value,
        free: root.dataset.free === "true",
        replaying: root.dataset.replaying === "true" || root.dataset.showing === "strokes",
        scores: [...root.querySelectorAll("[data-score]")].map((score) => +score.textContent),
    };
}"""


def with_late_replies(table):
    table.page.add_init_script(LATE_REPLIES)
    table.page.reload()
    table.root.wait_for()


def on_screen(table):
    seen = table.root.evaluate(ON_SCREEN)
    return seen | {"shot": sl.Shot(**seen["shot"])}


def shoot(table):
    """Press Shoot, and give what was on the screen at that instant."""
    press = f"(root) => [({ON_SCREEN})(root), root.querySelector('.sl-shoot').click()][0]"
    table.page.evaluate("window.refusal = null")
    seen = table.root.evaluate(press)
    return seen | {"shot": sl.Shot(**seen["shot"])}


def was_refused(table):
    """Whether Python refused the last press of Shoot. If so, the screen must have said so."""
    refusal = table.page.evaluate("window.refusal")
    assert not refusal or refusal["shown"] == refusal["error"]
    return bool(refusal)


def tap(table, name):
    """At once, without Playwright's waiting for the page to be ready. A hidden button is left."""
    press = """(root, name) => [...root.querySelectorAll("button")].find((each) =>
        (each.ariaLabel ?? each.textContent) === name && each.checkVisibility())?.click()"""
    table.root.evaluate(press, name)


def slide(table, label, value):
    move = """(box, value) => {
        box.value = value;
        for (const name of ["input", "change"])
            box.dispatchEvent(new Event(name, { bubbles: true }));
    }"""
    table.label(label).evaluate(move, str(value))


def saved(table, name="Save"):
    """The text that Save writes, pressed before anything else has been answered."""
    press = """(root, name) => new Promise((done, fail) => {
        window.onSave = done;
        setTimeout(() => fail(new Error(root.querySelector(".sl-status").textContent)), 60000);
        [...root.querySelectorAll("button")].find((each) => each.textContent === name).click();
    })"""
    return table.root.evaluate(press, name)
