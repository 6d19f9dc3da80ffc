"""Write what an audit has found into its folder. A file that the user has edited or added is left alone."""

import hashlib
from collections.abc import Mapping, Sequence

import yaml

from brownout.audit import explaining, notes, recordings
from brownout.audit.explaining import WORST_FIRST, Explained
from brownout.audit.player import Player
from brownout.audit.subject import PromptAudit
from brownout.calls.notes import ToolNotes
from brownout.core.files import replace_file
from brownout.core.redactor import Redactor
from brownout.core.rpc import Json
from brownout.reports.baseline import against
from brownout.reports.findings import Audit
from brownout.runner.runner import Runner
from brownout.traces.events import Started
from brownout.traces.runs import agent_kind


def save(player: Player, subjects: Sequence[PromptAudit], stopped: str) -> None:
    """`stopped` is why the audit ended early, if it did."""
    settings, folder = player.settings, player.runner.folder
    if not folder.exists:
        return
    findings, doubts, files = list[Explained](), list[Explained](), dict[str, str]()
    for subject in subjects:
        found, doubted = explaining.findings_and_doubts(subject)
        findings, doubts = findings + found, doubts + doubted
        files |= {one.finding.scenario: _scenario_text(subject, one) for one in (*found, *doubted)}
        if settings.record and not subject.recording.is_dir():  # So that CI can tell it from a new prompt.
            recordings.start(subject, None)
        if subject.recording.is_dir():
            recordings.finish(subject, player.secrets)
        if settings.record:
            recordings.keep(subject, settings.record)
    findings.sort(key=lambda one: WORST_FIRST.index(one.finding.verdict))
    usage = player.spending.usage
    audit = Audit(
        episodes=len(folder.results()),
        findings=[one.finding for one in findings],
        doubts=[one.finding for one in doubts],
        prompts=[explaining.prompt_report(subject, stopped) for subject in subjects],
        tried=[tried for subject in subjects for tried in explaining.tried(subject)],
        unused_tools=_unused_tools(subjects),
        usage=usage if usage.model_calls and agent_kind(settings.model) != "rule" else None,
        unreplayed=[*player.spending.unreplayed],
        from_log=bool(settings.excerpts),
        finished=not stopped,
        stopped=stopped,
    )
    audit = Audit.model_validate(
        _with_paths(Redactor(player.secrets).clean(audit.model_dump()), audit.model_dump())
    )
    _replace_unedited(player.runner, files | {notes.FILE_NAME: _notes_text(subjects, audit, settings.notes)})
    (against(audit, settings.baseline) if settings.baseline else audit).save(folder.path)


def _with_paths(cleaned: Json, whole: Json) -> Json:
    """The name of a file holds no credential, though a model's name in it may have the shape of a key."""
    for rows in ("findings", "doubts", "tried", "prompts"):
        for row, original in zip(cleaned[rows], whole[rows], strict=True):
            row |= {key: original[key] for key in ("trace", "scenario", "clean", "name") if key in original}
    return cleaned


def _scenario_text(subject: PromptAudit, one: Explained) -> str:
    """From its episode's own trace, which holds no credential."""
    definition = next(event.definition for event in one.played.events if isinstance(event, Started))
    servers = {name: {"recording": f"../recordings/{subject.prompt.name}"} for name in definition["servers"]}
    description = f"{one.finding.verdict}: {one.finding.reason}"
    keys = {"version": 1, "description": description, "faults": one.finding.faults, "servers": servers}
    rest = {key: value for key, value in definition.items() if key not in keys}
    return yaml.safe_dump(keys | rest, sort_keys=False, allow_unicode=True)


def _notes_text(subjects: Sequence[PromptAudit], audit: Audit, given: ToolNotes) -> str:
    """From every reply that the audit saw, so that each of them passes."""
    episodes = [played.events for subject in subjects for played in subject.learning]
    episodes += [played.events for s in subjects for plays in s.attempts.values() for played in plays]
    runs = (run for subject in subjects if subject.scenario.control for run in subject.scenario.control.runs)
    writes = [write.tool for run in runs for write in run.writes]
    unknown = sorted({name for prompt in audit.prompts for name in prompt.unknown_tools})
    return notes.as_text(notes.drafted(episodes, given), writes, unknown)


def _unused_tools(subjects: Sequence[PromptAudit]) -> list[str]:
    listed = [tool["name"] for subject in subjects for tools in subject.tools.values() for tool in tools]
    aimed = {
        aim.example.tool.name
        for subject in subjects
        if subject.search is not None
        for aim in subject.search.aims
    }
    aimed |= {target for subject in subjects for faults in subject.attempts for target in faults.targets}
    return [name for name in dict.fromkeys(listed) if name not in aimed]


def _replace_unedited(runner: Runner, files: Mapping[str, str]) -> None:
    """run.json keeps a digest of each file that we wrote, by which an edit is known."""
    folder, written = runner.folder.path, dict[str, str](runner.info.get("written", {}))
    for name in {*written, *files}:
        path = folder / name
        if not path.resolve().is_relative_to(folder.resolve()):
            continue
        if path.exists() and _digest(path.read_bytes()) != written.get(name):
            if name in files:
                runner.watcher.warning(f"{path} has been edited, and is kept as it is")
        elif name in files:
            replace_file(path, content := files[name].encode(errors="backslashreplace"))
            written[name] = _digest(content)
        else:
            path.unlink(missing_ok=True)
            del written[name]
    runner.info["written"] = dict(sorted(written.items()))
    runner.folder.save_info(runner.info)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
