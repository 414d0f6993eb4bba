import pytest
from live_lab import OFF_THE_NETWORK, Notebook, TableOnScreen, chromium, jupyter_lab
from live_server import hall_in_a_thread, screen_at
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    if chromium() is None:
        pytest.skip("the widget tests need Chromium or Chrome, on the path or at $CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=OFF_THE_NETWORK.split())


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyter_lab(folder) as (address, token):
        yield folder, address, token


@pytest.fixture
def notebook(browser, server):
    """Opens a notebook of these cells, and afterwards checks that it kept to its own server."""
    opened = []

    def open_with(*cells, width=1366, height=768, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        opened.append(Notebook(context.new_page(), *server, ["import snookerlab as sl", *cells]))
        return opened[-1]

    yield open_with
    for each in opened:
        each.close()
        each.page.context.close()
        assert all(url.startswith((each.address, "blob:", "data:")) for url in each.requests)
        assert not [error for error in each.errors if "blob:" in error]  # our scripts are blobs


@pytest.fixture
def hall(tmp_path):
    with hall_in_a_thread(tmp_path / "hall") as hall:
        yield hall


@pytest.fixture
def visit(browser):
    """Opens an address of `snookerlab serve`, by default on a laptop, with the same checks."""
    contexts, faults = [], []

    def open_at(address, size=(1366, 768), **options):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(
            browser.new_context(viewport=viewport, has_touch=min(size) < 500, **options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        near = ("http://127.0.0.1", "blob:", "data:")
        page.on("request", lambda asked: asked.url.startswith(near) or faults.append(asked.url))
        page.goto(address)
        return TableOnScreen(page, page.locator(".sl"))

    yield open_at
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def served(hall, visit):
    """One of the host's pages, and its screen in Python."""

    def open_page(name, *size, **options):
        table = visit(f"{hall.address}{name}?token={hall.token}", *size, **options)
        return table, screen_at(hall, table.page)

    return open_page
