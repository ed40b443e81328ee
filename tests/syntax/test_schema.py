import subprocess
import sys
from datetime import date
from random import Random

import pytest
from jsonschema.validators import validator_for

from skilllint.syntax.schema import breaches, definition, fits, own_schema
from tests.support import PROJECT, SKILL, skill, write_project

NAMES = sorted(path.stem for path in (PROJECT / "rules/schemas").glob("*.json"))
TEXTS = ["", "ab", "a b", ".", "./a", "./a.md", "./a.json", "a/b", "https://a.example", "0" * 40, "ab\n"]
SCALARS = [*TEXTS, None, True, False, 0, 1, 1.0, 2.5, -1, 500, float("inf"), float("nan"), date(2026, 1, 1)]


def near(schema, root, random):
    """A value that fits the schema, with a slip here and there."""
    if isinstance(schema, bool) or random.random() < 0.04:
        return random.choice([*SCALARS, [], {}, [1], {"a": 1}])
    if "$ref" in schema:
        return near(definition(schema["$ref"], root), root, random)
    kinds = schema.get("type", "object" if "properties" in schema else "array" if "items" in schema else "string")
    kind = kinds if isinstance(kinds, str) else random.choice(kinds)
    if kind == "array":
        return [near(schema.get("items", True), root, random) for _ in range(random.randrange(3))]
    if kind != "object":
        plain = {key: schema[key] for key in ("type", "enum", "pattern", "minimum", "minLength") if key in schema}
        return random.choice(schema.get("enum") or list(filter(validator_for(root)(plain).is_valid, SCALARS)) or TEXTS)
    value = {"extra": near(schema.get("additionalProperties", True), root, random)} if random.random() < 0.2 else {}
    parts = [schema, *random.sample(schema.get("allOf", []), k="allOf" in schema)]
    branches = [part[key] for part in parts for key in ("if", "then") if key in part]
    for part in [*branches, schema] if len(parts) == 1 else [schema, *branches]:
        for key, inner in part.get("properties", {}).items():
            if random.random() < (0.95 if key in part.get("required", ()) else 0.25):
                value[key] = near(inner, root, random)
    return value


@pytest.mark.parametrize("name", NAMES)
def test_agrees_with_jsonschema(name):
    schema, random = own_schema(name), Random(0)
    values = [near(schema, schema, random) for _ in range(300)]
    verdicts = list(map(validator_for(schema)(schema).is_valid, values))
    assert [value for value, verdict in zip(values, verdicts, strict=True) if fits(value, schema) != verdict] == []
    assert 10 < sum(verdicts) < 295


@pytest.mark.parametrize("name", [name for name in NAMES if name != "settings"])
def test_finds_a_manifests_faults_where_jsonschema_does(name):
    schema, random = own_schema(name), Random(0)
    for value in (near(schema, schema, random) for _ in range(300)):
        errors = validator_for(schema)(schema).iter_errors(value)
        expected = {(tuple(error.absolute_path), tuple(error.absolute_schema_path)) for error in errors}
        assert {(breach.path, breach.schema_path) for breach in breaches(value, schema)} == expected


@pytest.mark.parametrize("name", NAMES)
def test_knows_every_keyword_in_use(name):
    root = own_schema(name)
    waiting = [root]
    while waiting:
        if isinstance(schema := waiting.pop(), dict):
            assert all(fits(None, {keyword: schema[keyword]}, root) in (True, False) for keyword in schema)
            waiting += (schema.get(key) for key in ("items", "additionalProperties", "if", "then", "else"))
            waiting += [*schema.get("properties", {}).values(), *schema.get("definitions", {}).values()]
            waiting += schema.get("allOf", ())


def test_refuses_a_keyword_that_it_does_not_know():
    with pytest.raises(NotImplementedError):
        fits([], {"uniqueItems": True})


@pytest.mark.parametrize(("version", "said"), [('"1"', ["0", "False"]), ("1", ["1", "False"])])
def test_no_manifest_imports_jsonschema(tmp_path, version, said):
    write_project(tmp_path, {SKILL: skill(), ".claude-plugin/plugin.json": f'{{"name": "a", "version": {version}}}'})
    program = "import sys; from skilllint.cli import main; print(main(sys.argv[1:]), 'jsonschema' in sys.modules)"
    command = [sys.executable, "-c", program, "check", str(tmp_path)]
    assert subprocess.run(command, cwd=PROJECT, capture_output=True, text=True).stdout.split()[-2:] == said
