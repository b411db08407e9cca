import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from docs.examples.simulator.app import app
from tests.helpers import ROOT

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="module")
def page():
    if not CHROMIUM:
        pytest.skip("needs chromium on PATH; .ci/run installs it")
    command = [sys.executable, ROOT / "docs/examples/simulator/app.py", "--port", "0"]
    environment = {**os.environ, "NO_COLOR": "1"}
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, env=environment
    ) as server:
        try:
            address = next(
                found[0] for line in server.stderr if (found := re.search(r"http://127.0.0.1:\d+", line))
            )
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=CHROMIUM, args=["--disable-background-networking"]
                )
                page, mishaps = browser.new_page(base_url=address), []
                page.on("pageerror", lambda error: mishaps.append(error))
                page.on("dialog", lambda dialog: (mishaps.append(dialog), dialog.dismiss()))
                yield page
                assert mishaps == []
        finally:
            server.kill()


def test_a_battle_keeps_a_script_name_as_text_and_the_form_survives_a_change_of_language(page):
    name = '<script>alert(1)</script>"><img src=x onerror=alert(2)>'
    page.goto("/?lang=en")
    page.locator("[data-side=b] .preset").select_option("Bulwark")
    page.fill("#a-name", name)
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#log")).to_contain_text(f"{name} rolls")
    expect(page.locator("#result svg")).to_contain_text(name)
    expect(page.locator("#result script, img")).to_have_count(0)
    page.click("#language")
    expect(page.locator("#a-name")).to_have_value(name)
    page.get_by_role("button", name="勝率").click()
    expect(page.locator("#result tr").nth(1)).to_contain_text(re.compile(r"Bulwark\s*\d+\.\d%"))


def test_errors_stand_by_their_fields(page):
    page.goto("/?lang=ja")
    page.fill("#a-vitality", "たくさん")
    page.fill("#b-plans", "use空圧")
    page.get_by_role("button", name="実行").click()
    expect(page.locator("[aria-invalid]")).to_have_count(2)
    expect(page.locator("#a-vitality-problems")).to_contain_text("整数ではありません")
    expect(page.locator("#b-plans-problems")).to_contain_text("use 空圧")


def test_a_plan_is_built_from_menus_and_then_played(page):
    page.goto("/?lang=ja")
    page.fill("#a-plans", "")
    builder = page.locator("[data-side=a] .builder")
    for place, label in (
        (0, "〜ならば〜する"),
        (0, "〜が〜以上"),
        (0, "〜のHP"),
        (0, "自分"),
        (1, "数値"),
        (1, "〜を使わない"),
        (1, "夜鳴き刃"),
    ):
        builder.locator("select:visible").nth(place).select_option(label=label)
    expect(builder.locator("output")).to_have_text("自分のHPが10以上ならば夜鳴き刃を使わない。")
    builder.get_by_role("button", name="プラン追加").click()
    expect(page.locator("#a-plans")).to_have_value("if HP self >= 10 then forbid 夜鳴き刃;")
    page.check("[name=explain]")
    page.fill("[name=seed]", "1")
    page.get_by_role("button", name="実行").click()
    expect(page.locator("#log")).to_contain_text("← プラン1、1行目：if HP self")


def test_oversized_and_malformed_requests_are_refused():
    client = app.test_client()
    assert client.post("/", data={"a-plans": "x" * 2_000_000}).status_code == 413
    assert client.post("/fill/a", data={"tree": "[" * 100_000}).status_code == 400
    assert "text" not in client.post("/fill/a", data={"tree": "[1]"}).json
