"""Claude Code's own syntax, in a skill's body and fields. Checks import a module only when a skill uses it."""
