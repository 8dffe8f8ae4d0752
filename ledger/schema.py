"""The JSON Schema of one line of a history. To publish it: python -m ledger.schema > docs/history.schema.json"""

import json
from typing import Any

import msgspec

from ledger.log.entries import FORMAT, Line


def history_schema() -> dict[str, Any]:
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a warledger history, format {FORMAT}",
        **msgspec.json.schema(Line),
    }
    return msgspec.json.decode(msgspec.json.encode(schema), type=dict[str, Any])  # defaults become plain JSON


if __name__ == "__main__":
    print(json.dumps(history_schema(), indent=1))
