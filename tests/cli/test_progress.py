"""What is shown while a slow model has yet to finish an episode."""

import re
from contextlib import nullcontext

import anyio
from support.episodes import RIGHT, ScriptedModel

from brownout.cli import progress
from brownout.runner import agents, runner
from brownout.runner.run import play_run
from brownout.runner.setup import settings_for
from brownout.traces.runs import RunFolder


class SlowModel(ScriptedModel):
    """Its turn lasts until it has been asked three times how far it has come."""

    tokens = 0

    def tokens_evaluated(self):
        self.tokens += 1000 if self.seen else 0
        return self.tokens

    async def complete(self, *arguments):
        completion = await super().complete(*arguments)
        with anyio.fail_after(30):
            while self.tokens < 3000:
                await anyio.sleep(0.01)
        return completion


async def test_a_log_shows_the_tokens_before_the_first_episode_ends(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(runner, "_REPORT_SECONDS", 0.01)
    monkeypatch.setattr(progress, "_SILENT_SECONDS", 0)
    monkeypatch.setattr(agents, "open_model", lambda *_: nullcontext(SlowModel([RIGHT])))

    settings = settings_for(["support/clean"], models=["rule:careful"], transport="stdio", trials=1)
    await play_run(settings, RunFolder(tmp_path), progress.ProgressDisplay())

    shown = re.findall(r"0/1 ([\d,]+) tokens evaluated", capsys.readouterr().err)
    assert shown[:3] == ["1,000", "2,000", "3,000"]
