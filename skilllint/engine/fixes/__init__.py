"""Applies fixes in memory, proves them, and only then writes them."""

from skilllint.engine.fixes.change import Change
from skilllint.engine.fixes.plan import FixPlan, plan_fixes
from skilllint.engine.fixes.write import write_change

__all__ = ["Change", "FixPlan", "plan_fixes", "write_change"]
