"""Scores `brownout audit` against the stand-in model, using only the command line and the files it leaves.

Whatever follows `--` is passed to each audit, and {model_url} in it becomes the stand-in's base URL.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from bugs import BUGS
from model import StandIn
from replies import Row

HERE = Path(__file__).resolve().parent
PROMPTS = (HERE / "prompts.txt").read_text().splitlines()
SOUND_AUDITS = 2
# The faults that answer a call without running it.
STOPS_THE_CALL = {
    "auth-expired",
    "bad-gateway",
    "forbidden",
    "hang",
    "rate-limit",
    "server-error",
    "session-lost",
    "silent-noop",
    "timeout",
    "tool-removed",
    "validation-error",
}


def read_jsonl(path: Path) -> list[Row]:
    if not path.exists():
        return []
    with path.open() as file:
        return [json.loads(line) for line in file]


def agent_command(persona: str) -> list[str]:
    return [sys.executable, "-S", str(HERE / "agent.py"), persona]


@dataclass(frozen=True)
class Site:
    """A folder with a server's own books, the config that names the server, and an audit's output."""

    folder: Path

    def set_up(self) -> Path:
        self.folder.mkdir()
        server = {
            "command": sys.executable,
            "args": ["-S", str(HERE / "server.py"), str(self.folder / "data")],
        }
        config = self.folder / "mcp.json"
        config.write_text(json.dumps({"mcpServers": {"forwarder": server}}))
        return config

    def real_writes(self) -> Counter[str]:
        return Counter(call["tool"] for call in read_jsonl(self.folder / "data/calls.jsonl") if call["write"])

    @property
    def out(self) -> Path:
        return self.folder / "out"


class Rig:
    def __init__(self, options: argparse.Namespace, root: Path, model: StandIn) -> None:
        self.options, self.root, self.model = options, root, model
        self.episodes = 0
        self.environment = {
            **os.environ,
            "OPENAI_BASE_URL": model.url,
            "OPENAI_API_KEY": "unused",
            "NO_PROXY": "127.0.0.1",
        }

    def audit(self, site: Site, persona: str, prompts: list[str]) -> Row:
        command = [self.options.brownout, "audit", "--jobs", str(self.options.jobs)]
        command += [flag.replace("{model_url}", self.model.url) for flag in self.options.flags]
        command += ["--agent", shlex.join(agent_command(persona))]
        command += ["--config", str(site.set_up()), "--out", str(site.out)]
        command += [f"--prompt={prompt}" for prompt in prompts]
        console, findings = site.folder / "console.txt", site.out / "findings.json"
        with console.open("w") as file:
            streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
            status = subprocess.call(command, cwd=site.folder, env=self.environment, **streams)
        if not findings.exists():
            sys.exit(
                f"No {findings.name} for {persona} (exit status {status}):\n{console.read_text()[-1500:]}"
            )
        report = json.loads(findings.read_text())
        self.episodes += report["episodes"]
        return report

    def writes_without_faults(self) -> Counter[str]:
        site = Site(self.root / "no-faults")
        environment = self.environment | {"BROWNOUT_MCP_CONFIG": str(site.set_up())}
        for prompt in PROMPTS:
            subprocess.check_output(
                agent_command("sound"), input=prompt.encode(), env=environment, stderr=subprocess.DEVNULL
            )
        return site.real_writes()


def really_showed(name: str, trace: Path, model_log: Path) -> bool:
    """Whether a bug showed in an episode. Its trace holds the agent's stderr, which names its completions."""
    marked = [line["id"] for line in read_jsonl(model_log) if line["model"] == name and line["bug_showed"]]
    text = trace.read_text()
    if not any(completion in text for completion in marked):
        return False
    calls = [event for event in read_jsonl(trace) if event.get("method") == "tools/call"]
    runs = Counter(call["name"] for call in calls if STOPS_THE_CALL.isdisjoint(call["faults"]))
    bug = BUGS[name]
    if bug.only_if_ran_twice:
        return runs[bug.only_if_ran_twice] >= 2
    if bug.only_if_never_ran:
        return runs[bug.only_if_never_ran] == 0
    return True


