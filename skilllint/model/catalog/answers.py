"""The answers that `skilllint why` gives: what each runtime makes of one name, and what to do about it."""

from collections.abc import Iterator

from skilllint.fs.paths import below, is_within, join, name_of, parent_of
from skilllint.messages import closest, listing, quote
from skilllint.model.catalog.environment import UserEnvironment
from skilllint.model.catalog.names import Names, loose
from skilllint.model.catalog.session import IN_OWN_FOLDER, AgentSession, Sighting, place_in
from skilllint.model.catalog.states import SkillState, SkillStatus
from skilllint.model.catalog.strays import Stray, StrayForm, Strays
from skilllint.model.layout import SHARED_ROOT
from skilllint.records import NamedTuple
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Runtime
from skilllint.runtimes.search import misses

_MOST_SUGGESTED = 3
_ABSENT = "finds no skill of this name"


class RuntimeAnswer(NamedTuple):
    chosen: Sighting
    others: list[Sighting]
    """The other skills of the name that the runtime meets."""
    needs_trust: bool = False


class Explanation(NamedTuple):
    name: str
    runtimes: dict[str, RuntimeAnswer]
    suggestions: list[str]


def explain(name: str, targets: tuple[str, ...] | None, environment: UserEnvironment, home: str) -> Explanation:
    """Answer for the targets, or else for the mainstream agents and those whose own folder is there."""
    disabled = environment.disabled_skills(environment.project)
    sessions = {target: AgentSession(runtime(target), environment, home, disabled) for target in IDS}
    asked = [sessions[target] for target in targets] if targets else list(filter(_is_in_use, sessions.values()))
    strays = Strays(environment, home, list(sessions.values())).all()
    in_plugins = [
        seen for session in sessions.values() if session.model.plugin_store for seen in session.sightings if seen.plugin
    ]
    named = [stray for stray in strays if name in stray.names]
    named += [
        Stray(StrayForm.SKILL, seen.path, seen.names, parent_of(seen.path))
        for seen in in_plugins
        if seen.path and _is_called(seen, name)
    ]
    known = [each for stray in strays for each in stray.names]
    known += [f"{seen.plugin}:{seen.names[0]}" for seen in in_plugins]
    suggestions = [] if named else _near_names(name, list(dict.fromkeys(known)))
    answers = {session.model.id: _answer(session, name, named, suggestions) for session in asked}
    return Explanation(name, answers, suggestions)


def _is_in_use(session: AgentSession) -> bool:
    model, environment = session.model, session.environment
    if model.is_mainstream or not model.is_agent:
        return model.is_agent
    own = [parent_of(root) for root in model.own_roots]
    folders = [join(place, folder) for folder in own for place in (session.here, environment.top) if place]
    folders += [environment.at_home(session.home, folder) for folder in own]
    return any(map(environment.project.repository.disk.is_folder, folders))


def _is_called(seen: Sighting, name: str) -> bool:
    return name in seen.names or (bool(seen.plugin) and any(name == f"{seen.plugin}:{own}" for own in seen.names))


def _near_names(name: str, known: list[str]) -> list[str]:
    bare, wanted = {each: each.rpartition(":")[2] for each in known}, name.rpartition(":")[2]
    typo = Names(bare.values()).near_miss(wanted) or closest(wanted, bare.values(), 0.75)
    near = [each for each in known if bare[each] == typo or each.startswith(f"{name}:")]
    near += [each for each in known if len(loose(wanted)) > 2 and loose(wanted) in loose(bare[each])]
    return list(dict.fromkeys(near))[:_MOST_SUGGESTED]


def _answer(session: AgentSession, name: str, strays: list[Stray], suggestions: list[str]) -> RuntimeAnswer:
    met = [seen for seen in session.sightings if _is_called(seen, name)]
    paths = {seen.path for seen in met}
    unread = [stray for stray in strays if stray.path not in paths]
    roots = {root.path for root in session.roots}
    met += [_stray_sighting(session, stray) for stray in unread if stray.root in roots]
    if not met:
        # A whole skill is nearer to working than an archive or a lone file.
        nearest = min(
            unread,
            key=lambda stray: (stray.form is not StrayForm.SKILL, not _in_project(session, stray.path)),
            default=None,
        )
        return RuntimeAnswer(_stray_sighting(session, nearest) if nearest else _absent(session, name, suggestions), [])
    met.sort(key=lambda seen: _preference(session, seen, name))
    chosen = next((seen for seen in met if _is_overruled(session, seen)), met[0])
    if chosen is not met[0] and met[0].status.state is not SkillState.ACTIVE:
        chosen = met[0]
    real = session.environment.project.repository.disk.real_path
    others = [seen for seen in met if real(seen.path or "/") != real(chosen.path or "/")]
    is_read = chosen.status.state is SkillState.ACTIVE and _in_project(session, chosen.path)
    others = [seen for seen in others if seen.path != chosen.status.by]
    return RuntimeAnswer(chosen, others, is_read and session.model.needs_trust)


