"""Seeded skills that combine what authors do, mistakes included."""

from random import Random

from skilllint.runtimes.base import Source

WORDS = "sorts invoices by month and flags totals that differ when a ledger is open".split()  # noqa: SIM905
PHRASES = (
    *("Use when: asked", "see #42", "in C#", "a --- b", 'says "hi"', "it's", "https://example.com/a?b=c#d", "at 10:30"),
    *("C:\\Users\\new", "\\d+", "<file>", "a > b", "[x]", "{y}", "a, b", "50%", "R&D", "*.md", "`code`", "a | b"),
    *("été", "整理", "🚀", "“curly”", "—", "a\tb", "a\xa0b", "a  b", "name: x", "- item", "...", "$1", "wow!", "?"),
)
RARE_PHRASES = ("a\u2028b", "a\x85b", "a\x1bb", "a\x7fb", "a\x80b", "a\u200bb", "a\ufeffb", "a\x0cb", "\\/", "\\'")
OPENERS = ("[beta]", "{{x}}", "**Bold**", "`cmd`", "@acme", "&ref", "!note", "%", ">", "|", "-", "?", ",", '"Q"', "#")
TYPED = (
    *("true", "False", "yes", "no", "on", "null", "~", "", "12", "1.10", "0x1F", "1e3", "1_000", "007", "10:30", ".5"),
    *("2026-01-31", "2026-13-45", "1.0.0", '"true"', "''", "[a, b]", "[]", "{a: b}", "[a] [b]", "!!str 12", "=", "-"),
)
HEADERS = (">", ">-", "|", "|-", ">", ">-", "|", ">+", "|+", ">2", "|2-", ">- # note")
KEYS = (
    *("license", "compatibility", "allowed-tools", "metadata", "argument-hint", "disable-model-invocation"),
    *("user-invocable", "version", "author", "tags", "scope", "model", "x2", "Description", "id", "on"),
)
ENTRIES = (
    *("license: MIT", "allowed-tools: Bash(git:*) Read", "allowed-tools: [Read, Grep]", "allowed-tools:\n- Read"),
    *("allowed-tools:\n  - Read\n  - Bash(npm run *)", "argument-hint: [file] [mode]", "argument-hint: <a: b>"),
    *("disable-model-invocation: true", "user-invocable: false", "# a comment: here", "", "  # indented", "scope: dev"),
    *('metadata:\n  author: acme\n  version: "1.0"', "metadata:\n  name: inner\n  description: Inner text"),
    *("metadata:\n\tauthor: acme", "metadata:\n  internal: true", "metadata:\n  a: 1\n  a: 2", "tags:\n\t- a\n\t- b"),
    *('metadata: {"a": {"b": ["c"]}}', 'metadata:\n  {\n    "a": { "b": 1 },\n  }', 'metadata: {\n  "a": 1\n}'),
    *("tags: [\n  a,\n  b\n]", "tags: [a,\nb]", "metadata:\n  a: &x one\n  b: *x", "metadata:\n  note: Use: this"),
    *("metadata:\n  a: &x\n    k: v\n  b:\n    <<: *x", "metadata:\n  a:\n    x: 1\n  b:\n      y: 2", "..."),
    *("metadata:\n  short-description: Brief", "metadata:\n  1: one\n  true: two", "metadata:\n   a: 1\n  b: 2"),
    *(
        "examples:\n  - input: a\n    output: |\n      b: c",
        "tags: [*.md]",
        "tags: [https://a.b/c?d, e:f]",
        "stray text",
    ),
)
GATES = (
    *("platforms: [linux, macos]", "platforms: macos, linux", "platforms:\n  - Linux", "platforms: [cursor]"),
    *("platforms: [windows]", "platforms: 3", "metadata:\n  hermes:\n    requires_tools: terminal"),
    *("metadata:\n  hermes:\n    requires_tools: [terminal]", "metadata:\n  hermes:\n    requires_tools:"),
    "metadata:\n  openclaw:\n    os: [macos, linux]\n    requires:\n      bins: git, jq\n      env: [{name: A}]",
    "metadata:\n  clawdbot:\n    requires: {anyBins: [a, 7], config: [b.c], env: {A: b}}",
    "metadata:\n  openclaw:\n  clawdbot:\n    os: linux\n    always: true\n    requires:\n      bins: [a]",
    *('metadata: {"openclaw": {"os": ["linux"]}}', "metadata: {openclaw: {os: ['linux',],}}"),
    *("metadata: {openclaw: {os: [linux]}}", 'metadata: {"openclaw": {"os": ["linux"]}} # note'),
    *('metadata: {"openclaw":\n  {"os": ["linux"]}}', "metadata:\n  {openclaw: {os: [linux]}}"),
    *("""metadata: '{"openclaw": {"os": "linux"}}'""", 'metadata: |\n  {"openclaw": {"os": ["linux"]}}'),
    *('metadata: {\n  "openclaw": {"os": ["linux"]}\n }', "metadata:\n  openclaw: '{os: [linux]}'"),
)
OPENINGS = ("--- ", "---\t", "----", "---yaml", "\n---", " ---", "# Title\n---", "---\n", "--- # note", "---\n---")
CLOSINGS = ("--- ", "----", "...", "", " ---", "---# Title", "\n---", "--- # end", "---\n---")
BODIES = ("\n# Title\n\nFirst line.\nSecond line.\n", "", "Text\n\n---\n\nMore: text\n", "\n## A\n- b\n- c\n- d\n- e\n")


