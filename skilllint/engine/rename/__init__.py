"""Renames a skill and everything that names it. The whole change is planned before anything is written."""

from skilllint.engine.rename.plan import RenamePlan, plan_rename
from skilllint.engine.rename.transaction import carry_out

__all__ = ["RenamePlan", "carry_out", "plan_rename"]
