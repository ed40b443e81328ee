from skilllint.config.errors import load_toml as parse_toml
from skilllint.syntax.toml import KeyPath

__all__ = ["KeyPath", "parse_toml"]
