"""Rules about Claude Code's own syntax, in a skill's body and fields."""
