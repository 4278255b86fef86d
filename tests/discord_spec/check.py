"""Validates the Discord tests' requests and responses against Discord's OpenAPI specification.

Usage: check.py OPENAPI_JSON EXCHANGE_LOG. See docs/testing.md.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from jsonschema import Draft202012Validator

Json = dict[str, Any]


def find_route(specification: Json, path: str) -> str:
    """Returns the path template that matches `path`, whose parameters must be ids."""
    return next(
        str(template)
        for template in specification["paths"]
        if re.fullmatch(re.sub(r"\{\w+\}", "[0-9]+", template), path)
    )


def resolve_reference(specification: Json, node: Json) -> Json:
    if "$ref" not in node:
        return node
    target = specification
    for key in node["$ref"].split("/")[1:]:
        target = target[key]
    return target


def iter_schema_errors(specification: Json, schema: Json, value: Any) -> Iterator[str]:
    validator = Draft202012Validator({**schema, "components": specification["components"]})
    for error in validator.iter_errors(value):
        yield f"{error.json_path}: {error.message[:200]}"


def iter_exchange_errors(specification: Json, operation: Json, exchange: Json) -> Iterator[str]:
    parameters = {item["name"]: item["schema"] for item in operation.get("parameters", [])}
    for name, text in parse_qsl(urlsplit(exchange["url"]).query):
        value = int(text) if parameters[name].get("type") == "integer" else text
        yield from iter_schema_errors(specification, parameters[name], value)
    if "requestBody" in operation:
        content = operation["requestBody"]["content"]
        schema = content[exchange["content_type"].split(";")[0]]["schema"]
        yield from iter_schema_errors(specification, schema, exchange["body"])
        # The schemas allow other keys, so a misspelt one would pass.
        json_schema = resolve_reference(specification, content["application/json"]["schema"])
        for key in exchange["body"].keys() - json_schema["properties"].keys():
            yield f"unknown request key {key}"
    # The specification has no response for a gateway's error.
    if exchange["status"] < 500:
        responses = operation["responses"]
        response = responses.get(str(exchange["status"])) or responses["4XX"]
        schema = resolve_reference(specification, response)["content"]["application/json"]["schema"]
        yield from iter_schema_errors(specification, schema, exchange["response"])


def main() -> int:
    specification_path, log_path = map(Path, sys.argv[1:])
    specification = json.loads(specification_path.read_text(encoding="utf-8"))
    exchange_counts: Counter[str] = Counter()
    errors: set[str] = set()
    with log_path.open(encoding="utf-8") as log_file:
        distinct_lines = set(log_file)
    for exchange in map(json.loads, distinct_lines):
        route = find_route(specification, urlsplit(exchange["url"]).path)
        operation = specification["paths"][route][exchange["method"].lower()]
        label = f"{exchange['method']} {route} {exchange['status']}"
        exchange_counts[label] += 1
        errors.update(
            f"{label}: {error}"
            for error in iter_exchange_errors(specification, operation, exchange)
        )
    for label, count in sorted(exchange_counts.items()):
        print(f"{count:6} {label}")
    print(*sorted(errors), f"{len(distinct_lines)} exchanges, {len(errors)} errors", sep="\n")
    return 1 if errors or not distinct_lines else 0


if __name__ == "__main__":
    sys.exit(main())
