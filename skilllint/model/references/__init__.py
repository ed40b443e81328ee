"""Finds the files that a skill names or runs, and where each name leads."""

from skilllint.model.references.reference import references_in

__all__ = ["references_in"]
