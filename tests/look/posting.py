"""Nested values as a browser sends them from a declared form."""

from typing import Any


def post_data(values: dict[Any, Any], prefix: str = "") -> dict[str, Any]:
    """{"weapons": [{"name": "Axe"}]} becomes {"weapons-0-name": "Axe"}."""
    data: dict[str, Any] = {}
    for key, value in values.items():
        name = f"{prefix}-{key}" if prefix else str(key)
        if isinstance(value, dict):
            data |= post_data(value, name)
        elif isinstance(value, list):
            data |= post_data(dict(enumerate(value)), name)
            # Only the declaration knows whether this is rows or several options, so send both.
            data[name] = [str(item) for item in value if not isinstance(item, dict | list)]
        elif value is not None and value is not False:
            data[name] = "on" if value is True else str(value)
    return data
