"""JSON Schemas of profiles and scenarios, for editors: `python -m brownout.scenarios.schemas FOLDER`.

They describe the usual spelling. Brownout itself also accepts other letter case, and `_` for `-`.
"""

import json
import sys
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from brownout.core.rpc import Json
from brownout.faults.payload import map_objects
from brownout.faults.profile import Profile
from brownout.faults.reference import option_docs
from brownout.faults.registry import FAULTS
from brownout.scenarios.scenario import Scenario


class _AsWritten(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": ["string", "number"]}  # An id need not be quoted.

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        for name, text in option_docs(schema["cls"]).items():
            if field := schema["cls"].model_fields.get(name):
                described["properties"][field.alias] = described["properties"][field.alias] | {
                    "description": text
                }
        return described


def _schema(model: type[BaseModel]) -> Json:
    return model.model_json_schema(schema_generator=_AsWritten)


def _document(model: type[BaseModel]) -> Json:
    schema = _schema(model)
    rule = schema["$defs"]["Rule"]
    del schema["$defs"]["Fault"], rule["additionalProperties"]
    rule["properties"]["fault"] = {"enum": list(FAULTS)}
    rule["unevaluatedProperties"] = False
    rule["allOf"] = [
        {"if": {"properties": {"fault": {"const": name}}}, "then": {"properties": options}}
        for name, fault in FAULTS.items()
        if (options := _schema(fault)["properties"])
    ]
    # Bounds beside a unit are left to Brownout, which knows what "20%" means.
    bare: Json = map_objects(
        schema, lambda node: {k: v for k, v in node.items() if k not in ("gt", "ge", "lt")}
    )
    return {"$schema": GenerateJsonSchema.schema_dialect, **bare}


def schemas() -> dict[str, str]:
    """By file name."""
    scenario = _document(Scenario)
    scenario["properties"]["extends"] = {"type": "string", "description": "A bundled scenario, or a file."}
    scenario["anyOf"] = [{"required": ["extends"]}, {"required": scenario.pop("required")}]
    documents = {"profile.json": _document(Profile), "scenario.json": scenario}
    return {name: json.dumps(document, indent=1) + "\n" for name, document in documents.items()}


if __name__ == "__main__":
    for file_name, content in schemas().items():
        Path(sys.argv[1], file_name).write_text(content, encoding="utf-8")
