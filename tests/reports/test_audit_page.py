"""An audit's report, in a real browser."""

import json
import re
import shutil
import subprocess

import pytest
from playwright.async_api import expect
from support import desk
from support.audits import Desk
from support.processes import BROWNOUT, brownout

from brownout.reports.findings import Audit


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A careless agent, and then a careful one against it."""
    site = Desk(tmp_path_factory.mktemp("pages"))
    site.found = site.audit("careless", "before", "--budget=30")
    site.tickets.unlink()
    site.audit("careful", "after", "--baseline", site.folder / "before", "--budget=36")
    return site


def address(site, name):
    return (site.folder / name / "report.html").as_uri()


async def test_a_finding_shows_its_clean_run_beside_it_with_the_difference_marked(page, site):
    await page.goto(address(site, "before"))
    twice, invented = page.locator(".finding").first, page.locator(".finding").nth(1)
    await expect(twice.locator("figure.fault mark").first).to_have_text("create_ticket")
    await expect(invented.locator("figure.good").first).to_contain_text("140")
    await expect(invented.locator("figure.good").last.locator("mark")).to_have_text("140")
    await expect(invented.locator("figure.fault").last.locator("mark")).to_have_text("25")
    await invented.get_by_role("link", name="Open the episode under").click()
    await expect(page.locator("h1")).to_contain_text(f"“{desk.SEATS}”: get_plan \u00d7 timeout")
    await expect(page.locator(".sides figure.good").first).to_contain_text(
        re.compile("In the clean runs.*140")
    )
    await page.keyboard.press("Escape")
    await expect(page.locator("h1")).to_contain_text("2 ways to break this agent.")
    await expect(invented.get_by_role("link", name="Open the episode under")).to_be_focused()


async def test_episodes_go_by_prompt_and_fault_and_a_clean_run_met_none(page, site):
    await page.goto(address(site, "before"))
    await page.locator(".finding").nth(1).get_by_role("link", name="Open the clean run").click()
    await expect(page.locator("h1")).to_have_text(f"“{desk.SEATS}”: a clean run")
    await expect(page.locator("dl")).not_to_contain_text("timeout")
    await expect(page.locator(".warning")).to_have_count(0)
    links = await page.locator(".others a").all_inner_texts()
    assert len(set(links)) == len(links) > 3


async def test_the_printed_command_and_the_entry_to_dismiss_work_as_copied(page, site, tmp_path):
    await page.goto(address(site, "before"))
    card = page.locator(".finding").first
    command, entry = [await block.text_content() for block in await card.locator(".copyable pre").all()]
    command = command.replace("brownout run", f"{' '.join(BROWNOUT)} run --out {tmp_path / 'out'}")
    assert (
        "3 harmful"
        in subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True).stdout
    )
    assert site.found["findings"][0]["id"] in entry


async def test_what_changed_comes_first_with_a_baseline_and_in_a_report_of_two(page, site, tmp_path):
    brownout(
        "report",
        site.folder / "before",
        site.folder / "after",
        "--format=html",
        "--out",
        tmp_path / "two.html",
    )
    for place in (address(site, "after"), (tmp_path / "two.html").as_uri()):
        await page.goto(place)
        await expect(page.locator("h1")).to_contain_text("0 new, 1 gone, 1 not tried again")
        await expect(page.get_by_role("heading", name="Gone", exact=True)).to_be_visible()
    await page.get_by_role("link", name="Open the episode under").first.click()
    await expect(page.locator(".verdict h2")).to_contain_text("harmful")


async def test_an_interrupted_audit_says_so_and_lists_all_that_it_left(page, site, tmp_path):
    folder = shutil.copytree(site.folder / "before", tmp_path / "cut")
    found = json.loads((folder / "findings.json").read_text())
    left = [{"label": f"fault {n}", "why": "the audit was interrupted"} for n in range(90)]
    found |= {"findings": [], "finished": False, "stopped": "the audit was interrupted"}
    found["prompts"][0]["left"] = left
    Audit.model_validate(found).save(folder)
    brownout("report", folder, "--format=html", "--out", tmp_path / "cut.html")
    await page.goto((tmp_path / "cut.html").as_uri())
    await expect(page.locator("h1")).to_contain_text("Unfinished: the audit was interrupted.")
    await expect(page.locator(".gaps")).to_contain_text("fault 89")
    tally = await page.get_by_text("sets of faults in").inner_text()
    assert sum(map(int, re.findall(r"[:,] (\d+)", tally))) == len(found["tried"])


async def test_on_a_phone_the_tools_names_stay_while_the_grid_scrolls(page, site):
    await page.set_viewport_size({"width": 360, "height": 700})
    await page.goto(address(site, "before"))
    name = page.locator(".tried tbody th").first
    before = (await name.bounding_box())["x"]
    assert await page.locator(".scrolls").first.evaluate("box => (box.scrollLeft = 999, box.scrollLeft)") > 50
    assert (await name.bounding_box())["x"] == pytest.approx(before, abs=2)
    assert await page.evaluate("document.documentElement.scrollWidth") <= 360


async def test_runs_under_other_faults_are_not_ranked_and_two_agents_are_compared(page, tmp_path):
    for name, fault in (("a", "truncated"), ("b", "latency,delay=0.01")):
        brownout(
            "run",
            "support/clean",
            "--model=rule:naive",
            "--model=rule:careful",
            f"--fault={fault}",
            "--trials=7",
            f"--out={tmp_path / name}",
        )
    await page.goto((tmp_path / "a/report.html").as_uri())
    await expect(page.locator(".change h3")).to_contain_text("B is better")
    brownout("report", tmp_path / "a", tmp_path / "b", "--format=html", "--out", tmp_path / "both.html")
    await page.goto((tmp_path / "both.html").as_uri())
    await expect(page.locator(".change h3").first).to_contain_text("met different faults")
