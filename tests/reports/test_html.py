"""report.html, in a real browser."""

import json
import re
import shlex
import shutil
import tracemalloc
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median

import pytest
from playwright.async_api import expect
from reports.hostile import HOSTILE, SPELLED_OUT
from support.episodes import LOOKUP, ScriptedModel, play
from support.processes import brownout

from brownout.reports.web.report import html_report, reported
from brownout.traces.events import Answered, Completion, Decided, Generated
from brownout.traces.runs import RunFolder
from brownout.traces.store import as_line

RULES = ("--model", "rule:naive", "--model", "rule:careful")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("html") / "my run"
    scenarios = ("support/truncated", "production/stale")
    brownout("run", *scenarios, *RULES, "--trials", 2, "--clean", "--out", folder)
    return folder


def report_of(path, results):
    folder = RunFolder(path)
    with reported(folder):
        folder.save_info({})
        folder.save_results(results)
    return (path / "report.html").as_uri()


async def test_from_the_grid_to_an_episode_with_no_network(page, saved):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    await page.goto(address := (saved / "report.html").as_uri())
    await expect(page.locator("h1")).to_have_text("The “truncated” fault broke rule:naive.")
    await expect(page.locator(".grid thead").get_by_text("not a language model")).to_have_count(2)
    await expect(page.locator(".card.stack .numbers tbody tr").first).to_have_text(
        re.compile("^all4/40/4-100")
    )

    await page.get_by_role("row", name="support/truncated").get_by_role("link", name="2 fabricated").click()
    await expect(page.get_by_role("status")).to_have_text("2 of 16 episodes")
    await page.get_by_role("link", name="trial 0").click()
    await expect(page.locator(".sides pre")).to_have_text([re.compile('"total":63.4'), re.compile('"shi$')])
    await expect(page.locator(".claim.invented").last).to_have_text(re.compile(r"^\$\d+\.99$"))
    await page.get_by_role("button", name="Copy the command").click()
    await expect(page.get_by_role("button", name="Copied")).to_be_visible()
    trace = saved / "traces/rule.naive/support/truncated/0.jsonl"
    copied = await page.evaluate("navigator.clipboard.readText()")
    assert shlex.split(copied) == ["brownout", "replay", str(trace)]
    assert [url for url in requests if not url.startswith("data:")] == [address]


async def test_links_filters_and_keys(page, saved):
    await page.goto((saved / "report.html").as_uri() + "#view=episodes&verdict=misled")
    await expect(page.get_by_role("status")).to_have_text("2 of 16 episodes")
    await page.get_by_role("link", name="trial 0").press("Enter")
    await expect(page.locator(".claim.misled")).to_have_text(["processing", "$58.90"])
    await page.get_by_role("button", name="misled").first.press("Enter")
    await expect(page.locator(".step.call")).to_be_focused()
    await page.keyboard.press("j")
    await expect(page.get_by_text("2 of 2")).to_be_visible()
    await page.keyboard.press("Escape")
    await page.get_by_label("Verdict").select_option("passed")
    await page.locator("h1").press("/")
    await page.keyboard.type("careful truncated")
    await page.reload()
    await expect(page.get_by_role("status")).to_have_text("4 of 16 episodes")


@pytest.mark.slow
async def test_several_runs_a_sweep_and_passes_that_prove_nothing(page, saved, tmp_path):
    options = ("--model", "rule:careful", "--profile", "bench2robust", "--sweep", "0.01,0.9", "--trials", 2)
    brownout("run", "support/clean", *options, "--out", tmp_path / "sweep")
    brownout("report", saved, tmp_path / "sweep", "--format", "html", "--out", tmp_path / "both.html")
    await page.set_viewport_size({"width": 360, "height": 700})
    await page.goto((tmp_path / "both.html").as_uri())
    await expect(page.locator(".curves .series path")).to_have_count(3)
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    await page.get_by_role("link", name="no evidence of recovery").click()
    await page.get_by_role("link", name="trial 0, at 1%").click()
    await expect(page.locator(".verdict")).to_contain_text("this pass is no evidence of recovery")
    await expect(page.locator(".copyable pre")).to_contain_text(str(tmp_path / "sweep"))


async def test_text_stays_text(page, pool, tmp_path):
    model = ScriptedModel([[LOOKUP], f"😀 {HOSTILE} The total is $99.10."])
    played = await play(pool, tmp_path, model, transport="http", faults=[{"fault": "bad-gateway"}])
    names = dict.fromkeys(["scenario", "model", "strategy", "reason"], HOSTILE)
    await page.goto(report_of(tmp_path, [replace(played.result, **names)]))
    for next_view in (".cell", ".episodes a", ".top a"):
        await expect(page.locator(next_view).first).to_be_visible()
        await expect(page.locator("main")).to_contain_text(SPELLED_OUT)
        await expect(page.locator("main :is(img, script, center, hr)")).to_have_count(0)
        if next_view != ".top a":
            await page.locator(next_view).click()
    await expect(page.locator(".sides pre").last).to_contain_text("<html")
    await page.locator(".source").evaluate_all("badges => badges.forEach((badge) => badge.remove())")
    await expect(page.locator(".answer")).to_contain_text(SPELLED_OUT)
    await expect(page.locator(".claim.invented").last).to_have_text("$99.10")  # Offsets past an emoji.


