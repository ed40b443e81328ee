"""Applies fixes in memory, proves them, and only then writes them."""

from skilllint.engine.fixes.change import Change, write_change
from skilllint.engine.fixes.plan import FixPlan, plan_fixes

__all__ = ["Change", "FixPlan", "plan_fixes", "write_change"]
