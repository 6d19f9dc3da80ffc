import shutil

import pytest
from playwright.async_api import async_playwright, expect

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
async def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("the browser tests need chromium on PATH")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
async def page(browser):
    """The test fails if a script throws, a dialog opens, or the page's own policy has to step in."""
    problems = []
    async with await browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        tab = await context.new_page()
        tab.on("pageerror", problems.append)
        tab.on("dialog", problems.append)
        tab.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        yield tab
    assert not problems
