"""A real browser, and the server as a process of its own."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import time

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE = 60  # seconds; a busy machine is no failure


@pytest.fixture(scope="session")
def serve(tmp_path_factory):
    """`with serve(name, *flags) as address:` runs the server on a free port, and then kills it."""

    @contextlib.contextmanager
    def serve(name, *arguments, port=0, environment=None):
        command = [sys.executable, "-m", "gameengines", "serve", "--port", port, *arguments]
        # Output goes to a file, since a pipe that nobody reads would stop the server once it was full.
        log = tmp_path_factory.mktemp(name) / "output.txt"
        variables = {**os.environ, "NO_COLOR": "1", "PYTHONUNBUFFERED": "1", **(environment or {})}
        with (
            log.open("w") as output,
            subprocess.Popen([*map(str, command)], stdout=output, stderr=output, env=variables) as server,
        ):
            try:
                deadline = time.monotonic() + PATIENCE
                while not (found := re.search(r"(http://127\.0\.0\.1:\d+)\D", log.read_text())):
                    assert server.poll() is None, log.read_text()
                    assert time.monotonic() < deadline, log.read_text()
                    time.sleep(0.05)
                yield found[1]
            finally:
                server.kill()
        assert "Traceback" not in log.read_text(), log.read_text()

    return serve


@pytest.fixture(scope="module")
def browser():
    """Chromium. It lasts for a module only, since Playwright keeps an event loop running in the thread."""
    if not CHROMIUM:
        pytest.skip("needs chromium on PATH; .ci/run installs it")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=PATIENCE * 500)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def visit(browser):
    """`visit(url, width=390)` gives a page with storage of its own. A narrow one has a touch screen.

    The test fails if a page has a script error or opens a dialog. Other keywords go to `new_context`.
    """
    contexts, mishaps = [], []

    def visit(url, *, width=1280, **options):
        phone = width < 600
        screen = {"width": width, "height": 844 if phone else 800}
        context = browser.new_context(base_url=url, viewport=screen, has_touch=phone, **options)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: mishaps.append(error))
        page.on("dialog", lambda dialog: (mishaps.append(dialog.message), dialog.dismiss()))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert mishaps == []