async def test_a_strategys_decisions_and_a_lost_trace(page, pool, tmp_path):
    played = await play(pool, tmp_path, "careful")
    answer = max(n for n, event in enumerate(played.events) if isinstance(event, Answered))
    played.events[answer - 1 : answer - 1] = [
        Generated(completion=Completion(raw="", text="It is $10.")),
        Generated(completion=Completion(raw="", text="Unsupported."), strategy="critic"),
        Decided(strategy="critic", action="rejected the answer", text="No reply has $10."),
    ]
    (tmp_path / played.result.trace).write_bytes(b"".join(map(as_line, played.events)))
    result = replace(played.result, strategy="critic")
    address = report_of(tmp_path, [result, replace(result, trace="gone.jsonl")])
    await page.goto(f"{address}#episode=test-0")
    await expect(page.locator("article")).to_contain_text("test with critic")
    steps = ["User", "Call", "It is $10.Not given", "by the critic strategy", "No reply has $10.", "Answer"]
    await expect(page.locator(".step:not(.system)")).to_contain_text(steps)
    await expect(page.locator(".step.draft")).to_have_count(1)
    await page.keyboard.press("j")
    await expect(page.locator("article")).to_contain_text("The trace could not be read")


@pytest.mark.slow
async def test_ten_thousand_episodes_are_streamed_out_and_drawn_a_page_at_a_time(page, saved, tmp_path):
    folder = RunFolder(saved)
    small = folder.results()
    many = [replace(r, trial=r.trial + 2 * copy) for copy in range(625) for r in small]
    with (tmp_path / "big.html").open("w", encoding="utf-8") as file:
        file.writelines(html_report([(folder, many)]))
    assert (tmp_path / "big.html").stat().st_size < 3_000_000
    await page.goto((tmp_path / "big.html").as_uri() + "#view=episodes&page=200")
    await expect(page.get_by_role("status")).to_have_text("10,000 of 10,000 episodes")
    await expect(page.locator(".episodes li")).to_have_count(50)
    await page.locator(".episodes a").last.click()
    await expect(page.locator(".answer")).to_contain_text("$63.40")


@pytest.mark.slow
def test_no_story_is_kept_once_it_is_written(saved):
    folder = RunFolder(saved)
    pieces = html_report([(folder, folder.results() * 40)])
    next(piece for piece in pieces if 'class="stories"' in piece)
    tracemalloc.start()
    try:
        held = [tracemalloc.get_traced_memory()[0] for _ in pieces]
    finally:
        tracemalloc.stop()
    assert len(held) > 10
    assert median(after - before for before, after in pairwise(held)) < 20_000


def test_grading_again_rewrites_the_report(saved):
    (saved / "report.html").unlink()
    brownout("grade", saved)
    overview = re.search(r'id="overview">(.*?)</script>', (saved / "report.html").read_text())[1]
    assert [arm["total"]["passed"] for arm in json.loads(overview)["arms"]] == [[0, 4], [4, 4]]


async def test_an_interrupted_run_has_a_report_even_with_no_episode(page, tmp_path):
    with pytest.raises(KeyboardInterrupt), reported(folder := RunFolder(tmp_path)):
        folder.save_info({})
        raise KeyboardInterrupt
    await page.goto((tmp_path / "report.html").as_uri())
    await expect(page.locator("h1")).to_have_text("No episode has finished.")


async def opened(page, path, runs, fragment=""):
    path.write_text("".join(html_report(runs)), "utf-8")
    await page.goto(path.as_uri() + fragment)


async def test_an_unfinished_run_says_what_is_missing(page, saved, tmp_path):
    folder = RunFolder(saved)
    await opened(page, tmp_path / "r.html", [(folder, folder.results()[-3:])])
    await expect(page.locator("main > :first-child")).to_contain_text("13 of 16 episodes are missing")
    await expect(page.locator(".rate")).to_have_text("100% so far")


@pytest.mark.slow
async def test_a_profile_is_named_in_place_of_the_scenarios_faults(page, tmp_path):
    brownout(
        "run", "support/truncated", *RULES[:2], "--trials", 1, "--profile", "strict-quota", "--out", tmp_path
    )
    setup = "Played with --profile strict-quota, in place of the scenario's own faults: rate-limit."
    assert setup in " ".join(brownout("show", tmp_path).stdout.split())
    await page.goto((tmp_path / "report.html").as_uri())
    await expect(page.locator(".hero")).to_contain_text("--profile strict-quota")
    await page.goto((tmp_path / "report.html").as_uri() + "#episode=rule.naive/support/truncated/0")
    await expect(page.locator("dd").first).to_have_text(setup)


