"""What is released is kept for good. A line can be added to surface.txt, but none may go."""

import inspect
from pathlib import Path

from fastapi.openapi.utils import get_openapi

import gleanery
from gleanery.web import api
from tests.reference import commands


def call(name, function):
    """Without annotations, which may name modules that are free to move."""
    signature = inspect.signature(function)
    parameters = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return f"{name}{inspect.Signature([p for p in parameters if p.name != 'self'])}"


def python_names():
    for name in gleanery.__all__:
        member = getattr(gleanery, name)
        if not inspect.isclass(member):
            yield call(f"gleanery.{name}", member)
        elif issubclass(member, Exception):
            yield f"gleanery.{name} is a kind of {member.__base__.__name__}"
        else:
            yield call(f"gleanery.{name}", member)
            for attribute, value in vars(member).items():
                if not attribute.startswith("_"):
                    full = f"gleanery.{name}.{attribute}"
                    yield call(full, value) if callable(value) else full


def command_lines():
    for name, command in commands():
        arguments = [p.metavar for p in command.params if p.param_type_name == "argument"]
        yield " ".join([name, *arguments])
        for option in (p for p in command.params if p.param_type_name == "option"):
            yield from (f"{name} {flag}" for flag in option.opts)


def routes():
    document = get_openapi(title="gleanery", version="1", routes=api.router.routes)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            yield route
            yield from (f"{route} takes {p['name']}" for p in operation.get("parameters", ()))
            replies = [reply for code, reply in operation["responses"].items() if code < "3"]
            for verb, body in (("takes", operation.get("requestBody", {})), ("gives", replies[0])):
                yield from (f"{route} {verb} {key}" for key in keys(body, document))


def keys(body, document):
    schema = body.get("content", {}).get("application/json", {}).get("schema", {})
    model = schema.get("items", schema).get("$ref", "").rpartition("/")[2]
    return document["components"]["schemas"][model]["properties"] if model else ()


def surface():
    return {*python_names(), *command_lines(), *routes()}


def test_the_public_surface_changes_only_on_purpose():
    assert surface() == set(Path(__file__).with_name("surface.txt").read_text("utf-8").splitlines())
