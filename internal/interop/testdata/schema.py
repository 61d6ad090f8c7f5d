"""Prints the fields of each schema class of the official Python client, as JSON."""

import inspect
import json
import re

from robocode_tank_royale import schema


def describe(parameter):
    return {
        "name": re.sub(r"_(.)", lambda match: match[1].upper(), parameter.name),
        "type": re.match(r"(?:<class ')?(?:\w+\.)*(\w+)", str(parameter.annotation))[1],
        "required": parameter.default is parameter.empty,
    }


print(json.dumps({
    name: [describe(parameter) for parameter in inspect.signature(cls).parameters.values()]
    for name, cls in inspect.getmembers(schema, inspect.isclass)
}))
