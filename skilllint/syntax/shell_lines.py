"""Tells the line ends of a shell script that end a command from those that are part of its data."""

from skilllint.lazy import regex
from skilllint.records import NamedTuple

_IN_CODE = regex(
    r"""(?sx) \\(?:\r\n|.) | \$?' | " | ` | \$?\(\( | \$?\( | \) | \$\{ | (?<![^\s;&|(])\#[^\n]*+ | \n | <<<
    | <<-?[ \t]*+(?:'[^'\n]*+'|"[^"\n]*+"|[^\s;&|<>()'"]){1,200}"""
)
_IN_EXPANSION = r"""(?s)\\(?:\r\n|.)|"|`|\$\(\(?|\$\{|\n"""
_TOKENS = {
    "'": regex(r"['\n]"),
    "$'": regex(r"\\[^\n]|['\n]"),
    '"': regex(_IN_EXPANSION),
    "${": regex(_IN_EXPANSION + r"|\}"),
    "((": regex(r"[()\n]"),
}
_CLOSERS = {"'": "'", "$'": "'", '"': '"', "`": "`", "${": "}", "(": ")", "((": ")"}
_QUOTES = str.maketrans("", "", "'\"\\")


class CarriageReturns(NamedTuple):
    """The offsets of a script's CRs before an LF, except for those that it means to write."""

    in_commands: list[int]
    in_comments: list[int]
    is_understood: bool
    """Whether every quote and here-document was seen to close."""


def stray_carriage_returns(text: str) -> CarriageReturns:
    """Find a script's stray CRs. One in a string or here-document is data, unless its command ends in CRLF too."""
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.open: list[str] = []
        self.documents: list[str] = []
        self.quoted: list[int] = []
        self.commands: list[int] = []
        self.comments: list[int] = []
        self.is_understood = True

    def scan(self) -> CarriageReturns:
        position, comment_end = 0, -1
        while match := _TOKENS.get(inside := self.open[-1] if self.open else "", _IN_CODE).search(self.text, position):
            token, position = match[0], match.end()
            if token.endswith("\n"):
                ends = [position - 2] * self.text.endswith("\r\n", 0, position)
                if inside in _TOKENS:
                    self.quoted += ends
                    continue
                (self.comments if match.start() == comment_end else self.commands).extend(ends)
                self.commands += self.quoted if ends else ()
                self.quoted = []
                if token == "\n":
                    position = self._past_documents(position, is_data=not ends)
            elif token.startswith("#"):
                comment_end = position if match.start() or not token.startswith("#!") else -1
            elif token.startswith("<<") and token != "<<<":
                self.documents.append(token)
            else:
                self._nest(token, inside)
        if self.open:  # What seemed to be quoted may not be.
            self.commands += self.quoted
        return CarriageReturns(sorted(self.commands), self.comments, self.is_understood and not self.open)

    def _nest(self, token: str, inside: str) -> None:
        opener = token.removeprefix("$") if token.endswith("(") else token
        if token == _CLOSERS.get(inside):
            self.open.pop()
        elif opener == "((":
            self.open += ["((", "(("]
        elif opener in _CLOSERS:
            self.open.append("((" if inside == "((" else opener)

    def _past_documents(self, position: int, *, is_data: bool) -> int:
        for opener in self.documents:
            delimiter = opener.removeprefix("<<").removeprefix("-").lstrip(" \t").translate(_QUOTES)
            ends = []
            while end := self.text.find("\n", position) + 1 or (position < len(self.text) and len(self.text)):
                line, position = self.text[position:end], end
                ends += [end - 2] * line.endswith("\r\n")
                if (line.lstrip("\t") if opener.startswith("<<-") else line).rstrip("\r\n") == delimiter:
                    # A last line that ends in CRLF does not close the document, so its CRs were never meant.
                    self.commands += ends if not is_data or line.endswith("\r\n") else ()
                    break
            else:
                self.is_understood = False
                self.commands += () if is_data else ends
        self.documents = []
        return position