class Author:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.pick = self.random.choice

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def sentence(self) -> str:
        words = self.random.sample(WORDS, self.random.randint(2, 5))
        for phrases, share in ((PHRASES, 0.4), (PHRASES, 0.1), (RARE_PHRASES, 0.02)):
            if self.chance(share):
                words.insert(self.random.randint(1, len(words)), self.pick(phrases))
        opener = [self.pick(OPENERS)] if self.chance(0.07) else []
        return " ".join(opener + words) + self.pick((".", ".", ".", ".", ".", ".", ".", "", " ", ":"))

    def prose(self) -> str:
        """A value in one of YAML's styles, with the space that follows the colon."""
        lines = [self.sentence() for _ in range(self.pick((1, 1, 1, 2, 3)))]
        if self.chance(0.06):
            lines = [self.pick("xxxé🚀") * self.pick((499, 500, 501, 512, 513, 1023, 1024, 1025))]
        indent = self.pick(("  ",) * 12 + ("    ", " ", "", "\t"))
        text = self.pick(("\n", "\n", "\n", "\n\n")).join([lines[0], *(indent + line for line in lines[1:])])
        style = self.pick(("plain", "plain", "plain", '"', '"', "'", "block", "block", "next line"))
        if style == "block":
            return f" {self.pick(HEADERS)}\n{indent}{text}"
        if style in "\"'":
            escaped = text.replace("\\", "\\\\").replace('"', '\\"') if style == '"' else text.replace("'", "''")
            text = style + (escaped if self.chance(0.8) else text) + style
        space = f"\n{indent}" if style == "next line" else self.pick((" ",) * 30 + ("  ", "\t", "", "\xa0"))
        return space + text + (" # note" if self.chance(0.04) else "")

    def value(self, share_typed: float) -> str:
        return f" {self.pick(TYPED)}" if self.chance(share_typed) else self.prose()

    def name(self, folder: str) -> str:
        if self.chance(0.85):
            return folder
        spellings = (f'"{folder}"', f"'{folder}'", folder.upper(), f"My {folder}", f"a:{folder}", f"{folder} # same")
        return self.pick((*spellings, f"é{folder}", f">-\n  {folder}", folder.ljust(self.pick((64, 65)), "x"), "", "7"))

    def frontmatter(self, folder: str) -> str:
        entries = [f"name: {self.name(folder)}", f"description:{self.value(0.06)}"]
        entries = [entry for entry in entries if self.chance(0.97)]
        for _ in range(self.pick((0, 0, 1, 1, 2, 3))):
            entries.append(self.pick(ENTRIES) if self.chance(0.6) else f"{self.pick(KEYS)}:{self.value(0.7)}")
        if self.chance(0.1):
            entries.append(self.pick(GATES))
        if self.chance(0.02):
            entries.append(f"description:{self.prose()}")
        if self.chance(0.2):
            self.random.shuffle(entries)
        text = "\n".join(entries)
        return "  " + text.replace("\n", "\n  ") if self.chance(0.02) else text

    def file(self, folder: str) -> bytes:
        opening = self.pick(OPENINGS) if self.chance(0.05) else "---"
        closing = self.pick(CLOSINGS) if self.chance(0.05) else "---"
        text = f"{opening}\n{self.frontmatter(folder)}\n{closing}\n{self.pick(BODIES)}"
        text = text.rstrip("\n") if self.chance(0.05) else text
        text = text.replace("\n", self.pick(("\n",) * 85 + ("\r\n",) * 14 + ("\r",)))
        return text.encode(self.pick(("utf-8",) * 94 + ("utf-8-sig",) * 4 + ("utf-16", "cp1252")), "replace")


def generate(seed: int, count: int) -> dict[str, Source]:
    author = Author(seed)
    return {(folder := f"skill-{number}"): Source(author.file(folder), folder) for number in range(count)}