def _preference(session: AgentSession, seen: Sighting, name: str) -> tuple[int, ...]:
    """Return a key that puts first the skill that works best, and then the one that the user most likely means."""
    path = seen.path or ""
    is_far = not _in_project(session, path)
    return seen.status.rank, bool(seen.plugin), is_far, name_of(path) != name, SHARED_ROOT not in path


def _is_overruled(session: AgentSession, seen: Sighting) -> bool:
    """Return whether a project's skill loses to one outside it, which its author would not expect."""
    is_shadowed = seen.status.state is SkillState.SHADOWED
    return is_shadowed and _in_project(session, seen.path) and not _in_project(session, seen.status.by)


def _in_project(session: AgentSession, path: str | None) -> bool:
    top = session.environment.top or session.here
    if path is None or (is_within(path, session.home) and below(path, session.home).startswith(".")):
        return not is_within(session.home, top) and is_within(path or "/", top)
    return is_within(path, top) or any(is_within(path, root.path) for root in session.roots if not root.is_at_home)


def _best_root(session: AgentSession, *, in_project: bool) -> str | None:
    """Return where to put a skill: the shared root if the runtime reads it, and at the top of the repository."""
    top = session.environment.top or session.here
    ranked = [
        (root.is_at_home == in_project, not root.name.endswith(SHARED_ROOT), root.path != join(top, root.name), place)
        for place, root in enumerate(session.roots)
    ]
    return session.roots[min(ranked)[-1]].path if ranked else None


def _absent(session: AgentSession, name: str, suggestions: list[str]) -> Sighting:
    dangling = session.environment.dangling
    if link := next(
        (step for root in session.roots for step in (parent_of(root.path), root.path) if step in dangling), None
    ):
        reason = "cannot read {by}, a link that leads nowhere"
        return Sighting(None, (), SkillStatus(SkillState.NOT_FOUND, reason, link, help="make that link again"))
    root = None if suggestions else _best_root(session, in_project=session.here != session.home)
    help = "install its plugin" if ":" in name else "put its folder in {by}" if root else "check the name"
    if suggestions:
        help = f"did you mean {listing(map(quote, suggestions), 'or')}?"
    return Sighting(None, (), SkillStatus(SkillState.NOT_FOUND, _ABSENT, root if "{by}" in help else None, help=help))


def _stray_sighting(session: AgentSession, stray: Stray) -> Sighting:
    if not session.roots and stray.skill:
        return Sighting(stray.path, stray.names, _as_if_handed(session, stray))
    is_read = any(root.path == stray.root for root in session.roots)
    root = stray.root if is_read else _best_root(session, in_project=_in_project(session, stray.path)) or stray.root
    place = place_in(root, stray.names[0])
    reason, help, by = next(_remedies(session, stray, place, is_read=is_read))
    return Sighting(stray.path, stray.names, SkillStatus(SkillState.NOT_FOUND, reason, by, stray.root, help=help))


def _as_if_handed(session: AgentSession, stray: Stray) -> SkillStatus:
    """Return a skill's status in a runtime that has no root, and is given a folder by its user."""
    assert stray.skill
    if missed := misses(session.model.search, IN_OWN_FOLDER._replace(file_name=name_of(stray.skill.path))):
        return SkillStatus(SkillState.NOT_FOUND, missed[0].reason, help="rename the file to `SKILL.md`")
    status = session.judged([session.load(stray.skill, "", stray.skill.path, IN_OWN_FOLDER)])[0][1]
    return status._replace(reason=status.reason or "loads it when given this folder")


def _remedies(
    session: AgentSession, stray: Stray, place: str, *, is_read: bool
) -> Iterator[tuple[str, str, str | None]]:
    """Yield reasons, each with its help and the path for `{by}`, the most telling first."""
    if stray.form is StrayForm.ARCHIVE:
        yield "does not open archives", "unpack it, so that there is a file {by}", join(place, "SKILL.md")
    if stray.form is StrayForm.LONE_FILE:
        yield "needs each skill in a folder of its own", "move the file to {by}", join(place, "SKILL.md")
    if stray.form is StrayForm.DANGLING_LINK:
        yield "cannot follow this link, since {by} is not there", "link it again, or reinstall the skill", stray.meant
    if stray.form is StrayForm.NO_SKILL_FILE:
        help = f"move {quote(stray.meant)} to {{by}}" if stray.meant else "write the skill in {by}"
        yield "finds no `SKILL.md` in the folder", help, join(place, "SKILL.md")
    if not is_read and (start := _start_folder(session.model, stray.root, session.home)):
        yield "does not read {settings} when started in this folder", "start the agent in {by}", start
    yield "does not read {settings}", "copy or link the folder to {by}", place


def _start_folder(model: Runtime, root: str, home: str) -> str | None:
    """Return the folder in which a runtime would have to start in order to read a project's root."""
    names = model.roots if model.project_folder == "working" and not model.workspace_variable else ()
    folders = (root.removesuffix(f"/{name}") for name in names if root.endswith(f"/{name}"))
    return next((folder for folder in folders if folder != home), None)
