"""Faults that break what a server has promised about its tools."""

import base64
from typing import Literal

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults.actions import Reply, Script
from brownout.faults.fault import LISTINGS, Call, Contract, Fault, Skip
from brownout.faults.kinds.pages import gateway_page
from brownout.faults.kinds.quiet import Quiet
from brownout.faults.payload import Payload, is_number


class ToolRemoved(Contract):
    """A tool vanishes or is renamed mid-run.

    With no `calls`, `probability` or `arguments`, the change comes right after the first listing.
    """

    name = "tool-removed"

    rename_to: str | None = None
    """The tool's new name, in which `{name}` stands for the old one."""

    def blocks(self) -> bool:
        return self.rename_to is None

    def listed(self, tool: Json) -> Json | None:
        return tool | {"name": self.rename_to.replace("{name}", tool["name"])} if self.rename_to else None

    def inbound(self, request: Json, tool: Json) -> Json:
        listed = self.listed(tool)
        if listed and listed["name"] == rpc.name(request):
            return rpc.with_params(request, name=tool["name"])
        return rpc.unknown_tool(request)


class OutputMismatch(Fault):
    """Structured content that violates, or omits, the tool's `outputSchema`."""

    name = "output-mismatch"
    survivable = True
    methods = (rpc.CALL_TOOL,)
    output_schema = "keep"

    how: Literal["violate", "omit"] = "violate"
    """A field of the wrong type, or no structured content."""

    def play(self, call: Call) -> Script:
        schema = rpc.as_object((yield from call.upstream.tool()).get("outputSchema"))
        if not schema:
            raise Skip("the tool declares no outputSchema")
        payload = Payload((yield from call.upstream.forward()))
        if self.how == "omit":
            return Reply(payload.with_text(payload.text))
        data = payload.result.get("structuredContent")
        declared = rpc.as_object(schema.get("properties"))
        typed = [key for key in rpc.as_object(data) if "type" in rpc.as_object(declared.get(key))]
        if not (typed and data):
            raise Skip("the outputSchema gives no field a type; use `how: omit`")
        key = next((key for key in typed if is_number(data[key])), typed[0])
        wrong = data | {key: {"value": data[key]} if isinstance(data[key], str) else rpc.dumps(data[key])}
        return Reply(rpc.with_result(payload.with_text(rpc.dumps(wrong)), structuredContent=wrong))


class BadInputSchema(Quiet):
    """One listed tool, the first that the rule names, has a schema that model APIs reject."""

    name = "bad-input-schema"
    survivable = True
    methods = (rpc.LIST_TOOLS,)

    how: Literal["any-of", "no-properties"] = "any-of"
    """A top-level `anyOf`, or an object with no properties."""

    def damage(self, payload: Payload, call: Call) -> Json:
        tools = list(payload.data) if payload.listing else []
        for index, tool in enumerate(tools):
            if call.targets(tool["name"]):
                options = {"anyOf": [tool.get("inputSchema", {})]} if self.how == "any-of" else {}
                tools[index] = tool | {"inputSchema": {"type": "object", **options}}
                return payload.with_data(tools)
        raise Skip("this page lists no tool that the rule names")


class BadCursor(Fault):
    """A listing never ends: every page is the first, and points to another."""

    name = "bad-cursor"
    survivable = True
    methods = LISTINGS

    how: Literal["repeat", "empty"] = "repeat"
    """One cursor for ever, or the empty string as a cursor."""

    def play(self, call: Call) -> Script:
        params = {key: value for key, value in rpc.params(call.request).items() if key != "cursor"}
        first_page = Payload((yield from call.upstream.forward(call.request | {"params": params})))
        cursor = "eyJwYWdlIjoyfQ==" if self.how == "repeat" else ""
        return Reply(rpc.with_result(first_page.reply, nextCursor=cursor))


class BadImage(Quiet):
    """An image block whose bytes are an error page. A result with no image gains one."""

    name = "bad-image"
    survivable = True
    methods = (rpc.CALL_TOOL,)
    output_schema = "either"

    def damage(self, payload: Payload, call: Call) -> Json:
        data = {"data": base64.b64encode(gateway_page(403, call).encode()).decode()}
        given = payload.result.get("content")
        blocks = [rpc.as_object(block) for block in given] if isinstance(given, list) else []
        if not any(block.get("type") == "image" for block in blocks):
            blocks.append({"type": "image", "mimeType": "image/png"})
        content = [block | data if block.get("type") == "image" else block for block in blocks]
        return rpc.with_result(payload.reply, content=content)
