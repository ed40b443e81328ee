"""Holds the runtime models against the real programs. See docs/conformance.md."""