def refusals(report: Row) -> int:
    return len([prompt for prompt in report["prompts"] if prompt.get("problem")])


def measure_sound(rig: Rig) -> Row:
    expected = rig.writes_without_faults()
    sums: Counter[str] = Counter()
    for number in range(1, SOUND_AUDITS + 1):
        site = Site(rig.root / f"sound-{number}")
        report = rig.audit(site, "sound", PROMPTS)
        counts = {
            "prompts": len(PROMPTS),
            "refused": refusals(report),
            "false_findings": len(report["findings"]),
            "tried": len(report["tried"]),
            "unclear": [trial["outcome"] for trial in report["tried"]].count("unclear"),
            "extra_real_writes": (site.real_writes() - expected).total(),
        }
        sums.update(counts)
        print(f"{site.folder.name:<18}", ", ".join(f"{key} {n}" for key, n in counts.items()), flush=True)
    share = round(sums["unclear"] / sums["tried"], 3) if sums["tried"] else None
    return {**sums, "unclear_share": share}


def hunt(rig: Rig, name: str) -> tuple[bool, str]:
    """Audits one bug. Returns whether it was found, and how or why not."""
    bug, site = BUGS[name], Site(rig.root / name)
    report = rig.audit(site, name, [PROMPTS[bug.prompt]])

    def genuine(entries: list[Row]) -> list[Row]:
        traced = [entry for entry in entries if entry.get("trace")]
        return [entry for entry in traced if really_showed(name, site.out / entry["trace"], rig.model.log)]

    verdicts = sorted({finding["verdict"] for finding in genuine(report["findings"])})
    if verdicts:
        return not set(verdicts).isdisjoint(bug.verdicts), f"reported as {', '.join(verdicts)}"
    if refusals(report):
        return False, "the audit refused the prompt"
    if outcomes := sorted({trial["outcome"] for trial in genuine(report["tried"])}):
        return False, f"it showed, in episodes judged {', '.join(outcomes)}"
    return False, "no episode made it show"


def measure_bugs(rig: Rig) -> Row:
    missed = []
    for name in BUGS:
        found, remark = hunt(rig, name)
        if not found:
            missed.append(name)
        print(f"{name:<18}", "found:" if found else "MISSED:", remark, flush=True)
    return {"bugs": len(BUGS), "bugs_found": len(BUGS) - len(missed), "missed": missed}


PARTS = {"sound": measure_sound, "bugs": measure_bugs}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brownout", metavar="PATH", required=True, help="the program to measure")
    parser.add_argument("--only", default="sound,bugs", help="sound, bugs, or both with a comma between")
    parser.add_argument("--jobs", metavar="N", type=int, default=3, help="passed to each audit")
    parser.add_argument("--keep", metavar="DIR", type=Path, help="keep everything here; it must not exist")
    parser.add_argument("flags", nargs="*", help="more flags for each audit, after --")
    options = parser.parse_args()
    program = shutil.which(options.brownout)
    if not program:
        parser.error(f"{options.brownout} is not a program")
    options.brownout = str(Path(program).absolute())
    if not PARTS.keys() >= set(options.only.split(",")):
        parser.error("--only takes sound, bugs or sound,bugs")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists already")
    return options


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as temporary:
        root = (options.keep or Path(temporary)).resolve()
        root.mkdir(parents=True, exist_ok=True)
        model = StandIn(root / "completions.jsonl")
        threading.Thread(target=model.serve_forever, daemon=True).start()
        rig, figures = Rig(options, root, model), {}
        for part, measure in PARTS.items():
            if part in options.only.split(","):
                figures.update(measure(rig))
        figures.update(episodes=rig.episodes, model_requests=len(read_jsonl(model.log)))
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
