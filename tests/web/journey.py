"""Two friends play each game, from an invitation to a rematch and a download. It takes a few minutes.

``python -m tests.web.journey FOLDER [--nginx] [--python PATH] [GAME ...]`` leaves pictures of the screens in
the folder. The host has a desk's screen, and the friend a phone. Behind nginx, which is configured from the
manual, they swap languages. ``--python`` names an environment in which a wheel is installed.
"""

import argparse
import contextlib
import random
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from gameengines import catalog
from gameengines.celestial import format_character, presets
from tests.helpers import ROOT

SHORT = {"nightmare": "goal = 13", "celestial": "final_turn = 3"}  # rules files that keep the games short
NGINX = """
daemon off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off; client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


@contextlib.contextmanager
def running(*command, **keywords):
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, text=True, **keywords) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def site(folder, python, is_proxied):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = ["--origin", public := f"http://localhost:{port}"] if is_proxied else []
    with running(python, "-m", "gameengines", "serve", "--port", 0, *flags, cwd=folder) as server:
        address = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
        if not is_proxied:
            yield address
            return
        location = re.search(r"```text\n(.*?)```", (ROOT / "docs/web.md").read_text("utf-8"), re.DOTALL)[1]
        config = NGINX.format(port=port, location=location.replace("http://127.0.0.1:8080", address))
        (folder / "nginx.conf").write_text(config)
        with running(
            shutil.which("nginx") or "/usr/sbin/nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"
        ):
            time.sleep(1)
            yield public


def play_through(pages, look):
    choices = random.Random(1)
    for ply in range(2000):
        for page in pages:
            expect(page.locator("#log li")).to_have_count(ply)
        if pages[0].locator("#status.over").count():
            return
        if ply == 4:
            look("playing")
        (mover,) = (page for page in pages if page.locator("#status.yours").count())
        while not (buttons := mover.locator("#choices button[value]").all()):
            mover.locator("#choices button").first.press("Enter")
        choices.choice(buttons).press("Enter")


def journey(game, address, host, friend, folder, python):
    def look(moment):
        for who, page in ("host", host), ("friend", friend):
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            page.screenshot(path=folder / f"{game}-{moment}-{who}.png")

    host.goto(address)
    host.check(f"[name=game][value={game}]")
    host.fill("#host-name", "Ann")
    host.locator("#kinds select").nth(1).select_option("friend")
    host.evaluate("document.querySelector('#more').open = true")
    host.fill("#rules", SHORT.get(game, ""))
    host.click("#start")
    friend.goto(host.locator("#invitations input").input_value())
    friend.fill("#door input", friend.locator("#door input").input_value() or "ボー")
    look("invited")
    friend.tap("#door button")
    if game == "celestial":
        friend.select_option("#chooser select", "own")
        friend.fill("#chooser textarea", format_character(presets()["Assassin"]))
        look("choosing")
        friend.tap("#ready")
    for page in host, friend:
        expect(page.locator("#seats")).to_contain_text("ボー")
        page.locator("#game[data-stage=playing]").wait_for()
    play_through([host, friend], look)

    for page, kind in (host, "log"), (friend, "save"):
        with page.expect_download() as download:
            page.click(f"#after [href*='/{kind}?']")
        download.value.save_as(taken := folder / download.value.suggested_filename)
    subprocess.run([python, "-m", "gameengines", "replay", taken], check=True, capture_output=True)
    look("over")
    host.click("#rematch")
    expect(friend.locator("#decline")).to_be_in_viewport()
    look("offered")
    friend.tap("#rematch")
    for page in host, friend:
        expect(page.locator("#seats bdi")).to_have_text(["ボー", "Ann"])
        expect(page.locator("#invitations")).to_be_hidden()
        page.click("header a")
        expect(page.locator("#recent .is-over").first).to_be_visible()
    look("lobby")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", nargs="*", default=[*catalog()])
    parser.add_argument("--nginx", action="store_true")
    parser.add_argument("--python", default=sys.executable)
    args = parser.parse_intermixed_args()
    (folder := args.folder.resolve()).mkdir(exist_ok=True)
    expect.set_options(timeout=60_000)
    with site(folder, args.python, args.nginx) as address, sync_playwright() as playwright:
        browser, errors = playwright.chromium.launch(executable_path=shutil.which("chromium")), []
        first, second = ("ja", "en") if args.nginx else ("en", "ja")
        host = browser.new_page(locale=first, viewport={"width": 1280, "height": 800})
        friend = browser.new_page(locale=second, viewport={"width": 390, "height": 844}, has_touch=True)
        for page in host, friend:
            page.on("pageerror", lambda error: errors.append(error))
        friend.goto(f"{address}/simulator")
        assert friend.url == f"{address}/simulator/"
        for game in args.games:
            journey(game, address, host, friend, folder, args.python)
            assert not errors, errors
            print(game, "was played through")


if __name__ == "__main__":
    main()
