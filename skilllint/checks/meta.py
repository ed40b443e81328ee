"""Declares the rules that the engine reports itself, since they depend on other findings or on git."""

from skilllint.registry import declare_rule
from skilllint.severity import Severity

UNUSED_SUPPRESSION = declare_rule("unused-suppression", Severity.WARNING)
INVALID_SUPPRESSION = declare_rule("invalid-suppression", Severity.WARNING)
MISPLACED_SUPPRESSION = declare_rule("misplaced-suppression", Severity.WARNING)
STALE_BASELINE_ENTRY = declare_rule("stale-baseline-entry", Severity.INFO)
DELETED_SKILL_FILE = declare_rule("deleted-skill-file", Severity.ERROR)
