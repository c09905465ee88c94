from datetime import date
from typing import Any

import attrs


def to_json(value: object) -> Any:
    """Any view, as dicts, lists, strings and numbers."""
    if attrs.has(kind := type(value)):
        return {field.name: to_json(getattr(value, field.name)) for field in attrs.fields(kind)}
    if isinstance(value, dict):
        return {key: to_json(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [to_json(item) for item in value]
    return value.isoformat() if isinstance(value, date) else value
