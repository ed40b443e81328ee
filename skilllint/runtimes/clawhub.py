"""ClawHub, OpenClaw's registry, from the source of its server and command line."""

from skilllint.lazy import regex
from skilllint.runtimes.base import (
    Cause,
    Duplicates,
    LeftOut,
    LoaderFault,
    Reading,
    Runtime,
    Search,
    Source,
    Upload,
)
from skilllint.runtimes.parsing.delimiters import DelimiterPattern
from skilllint.runtimes.parsing.dialects import NPM_YAML
from skilllint.runtimes.parsing.faults import dropped

_DELIMITERS = DelimiterPattern(r"---[ \t]*+\r?\n", r"(?m)^---[ \t]*+\r?$", needs_utf8=True)
_OUTSIDE_SLUG = regex(r"[^a-z0-9]++")
_PROTECTED = frozenset(
    "admin clawd clawdbot clawhub moderator official onlycrabs openclaw soulhub staff verified".split()  # noqa: SIM905
)
_RESERVED = frozenset(
    """about account-banned admin api auth blog callback clawd clawdbot clawhub cli contact create dashboard delete doc
    docs edit explore false health help home import internal legal login logout management mod moderator new news null
    oauth official onlycrabs openclaw orgs owner packages plugins pricing privacy private public publish publish-plugin
    publish-skill publishers register remove root search self settings signin signout signup skills soulhub souls staff
    stars status support system team terms true undefined update upload users""".split()  # noqa: SIM905
)


def read(source: Source) -> Reading:
    block = _DELIMITERS.split(source)
    refusals = [*_slug_faults(source.folder), *(fault for fault in block.faults if fault.cause is Cause.ENCODING)]
    if refusals:
        return dropped(*refusals)
    fields = NPM_YAML.load(block.text or "")
    if faults := (*block.faults, *fields.faults):
        return Reading(True, source.folder, "", faults)
    return Reading(True, source.folder, fields.string("description") or "")


def _slug_faults(folder: str) -> list[LoaderFault]:
    slug = _OUTSIDE_SLUG.sub("-", folder.lower()).strip("-")
    first, *rest = slug.split("-")
    if not 3 <= len(slug) <= 96:
        reason = "needs 3 to 96 ASCII letters, digits and hyphens in the folder's name"
    elif slug in _RESERVED:
        reason = f"reserves the name `{slug}`"
    elif rest and (word := next((word for word in (first, rest[-1]) if word in _PROTECTED), None)):
        reason = f"reserves names that start or end with `{word}`"
    else:
        return []
    return [LoaderFault(Cause.RESERVED_NAME, reason, "name")]


RUNTIME = Runtime(
    id="clawhub",
    title="ClawHub",
    version=None,
    is_agent=False,
    is_named_only=True,
    search=Search(ignores_case=True, max_depth=None, reads_root_file=True, enters_skills=True, enters_hidden=True),
    read=read,
    parser="the `yaml` package",
    on_unreadable="published without its frontmatter",
    fields=("name", "description", "metadata"),
    on_drop="rejects the skill",
    named_by="folder",
    duplicates=Duplicates.BOTH_KEPT,
    upload=Upload(
        takes_archive=False,
        max_bytes=50 * 2**20,
        max_file_bytes=10 * 2**20,
        shortest_body=(45, 260),
        shortest_cjk_body=(29, 140),
        license="MIT-0",
    ),
    left_out=LeftOut(
        top_files=("skill-card.md",),
        folders=("node_modules",),
        hidden=True,
        links=True,
        ignore_files=(".gitignore", ".clawhubignore", ".clawdhubignore"),
    ),
)