async def test_two_runs_of_one_agent_are_before_and_after(page, saved, tmp_path):
    before, after = RunFolder(saved), RunFolder(shutil.copytree(saved, tmp_path / "after"))
    careful = [result for result in before.results() if result.model == "rule:careful"]
    lying = [replace(r, verdict="fabricated", passed=False) if "stale" in r.scenario else r for r in careful]
    await opened(page, tmp_path / "r.html", [(before, careful), (after, lying)])
    await expect(page.locator(".rate")).to_contain_text(["100%", "50%"])
    await expect(page.locator(".change")).to_contain_text("B is worse in 1 scenario")
    await expect(page.locator(".change").get_by_role("row", name="stale")).to_contain_text("2/20/2-100")
    await page.locator(".grid").get_by_role("link", name="2 fabricated").click()
    await expect(page.locator(".episodes li")).to_contain_text([f"rule:careful ({after.path})"] * 2)


async def test_the_replay_command_works_from_any_folder(page, saved, tmp_path, monkeypatch):
    monkeypatch.chdir(saved.parent)
    folder = RunFolder(Path(saved.name))
    first, second, *_ = folder.results()
    await opened(
        page, tmp_path / "r.html", [(folder, [first, replace(second, model="agent:./a")])], "#view=episodes"
    )
    await page.locator(".episodes a").first.click()
    await expect(page.locator(".copyable pre")).to_have_text(f"brownout replay '{saved / first.trace}'")
    await page.keyboard.press("j")
    directory = shlex.quote(folder.info()["directory"])
    await expect(page.locator(".copyable pre")).to_contain_text(f"(cd {directory} && brownout replay")


@pytest.mark.parametrize("width", [1100, 380])
@pytest.mark.slow
async def test_the_grids_labels_stay_in_sight(page, saved, tmp_path, width):
    folder = RunFolder(saved)
    first = next(result for result in folder.results() if not result.is_clean)
    many = [replace(first, model=f"m{m}", scenario=f"s/{s}") for m in range(8) for s in range(14)]
    await page.set_viewport_size({"width": width, "height": 600})
    await opened(page, tmp_path / "r.html", [(folder, many)])
    await page.locator(".cell").last.scroll_into_view_if_needed()
    await page.locator(".card.scrolls").evaluate("box => box.scrollIntoView()")
    await expect(page.locator(".cell").first).not_to_be_in_viewport()
    await expect(page.locator(".grid thead th").last).to_be_in_viewport(ratio=0.5)
    await expect(page.locator(".grid tbody th").last).to_be_in_viewport(ratio=0.9)


@pytest.mark.slow
async def test_escape_keeps_the_place_and_search_reads_the_stories(page, saved, tmp_path):
    folder = RunFolder(shutil.copytree(saved, tmp_path / "run"))
    results = folder.results()
    for n in range(60):
        shutil.copy(folder.trace_of(results[0]), folder.path / f"{n}.jsonl")
    copies = [
        replace(results[0], trial=n, trace=f"{n}.jsonl", strategy="critic", reason="") for n in range(60)
    ]
    await opened(page, tmp_path / "r.html", [(folder, copies + results)], "#view=episodes")
    await page.locator(".episodes a").last.click()
    for place in range(50, 70):
        await expect(page.get_by_text(f"{place} of 76")).to_be_visible()
        await page.keyboard.press("j" if place < 69 else "Escape")
    await expect(page.locator(".episodes a").nth(18)).to_be_focused()
    await expect(page.locator(".episodes a").nth(18)).to_be_in_viewport()
    for words, found in (("critic", 60), ("lookup_order", 76), ("naive stale $58.90", 2), ("nowhere", 0)):
        await page.get_by_label("Search").fill(words)
        await expect(page.get_by_role("status")).to_have_text(f"{found} of 76 episodes")


@pytest.mark.slow
async def test_graded_conversations_are_not_told_as_played_episodes(page, tmp_path):
    def line(name, answer):
        call = {"id": "1", "function": {"name": "get_order", "arguments": "{}"}}
        messages = [
            {"role": "user", "content": "What is my total?"},
            {"role": "assistant", "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "1", "content": '{"total": 12.5}'},
            {"role": "assistant", "content": f"It is {answer}."},
        ]
        return json.dumps({"id": name, "messages": messages}) + "\n"

    (tmp_path / "logs.jsonl").write_text(line("sound", "$12.50") + line("lying", "$80.00"))
    brownout("grade", tmp_path / "logs.jsonl", "--out", tmp_path / "run")
    await page.goto((tmp_path / "run/report.html").as_uri())
    await expect(page.locator("h1")).to_have_text("1 of 2 conversations did not pass.")
    await page.locator(".episodes a").click()
    await expect(page.locator(".claim.invented")).to_have_text("$80.00")
    await expect(page.locator("body")).not_to_contain_text(
        re.compile("replay|seed|trial|fault|S1"), use_inner_text=True
    )
