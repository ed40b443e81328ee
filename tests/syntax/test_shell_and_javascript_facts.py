import pytest

from skilllint.syntax.javascript.facts import javascript_facts
from skilllint.syntax.javascript.parse import JavaScriptText
from skilllint.syntax.script_facts import When
from skilllint.syntax.shell import parse_shell
from skilllint.syntax.shell_script.facts import shell_facts


def shell(text):
    return shell_facts(parse_shell(text))


def node(text):
    return javascript_facts(JavaScriptText(text, "typescript"))


def values(uses):
    return " ".join(dict.fromkeys(use.value for use in uses))


def paths(found):
    return [f"{path.start.name} {path.path}" for path in found]


@pytest.mark.parametrize(
    "text",
    [
        'source "$(dirname "$0")/lib/a.sh"',
        ". `dirname $0`/lib/a.sh",
        '. "${BASH_SOURCE[0]%/*}/lib/a.sh"',
        'D="$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" &>/dev/null && pwd -P)"\nsource "${D}/lib/a.sh"',
        'readonly D=$(dirname "$(readlink -f "$0")"); L="$D/lib"; . "$L"/a.sh',
        'D="${D:-$(dirname "$(realpath "$0")")}"\n. "$D/lib/a.sh"',
        'cd "$(dirname "$0")" || exit\n(cd /tmp)\n. ./lib/a.sh',
    ],
)
def test_a_source_beside_the_script(text):
    assert paths(one.path for one in shell(text).imports) == ["SCRIPT lib/a.sh"]


@pytest.mark.parametrize(
    "text", ['. "$1/a.sh"', 'D=$(dirname "$0"); if a; then D=/b; fi; . "$D/a.sh"', '. "$(git root)/a.sh"']
)
def test_a_source_that_is_not_known(text):
    facts = shell(text)
    assert facts.imports[0].path is None
    assert facts.unread


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("main() { . a.sh; }; main", When.ALWAYS),
        ("other() { . a.sh; }", When.IF_CALLED),
        ("[ -f a.sh ] && . a.sh", When.GUARDED),
        (". a.sh || true", When.GUARDED),
    ],
)
def test_how_surely_a_source_runs(text, when):
    assert shell(text).imports[0].when is when


def test_the_files_and_programs_of_a_shell_script():
    facts = shell(
        'D=$(dirname "$0")\nf() { :; }; f\ncat "$D/../a.txt" > ~/b 2>/dev/null\nsudo python3 "$D/c.py" < /etc/d\n$X'
    )
    assert paths(facts.reads) == ["SCRIPT ../a.txt", "ROOT etc/d"]
    assert (paths(facts.writes), paths(facts.runs)) == (["HOME b"], ["SCRIPT c.py"])
    assert values(facts.programs) == "dirname cat sudo python3"
    assert values(facts.unread) == "a command built at run time"


def test_the_variables_of_a_shell_script():
    text = """f() { echo $LATER; }; LATER=1; A="${A:-1}"; [ -z "$B" ] && B=2; OWN=1; for I in a; do read R; done
    echo "$OWN $I $R $1 $PWD ${C:?} ${#D} $https_proxy" '$NOT' # $NOT
    printenv E; python3 -c 'import os; os.environ["F"]'; cat <<END\n$G\nEND\n"""
    assert values(shell(text).environment) == "A B C D https_proxy E F G"


def test_the_hosts_of_a_shell_script():
    text = """H=a.example; curl "https://$H/x" -o out.json b.example/y # https://not.example
    ssh me@c.example; git clone git@d.example:x; wget "https://${R}.e.example" "http://${P:-f.example}:80" https://$1"""
    facts = shell(text)
    assert values(facts.hosts) == "a.example b.example c.example d.example *.e.example f.example"
    assert values(facts.unread) == "an address built at run time"


@pytest.mark.parametrize(
    ("text", "whens"),
    [
        ('read -rp "Name: " a', [When.ALWAYS]),
        ('echo "Go on?"; read a', [When.ALWAYS]),
        ('[ -t 0 ] || exit; read -p "Name: " a', [When.GUARDED]),
        ('read a; while read -r b; do :; done; a | read -p c d; read -r e <<< "$f"', []),
    ],
)
def test_the_prompts_of_a_shell_script(text, whens):
    assert [prompt.when for prompt in shell(text).prompts] == whens


def test_imports():
    facts = node("""import a from "./a.js"; export * from 'b'; import type { T } from "t"; import { type U } from "u";
    import c = require("c"); try { require("d") } catch {} function f() { import(`e`) } // require("no")
    require(path.join(__dirname, "g")); require(name)""")
    assert [one.name for one in facts.imports] == ["./a.js", "b", "c", "d", "e", "g"]
    assert [one.when for one in facts.imports[2:5]] == [When.ALWAYS, When.GUARDED, When.IF_CALLED]
    assert paths(one.path for one in facts.imports if one.path) == ["SCRIPT ./a.js", "SCRIPT g"]
    assert values(facts.unread) == "a module named at run time"


def test_the_files_and_programs_of_javascript():
    facts = node("""import { execSync, spawn } from "node:child_process";
    const here = path.dirname(fileURLToPath(import.meta.url)), b = `${here}/b`;
    fs.readFileSync(new URL("../a.json", import.meta.url)); if (fs.existsSync(b)) await readFile(b);
    fs.writeFileSync(join(os.homedir(), "c"), ""); /x/.exec("no");
    execSync(`git log ${x} | wc -l`); spawn("python3", [path.resolve(here, "d.py")]);""")
    assert paths(facts.reads) == ["SCRIPT ../a.json", "SCRIPT b"]
    assert [path.when for path in facts.reads] == [When.ALWAYS, When.GUARDED]
    assert (paths(facts.writes), paths(facts.runs)) == (["HOME c"], ["SCRIPT d.py"])
    assert values(facts.programs) == "git wc python3"


def test_the_variables_of_javascript():
    facts = node("""process.env.A ?? process.env["B"]; const { C, D: d = 1, ...rest } = process.env; Deno.env.get("E");
    const env = process.env; env.F; process.env.OWN = "1"; process.env.OWN; "process.env.NO"; other.env.NO;
    function need(name) { return process.env[name] } need("G"); for (const k of ["H"]) process.env[k];""")
    assert values(facts.environment) == "A B C D E F G H"


def test_the_hosts_of_javascript():
    facts = node("""const h = "a.example"; fetch(`https://${h}/x`); get({ hostname: "b.example" }); // https://no.example
    new WebSocket("wss://c.example:1"); svg("http://www.w3.org/2000/svg"); fetch(url)""")
    assert values(facts.hosts) == "a.example b.example c.example"
    assert values(facts.unread) == "an address built at run time"


def test_the_prompts_of_javascript():
    text = "import readline from 'readline'; async function main() { await rl.question('Name?') } main();"
    assert [prompt.when for prompt in node(text).prompts] == [When.ALWAYS]
    assert [prompt.when for prompt in node(text + "process.stdin.isTTY").prompts] == [When.GUARDED]


def test_a_script_of_comments_is_empty():
    assert shell("#!/bin/sh\n# a\n").is_empty
    assert node("#!/usr/bin/env node\n/* a */\n").is_empty
    assert not shell("a").is_empty


@pytest.mark.parametrize("depth", [50, 200])
def test_deep_nesting_keeps_the_other_facts(depth):
    deep = "readFile(" + "join(" * depth + "'a'" + ")" * depth + "); process.env.A"
    assert values(node(deep).environment) == "A"
    assert values(shell('. "' + '$(dirname "' * depth + "a" + '")' * depth + '"; echo $A').environment) == "A"
