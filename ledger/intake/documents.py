"""YAML and JSON as plain data in which every scalar is text, so that a unit called `No` or `13` stays a name."""

from typing import Any

import yaml

from ledger.errors import Refusal


class Lined(dict[str, Any]):
    """A mapping that knows the line of each key."""

    lines: dict[str, int]


def read_document(data: bytes, source: str) -> Any:
    try:
        node = yaml.compose(data, yaml.SafeLoader)
    except yaml.YAMLError as error:
        raise Refusal(f"{source} is not YAML or JSON: {error}") from None
    return _plain(node) if node else None


def _plain(node: yaml.Node) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [_plain(child) for child in node.value]
    if isinstance(node, yaml.MappingNode):
        mapping = Lined()
        mapping.lines = {}
        for key, value in node.value:
            if key.value in mapping:
                raise Refusal(f"line {key.start_mark.line + 1}: the key {key.value} is repeated.")
            mapping[key.value] = _plain(value)
            mapping.lines[key.value] = key.start_mark.line + 1
        return mapping
    return None if node.tag.endswith(":null") else node.value
