import os

import pytest
from live_lab import OFF_THE_NETWORK, Notebook, chromium, jupyter_lab
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=90_000)


@pytest.fixture(scope="session")
def browser():
    if chromium() is None:
        stop = pytest.fail if os.environ.get("SNOOKERLAB_NEEDS_BROWSER") else pytest.skip
        stop("the widget tests need Chromium or Chrome, on the path or at $CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=OFF_THE_NETWORK.split())


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyter_lab(folder) as (address, token):
        yield folder, address, token


@pytest.fixture
def notebook(browser, server):
    """Opens a notebook of these cells, and afterwards checks that it kept to its own server."""
    opened = []

    def open_with(*cells, width=1150, **options):
        context = browser.new_context(viewport={"width": width, "height": 1900}, **options)
        opened.append(Notebook(context.new_page(), *server, ["import snookerlab as sl", *cells]))
        return opened[-1]

    yield open_with
    for each in opened:
        each.close()
        each.page.context.close()
        assert all(url.startswith((each.address, "blob:", "data:")) for url in each.requests)
        assert not [error for error in each.errors if "blob:" in error]  # our scripts are blobs
