"""Reads JavaScript and TypeScript. Nothing is run."""
