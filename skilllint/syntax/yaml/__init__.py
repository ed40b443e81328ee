"""YAML as it was typed: a parser that keeps places, and recovery from errors."""
