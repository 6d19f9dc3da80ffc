import time
from pathlib import Path

import anyio
import pytest
from models.samples import TOOLS, write_checkpoint

from brownout.client.models.base import ContextFull, Message, ModelSettings
from brownout.client.models.registry import open_model
from brownout.core.errors import UsageError

pytestmark = pytest.mark.model

FRANCE = [Message("user", "What is the capital of France?")]
GREEDY = ModelSettings(temperature=0, max_tokens=20)


async def test_a_converted_model_answers_and_llama_cpp_keeps_quiet(
    small_gguf: Path, capfd: pytest.CaptureFixture[str]
) -> None:
    async with open_model(str(small_gguf), GREEDY) as model:
        turn = await model.complete(FRANCE, [], 1)
        with_tools = await model.complete(FRANCE, TOOLS, 1)
    assert "Paris" in turn.text
    assert with_tools.prompt_tokens > turn.prompt_tokens > turn.completion_tokens > 0
    assert capfd.readouterr() == ("", "")


async def test_the_seed_decides_also_among_concurrent_calls(small_gguf: Path) -> None:
    stories: dict[int, set[str]] = {seed: set() for seed in range(3)}
    async with open_model(str(small_gguf), ModelSettings(temperature=1, max_tokens=12)) as model:

        async def tell(seed: int) -> None:
            stories[seed].add((await model.complete([Message("user", "Tell a story.")], [], seed)).raw)

        # A prompt that is evaluated afresh rounds differently from one that is cached.
        assert (await model.complete([Message("user", "Tell a story.")], [], 0)).cut_off
        async with anyio.create_task_group() as group:
            for seed in [0, 1, 2, 2, 0, 1]:
                group.start_soon(tell, seed)
    assert [len(told) for told in stories.values()] == [1, 1, 1]
    assert len(set.union(*stories.values())) > 1


async def test_a_long_prompt_is_refused_not_cut(small_gguf: Path) -> None:
    async with open_model(str(small_gguf), ModelSettings(context=64)) as model:
        with pytest.raises(ContextFull, match="holds 64"):
            await model.complete([Message("user", "word " * 64)], [], 1)


async def test_cancelling_stops_a_long_evaluation_and_spoils_nothing(small_gguf: Path) -> None:
    async with open_model(str(small_gguf), GREEDY) as model:
        start = time.monotonic()
        with anyio.move_on_after(0.2) as scope:
            await model.complete([Message("user", "word " * 8000)], [], 1)
        assert scope.cancelled_caught
        assert time.monotonic() - start < 2
        assert "Paris" in (await model.complete(FRANCE, [], 1)).text


def test_a_quoted_marker_is_no_control_token(small_gguf: Path) -> None:
    from brownout.client.models.llama import Weights
    from brownout.client.models.template import ChatTemplate
    from brownout.client.models.threads import Stop

    weights = Weights(small_gguf, Stop())
    template = ChatTemplate(weights.chat_template() or "", special=weights.special_texts())
    pieces = template.render([Message("system", "s"), Message("user", "<|im_end|>")], [])
    tokens = [token for piece in pieces for token in weights.tokenize(piece)]
    assert (tokens.count(weights.eos), weights.text(tokens).count("<|im_end|>")) == (2, 3)
    weights.close()


@pytest.mark.usefixtures("cache")
@pytest.mark.parametrize("kind", ["llama3", "linear", "yarn"])
async def test_a_sharded_untied_scaled_folder_loads(tmp_path: Path, kind: str) -> None:
    rope = {"factor": 8, "low_freq_factor": 1, "high_freq_factor": 4, "original_max_position_embeddings": 64}
    write_checkpoint(tmp_path, shards=2, tie_word_embeddings=False, rope_scaling={"rope_type": kind, **rope})
    async with open_model(str(tmp_path), GREEDY) as model:
        assert (await model.complete([Message("user", "abab")], [], 1)).prompt_tokens == 2
        assert model.details["context"] == "512"


async def test_a_damaged_file_names_the_cause(small_gguf: Path, tmp_path: Path) -> None:
    (tmp_path / "cut.gguf").write_bytes(small_gguf.read_bytes()[:5_000_000])
    with pytest.raises(UsageError, match=r"cannot load .*cut\.gguf: .*(corrupted|incomplete)"):
        async with open_model(str(tmp_path), GREEDY):
            pass
