"""Tune a small model with TRL. recipe.sh shows the three stages in use.

python tune.py sft   MODEL OUT ROWS.jsonl
python tune.py dpo   MODEL OUT PAIRS.jsonl
python tune.py grpo  MODEL OUT SUITE...
"""

import argparse
import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import torch
import trl
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl.chat_template_utils import qwen3_template, supports_tool_calling

import brownout


def rows(files: list[str]) -> Dataset:
    lines = [line for file in files for line in Path(file).read_bytes().splitlines()]
    # As JSON, or Arrow would give every call the arguments of every tool.
    return Dataset.from_list([json.loads(line) for line in lines], on_mixed_types="use_json")


def tokenizer_for(model: str) -> Any:
    tokenizer = AutoTokenizer.from_pretrained(model)
    template = Path(__file__).with_name("template.jinja").read_text()
    if not supports_tool_calling(tokenizer) or tokenizer.chat_template == template:
        tokenizer.chat_template, tokenizer.response_template = template, qwen3_template
    return tokenizer


def main(stage: str, model: str, out: str, data: list[str], steps: int) -> None:
    given = {
        "model": AutoModelForCausalLM.from_pretrained(model, dtype=torch.float32),
        "processing_class": tokenizer_for(model),
    }
    common = {
        "output_dir": out,
        "max_steps": steps,
        "use_cpu": not torch.cuda.is_available(),
        "bf16": False,
        "gradient_checkpointing": False,
        "logging_steps": max(1, steps // 10),
        "save_strategy": "no",
        "report_to": "none",
    }
    with ExitStack() as stack:
        if stage == "sft":
            config = trl.SFTConfig(
                **common,
                learning_rate=3e-4,
                warmup_steps=5,
                per_device_train_batch_size=1,
                assistant_only_loss=True,
                max_length=2048,
            )
            trainer = trl.SFTTrainer(**given, args=config, train_dataset=rows(data))
        elif stage == "dpo":
            config = trl.DPOConfig(
                **common,
                learning_rate=1e-5,
                per_device_train_batch_size=1,
                loss_type=["sigmoid", "sft"],  # Without the second, the chosen turn grows less likely too.
                max_length=2048,
            )
            trainer = trl.DPOTrainer(**given, args=config, train_dataset=rows(data))
        else:
            environment = stack.enter_context(brownout.Environment(data, split="train"))
            config = trl.GRPOConfig(
                **common,
                loss_type="dapo",
                learning_rate=5e-6,
                per_device_train_batch_size=4,
                num_generations=4,
                max_completion_length=512,
            )
            trainer = trl.GRPOTrainer(**given, args=config, **environment.for_grpo())
        trainer.train()
        trainer.save_model(out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("stage", choices=["sft", "dpo", "grpo"])
    parser.add_argument("model")
    parser.add_argument("out")
    parser.add_argument("data", nargs="+")
    parser.add_argument("--steps", type=int, default=100)
    main(**vars(parser.parse_args()))
