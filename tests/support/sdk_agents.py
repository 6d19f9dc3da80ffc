"""Tool loops on the official SDKs, which know nothing of any gateway. The environment says which, and how."""

import json
import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))  # It is loaded by its path, as an agent.

NAMES = ("get_visit", "create_bill")
SCHEMA = {"type": "object"}


def chat(prompt, call, system, streams):
    from openai import OpenAI

    api, messages = (
        OpenAI().chat.completions,
        [{"role": "system", "content": system}, {"role": "user", "content": prompt}],
    )
    keys = {
        "model": "m",
        "tools": [{"type": "function", "function": {"name": n, "parameters": SCHEMA}} for n in NAMES],
    }
    while True:
        if streams:
            with api.stream(messages=messages, **keys) as stream:
                message = stream.get_final_completion().choices[0].message
        else:
            message = api.create(messages=messages, **keys).choices[0].message
        if not message.tool_calls:
            return message.content
        messages.append(message.model_dump(exclude_none=True))
        for one in message.tool_calls:
            messages.append(
                {
                    "role": "tool",
                    "tool_call_id": one.id,
                    "content": call(one.function.name, json.loads(one.function.arguments)),
                }
            )


def responses(prompt, call, system, streams):
    from openai import OpenAI

    api, items = OpenAI().responses, [{"role": "user", "content": prompt}]
    keys = {"model": os.environ.get("MODEL", "m"), "instructions": system}
    keys["tools"] = [{"type": "function", "name": name, "parameters": SCHEMA} for name in NAMES]
    while True:
        if streams:
            with api.stream(input=items, **keys) as stream:
                response = stream.get_final_response()
        else:
            response = api.create(input=items, **keys)
        if not (made := [item for item in response.output if item.type == "function_call"]):
            return response.output_text
        items += [item.model_dump(exclude_none=True) for item in response.output]
        items += [
            {
                "type": "function_call_output",
                "call_id": c.call_id,
                "output": call(c.name, json.loads(c.arguments)),
            }
            for c in made
        ]


def messages(prompt, call, system, streams):
    from anthropic import Anthropic

    api, said = Anthropic().messages, [{"role": "user", "content": prompt}]
    keys = {
        "model": "m",
        "max_tokens": 99,
        "system": system,
        "tools": [{"name": n, "input_schema": SCHEMA} for n in NAMES],
    }
    while True:
        if streams:
            with api.stream(messages=said, **keys) as stream:
                content = stream.get_final_message().content
        else:
            content = api.create(messages=said, **keys).content
        if not (made := [block for block in content if block.type == "tool_use"]):
            return content[-1].text
        results = [
            {"type": "tool_result", "tool_use_id": b.id, "content": call(b.name, b.input)} for b in made
        ]
        said += [{"role": "assistant", "content": content}, {"role": "user", "content": results}]


def answer(turn):
    """With RESTARTS, it starts its whole run again when the model fails, as some frameworks do."""
    from support.desk import calls

    loop, system = globals()[os.environ["FORMAT"]], os.environ.get("SYSTEM", "The late fee is $15.")
    with calls(turn.config) as call:

        def run():
            return loop(
                turn.prompt,
                lambda name, given: json.dumps(call(name, **given)),
                system,
                bool(os.environ.get("STREAMS")),
            )

        try:
            return run()
        except Exception:
            if not os.environ.get("RESTARTS"):
                raise
            return run()
