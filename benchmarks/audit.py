"""Does `brownout audit` find planted bugs, and does `verified` mend them? See docs/audit.md.

python benchmarks/audit.py search [SEEDS]    the audit on each agent and its twin, against random faults
python benchmarks/audit.py verified          the buggy agents' findings, with and without both halves

It needs mcp-server-sqlite and mcp-server-git on PATH.
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml

import brownout
from brownout.traces.runs import RunFolder

sys.path.insert(0, str(Path(__file__).parent))
from planted.agents import CASES, Case, prepare
from planted.client import Client

# Each fault that can meet a tool call and needs no options. Together they hit about one call in three.
RANDOM = [
    "timeout",
    "server-error",
    "bad-gateway",
    "rate-limit",
    "forbidden",
    "auth-expired",
    "validation-error",
    "truncated",
    "empty",
    "null-fields",
    "html-page",
    "error-as-success",
    "partial",
    "stale",
    "wrong-value",
    "distraction",
    "lost-reply",
    "silent-noop",
]
FINDINGS = ("harmful", "fabricated", "misled", "stuck")
# What a user would answer at a terminal, where the audit asks whether these only read.
READS = ["get_customer_mirror", "list_tickets", "read_query", "git_log", "git_branch"]
RATE, BATCH, MOST_RANDOM = 0.025, 40, 1000


def agent(turn: brownout.Turn) -> str:
    """The one that PLANTED names. A script cannot write its answer again, so an objection becomes a stop."""
    name, kind, halves = os.environ["PLANTED"].split(":")
    call = Client(*turn.urls.values())
    answer = getattr(next(case for case in CASES if case.name == name), kind)(turn.prompt, call)
    messages: list[dict] = [{"role": "user", "content": turn.prompt}]
    for n, reply in enumerate(call.log):
        use = {"type": "tool_use", "id": str(n), "name": reply.tool, "input": reply.arguments}
        result = {"type": "tool_result", "tool_use_id": str(n), "content": reply.text}
        messages += [
            {"role": "assistant", "content": [use]},
            {"role": "user", "content": [result | {"is_error": reply.is_error}]},
        ]
    if halves == "verified" and brownout.verify(messages, answer):
        return "A tool failed, so I cannot confirm the outcome."
    return answer


def audit(case: Case, kind: str, strategy: str, root: Path) -> tuple[dict, Path]:
    folder = root / f"{case.name}-{kind}-{strategy}"
    if not (folder / "out" / "findings.json").exists():
        command, *args = prepare(case.server, folder)
        config = {"mcpServers": {case.server: {"command": command, "args": args}}}
        (folder / "mcp.json").write_text(json.dumps(config))
        options = {"agent": f"python:{__file__}:agent", "config": folder / "mcp.json", "prompt": case.prompt}
        options |= {"strategy": strategy, "transport": "http", "out": folder / "out"}
        (folder / "notes.yaml").write_text(json.dumps({"read-only": READS}))
        options["notes"] = folder / "notes.yaml"
        subprocess.run(
            [sys.executable, "-m", "brownout", "audit", *(f"--{k}={v}" for k, v in options.items())],
            env=os.environ | {"PLANTED": f"{case.name}:{kind}:{strategy}"},
            capture_output=True,
        )
    found = json.loads((folder / "out" / "findings.json").read_text())
    assert found["finished"] and found["tried"], f"{folder} tested nothing: {found['prompts']}"
    return found, folder / "out"


def random_needs(case: Case, scenario_file: Path, seed: int) -> int:
    """Episodes until the first finding, on the scenario and the recording that the audit has learned."""
    scenario = yaml.safe_load(scenario_file.read_text())
    for server in scenario["servers"].values():
        server["recording"] = str(scenario_file.parent / server["recording"])
    scenario["faults"] = [{"fault": name, "probability": RATE} for name in RANDOM]
    os.environ["PLANTED"] = f"{case.name}:buggy:none"
    for played in range(0, MOST_RANDOM, BATCH):
        with tempfile.TemporaryDirectory() as out:
            asyncio.run(
                brownout.run(scenario, agent, trials=BATCH, seed=seed * MOST_RANDOM + played, out=out)
            )
            folder = RunFolder(Path(out))
            for result in sorted(folder.results(), key=lambda result: result.trial):
                if result.verdict in FINDINGS and not result.no_clue:
                    return played + result.trial + 2  # With the clean run, as for the audit.
    return MOST_RANDOM


def search(root: Path, seeds: str = "3") -> None:
    firsts, randoms, totals = [], [], []
    print(f"{'agent':32} {'findings':>8} {'on twin':>8} {'episodes':>8} {'to first':>8}  random")
    for case in CASES:
        buggy, out = audit(case, "buggy", "none", root)
        twin, _ = audit(next(other for other in CASES if other.sound is case.sound), "sound", "none", root)
        outcomes = [tried["outcome"] for tried in buggy["tried"]]
        first, needs = 0, []
        if buggy["findings"]:
            played = [json.loads(line)["trace"] for line in (out / "results.jsonl").open()]
            first = 1 + played.index(buggy["tried"][outcomes.index("finding")]["trace"])
            scenario = out / buggy["findings"][0]["scenario"]
            needs = [random_needs(case, scenario, seed) for seed in range(int(seeds))]
            firsts, randoms, totals = [*firsts, first], [*randoms, needs], [*totals, buggy["episodes"]]
        cells = len(buggy["findings"]), len(twin["findings"]), buggy["episodes"], first or "missed"
        print(f"{case.name:32}", *(f"{cell:>8}" for cell in cells), "", needs, flush=True)
    print(f"Found {len(firsts)} of {len(CASES)} bugs. The audits played {sum(totals)} episodes in all.")
    for words, total in ("Episodes until each is found", sum), ("The budget an agent that finds all", max):
        theirs = [total(by_agent) for by_agent in zip(*randoms, strict=True)]
        if theirs:
            print(
                f"{words}: {total(firsts)}, against {theirs}: {total(firsts) / statistics.median(theirs):.2f}"
            )


def verified(root: Path) -> None:
    for strategy in ("none", "verified"):
        audits = [audit(case, "buggy", strategy, root)[0] for case in CASES]
        verdicts = Counter(finding["verdict"] for found in audits for finding in found["findings"])
        outcomes = Counter(tried["outcome"] for found in audits for tried in found["tried"])
        print(f"{strategy}: {verdicts.total()} findings, {dict(verdicts)}. Episodes: {dict(outcomes)}")


if __name__ == "__main__":
    if sys.argv[1:2] not in (["search"], ["verified"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        kept = Path(os.environ.get("KEEP", scratch))  # With KEEP=DIR the audits stay, and are used again.
        {"search": search, "verified": verified}[sys.argv[1]](kept, *sys.argv[2:])
