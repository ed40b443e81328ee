"""Renames a skill and everything that names it. The whole change is planned before anything is written."""
