"""Claude Code's permission check for inline commands, as measured on the real program in its default mode.

Where the real program was not measured, the model lets a command pass.
"""
