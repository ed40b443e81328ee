import pytest

from tests.support import SKILL, assert_clean, assert_finds, assert_fix, skill


def project(name, text, runner="node", files=None):
    files = {f"skills/demo/{path}": content for path, content in (files or {}).items()}
    return {SKILL: skill(body=f"Run `{runner} scripts/{name}`.\n"), f"skills/demo/scripts/{name}": text, **files}


@pytest.mark.parametrize(
    "text",
    [
        "function f() {\n  return 1;\n",
        "console.log('a);\n",
        "console.log(“a”);\n",
        "const a: string = 'a';\n",
        "const a = 1;\nlet «a» = 2;\n",
        "import fs from 'fs';\nconst { «fs» } = await load();\n",
    ],
)
def test_a_syntax_error(text):
    assert_finds("invalid-javascript", project("a.js", text), "error")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.js", "\ufeff#!/usr/bin/env node\r\nconst größe = '— 😀';\r\nconst grüße = /—/u;\r\n"),
        ("a.js", "const a = <p>it's</p>;\n"),
        ("a.js", "var a; var a; function f() { let a; } function f() {}\n"),
        (
            "a.mjs",
            "import { in as a } from 'b';\nimport c from './c.json' assert { type: 'json' };\nexport { a as null };",
        ),
        ("a.js", "const port = {{ PORT }};\n"),
        ("a.ts", "const a: = ;\n"),
    ],
)
def test_what_is_left_alone(name, text):
    assert_clean("invalid-javascript", project(name, text))


@pytest.mark.parametrize("text", ["a;" * 2**20, "`${" * 20_000, "a" + ".b()" * 20_000], ids=["long", "loose", "deep"])
def test_a_script_past_a_limit_is_reported(text):
    assert "limits" in assert_finds("invalid-javascript", project("a.js", text), "info").message


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.mjs", "const os = «require»('os');", None),
        ("a.mjs", "// é\nconsole.log(«__dirname»);", None),
        ("a.js", "«module».exports = {};", "module"),
        ("a.js", "import os from 'os';\nif («require».main === module) os.cpus();", None),
        ("a.js", "const os = «require»('os');\nawait os.cpus();", None),
        ("a.cjs", "«import» os from 'os';", "module"),
        ("a.js", "«export» const a = 1;", "commonjs"),
    ],
)
def test_the_wrong_module_type(name, text, kind):
    files = {"package.json": f'{{"type": "{kind}"}}'} if kind else {}
    assert_finds("wrong-module-type", project(name, text, files=files), "error")


@pytest.mark.parametrize(
    ("name", "text", "runner"),
    [
        ("a.mjs", "import m from 'module';\nconst require = m.createRequire(import.meta.url);\nrequire('os');", "node"),
        ("a.mjs", "const __dirname = import.meta.dirname;\nconsole.log(__dirname);", "node"),
        ("a.mjs", "const a = typeof __dirname === 'string' ? __dirname : '.';", "node"),
        ("a.mjs", "// require('os')\nconsole.log(`require('os')`, a.require('b'), (exports) => exports.a);", "node"),
        ("a.mjs", "require('os');", "bun"),
        ("a.mjs", "require('os');", "node --import tsx"),
        ("a.cjs", "(async () => { await import('os'); require('os'); })();", "node"),
        ("a.js", "import os from 'os';", "node"),
    ],
)
def test_the_right_module_type(name, text, runner):
    assert_clean("wrong-module-type", project(name, text, runner))


def test_the_nearest_package_decides():
    files = {**project("a.js", "require('os');"), "package.json": '{"type": "module"}'}
    assert_finds("wrong-module-type", files, "warning")
    assert_clean("wrong-module-type", {**files, "skills/demo/package.json": "{}"})


@pytest.mark.parametrize("path", ["lib.js", "lib/index.js"])
def test_an_import_without_its_extension(path):
    files = project("a.mjs", "import '«./lib»';", files={f"scripts/{path}": "console.log(1);"})
    assert_finds("import-without-extension", files, "error")
    assert_fix("import-without-extension", files, f"import './{path}';", "safe")


@pytest.mark.parametrize(
    ("text", "runner"), [("import './lib';", "npx tsx"), ("require('./lib');", "node"), ("import './lib.js';", "node")]
)
def test_an_import_that_loads(text, runner):
    assert_clean("import-without-extension", project("a.js", text, runner, files={"scripts/lib.js": "console.log(1);"}))


def test_require_tries_no_cjs():
    files = project("a.cjs", "require('«./lib»');", files={"scripts/lib.cjs": "exports.a = 1;"})
    assert_finds("import-without-extension", files, "error")
