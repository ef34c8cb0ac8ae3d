"""Usage: check_schema.py SCHEMA CHECK

Holds the JSON Schema against the documents. test_schema.c runs each check.
"""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import yaml
from jsonschema import Draft7Validator, ValidationError

SOURCE = Path(__file__).parents[2]
SCHEMA = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
VALIDATOR = Draft7Validator(SCHEMA)

MISTAKES = """
format: 2
settings: {axes: maya}
settings: {voices: {real: 1.5}}
buses: {a: {volume: 13}}
buses: {a: {volume: 3 Hz}}
buses: {a: {mute: maybe}}
buses: {a: {effects: {type: flanger}}}
buses: {a: {effects: {type: eq, decay: 1}}}
buses: {a: {effects: {type: eq, modulate: {shape: b}}}}
buses: {a: {effects: {type: convolution}}}
modulation: {generators: {a: {type: lfo, bus: b}}}
selectors: {a: {labels: b, hysteresis: 1}}
sounds: {a: {clip: a.wav, bus: b}}
events: {a: [a.wav, b.wav]}
events: {a: {clip: a.wav, random: b.wav}}
events: {a: {clip: a.wav, shuffle: true}}
events: {a: {clip: a.wav, pitch: [1, 2, 3]}}
events: {a: {clip: a.wav, pitch: 2 bars}}
events: {a: {clip: a.wav, tempo: [120, {bar: 2, offset: 1}]}}
events: {a: {layers: [{clip: a.wav, weight: 2}]}}
events: {a: {switch: {b: a.wav}}}
events: {a: {actions: {post: b, fade: 1}}}
"""


def parse(text: str) -> object:
    """JSON's keys are all texts, which YAML's need not be."""
    return json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader)))


def has_a_section(text: str) -> bool:
    """Tells a project from a configuration or subtitles."""
    sections = "|".join(SCHEMA["properties"])
    return re.search(f"^({sections}):", text, re.MULTILINE) is not None


def documented_projects() -> Iterator[str]:
    manual = (SOURCE / "man/foley.yaml.5").read_text(encoding="utf-8")
    manual = manual.replace("\\-", "-").replace("\\&", "")
    yield from re.findall(r"\n\.EX\n(.*?)\n\.EE", manual, re.DOTALL)
    for guide in [SOURCE / "README.md", *SOURCE.glob("docs/*.md")]:
        text = guide.read_text(encoding="utf-8")
        yield from filter(
            has_a_section, re.findall(r"```yaml\n(.*?)```", text, re.DOTALL)
        )
    files = [*SOURCE.glob("conf/**/*.yaml"), *SOURCE.glob("tests/**/*.yaml")]
    yield from filter(
        has_a_section, (file.read_text(encoding="utf-8") for file in files)
    )


def accepts() -> None:
    projects = list(documented_projects())
    assert len(projects) > 40, len(projects)
    plug_in = "modulation: {generators: {a: {type: dice, sides: 6}}}"
    for text in [*projects, plug_in, ""]:
        VALIDATOR.validate(parse(text))


def smallest_map(condition: dict) -> dict:
    """Returns a map that meets the `if` of a variant."""
    (key,) = condition["required"]
    words = condition.get("properties", {}).get(key)
    return {key: words["anyOf"][0]["enum"][0] if words else None}


def places(
    part: dict, put: Callable[[object], object], keys: dict, seen: set
) -> Iterator[Callable[[dict], object]]:
    """Yields, for each map of fixed keys, a function that makes a project with more keys there.

    `put` makes a project with a value at `part`, and `keys` lead to the variant that it is in.
    """
    if "$ref" in part and part["$ref"] not in seen:
        seen.add(part["$ref"])
        name = part["$ref"].split("/")[-1]
        yield from places(SCHEMA["definitions"][name], put, keys, seen)
    if "properties" in part or "patternProperties" in part:
        yield lambda more: put(keys | more)
    for key, child in part.get("properties", {}).items():
        yield from places(
            child, lambda value, key=key: put(keys | {key: value}), {}, seen
        )
    for child in part.get("allOf", []) + part.get("anyOf", []):
        yield from places(child, put, keys, seen)
    if "then" in part:
        yield from places(part["then"], put, smallest_map(part["if"]), seen)
    if "else" in part:
        yield from places(part["else"], put, keys, seen)
    for keyword, wrap in [
        ("additionalProperties", lambda value: {"a": value}),
        ("items", lambda value: [value]),
        ("additionalItems", lambda value: [None, value]),
    ]:
        if isinstance(part.get(keyword), dict):
            yield from places(
                part[keyword], lambda value, wrap=wrap: put(wrap(value)), {}, seen
            )


def names_key(errors: Iterable[ValidationError], key: str) -> bool:
    return any(
        (error.validator == "additionalProperties" and key in error.message)
        or names_key(error.context, key)
        for error in errors
    )


def unknown_keys() -> None:
    projects = [
        make({"volum": 1}) for make in places(SCHEMA, lambda value: value, {}, set())
    ]
    assert len(projects) > 150, len(projects)
    for project in projects:
        assert names_key(VALIDATOR.iter_errors(project), "volum"), project


def mistakes() -> None:
    for text in MISTAKES.strip().splitlines():
        assert not VALIDATOR.is_valid(parse(text)), text


def describes() -> None:
    Draft7Validator.check_schema(SCHEMA)
    keys = {
        name: part.get("properties") for name, part in SCHEMA["definitions"].items()
    }
    assert keys["portal"]["closed_loss"]["description"].endswith(
        "dB. The default is 20."
    )
    assert keys["attenuation"]["rolloff"]["anyOf"][0]["enum"] == [
        "inverse",
        "linear",
        "none",
    ]
    for name, key, default in [
        ("attenuation", "rolloff", "inverse"),
        ("attenuation", "max", "100 m"),
        ("group", "when_full", "drop"),
        ("group", "per_emitter", False),
        ("eq_keys", "q", 0.707),
        ("transition", "fade", 0.01),
        ("transition", "at", "now"),
        ("mix", "duration", None),
        ("first_tempo", "bars", None),
    ]:
        assert keys[name][key].get("default") == default, (name, key)


if __name__ == "__main__":
    checks = [accepts, unknown_keys, mistakes, describes]
    next(check for check in checks if check.__name__ == sys.argv[2])()
