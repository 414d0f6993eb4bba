"""A page waits for a slow server, and says so if a dead connection loses a request."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("browser")

# It counts the messages that say that a request is being run, and can stop passing messages on.
WATCHED_SOCKETS = """
    Object.assign(window, { sockets: [], working: 0 });
    window.WebSocket = class extends WebSocket {
        constructor(address) {
            super(address);
            sockets.push(this);
            this.addEventListener("message", (event) => {
                if (this.deaf) event.stopImmediatePropagation();
                else if (JSON.parse(event.data).working) working++;
            });
        }
        send(text) {
            if (!this.deaf) super.send(text);
        }
    };
"""


@pytest.fixture
def board(served):
    """A scoreboard whose page's clock moves only when the test moves it, and its screen."""
    board, screen = served("score")
    board.page.add_init_script(WATCHED_SOCKETS)
    board.page.clock.install(time=0)
    board.page.reload()
    board.settle()
    board.page.clock.pause_at(3600)
    board.settle()
    return board, screen


def test_a_slow_request_is_waited_for(board, monkeypatch):
    monkeypatch.setattr("snookerlab.web.sockets.STILL_WORKING", 0.05)
    board, screen = board
    with screen.lock:
        board.press("Pot red")
        board.press("Pot black")
        for _ in range(6):
            board.page.clock.run_for(10_000)
            board.page.evaluate("working = 0")
            board.until(lambda: board.page.evaluate("working"))
        expect(board[".sl-status"]).to_have_text("Waiting for the server…")
    expect(board["[data-score='0']"]).to_have_text("8")
    assert board.page.evaluate("sockets.length") == 1


def test_a_server_that_is_wholly_held_up_is_waited_for(board, monkeypatch):
    monkeypatch.setattr("snookerlab.web.sockets.STILL_WORKING", 3600)
    board, screen = board
    board.page.route(board.page.url, lambda _: None)  # it does not answer for the page either
    with screen.lock:
        board.press("Pot red")
        board.press("Pot black")
        board.page.clock.run_for(60_000)
        expect(board[".sl-status"]).to_have_text("Waiting for the server…")
    expect(board["[data-score='0']"]).to_have_text("8")
    assert board.page.evaluate("sockets.length") == 1


def test_a_dead_socket_is_replaced_and_the_lost_request_is_reported(board):
    board, _ = board
    board.page.evaluate("sockets[0].deaf = true")
    board.press("Pot red")
    board.until(lambda: board.page.clock.run_for(5000) or board.page.evaluate("sockets.length > 1"))
    expect(board[".sl-status"]).to_contain_text("may not have counted")
    board.press("Pot red")
    expect(board["[data-score='0']"]).to_have_text("1")
    expect(board[".sl-status"]).not_to_contain_text("may not have counted")
