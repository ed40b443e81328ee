"""The entry point for parsing YAML."""

from functools import lru_cache

from skilllint.limits import MAX_FRONTMATTER_LENGTH
from skilllint.syntax.yaml.simple import parse_simple_yaml
from skilllint.syntax.yaml.tree import Tree, YamlProblem


@lru_cache(maxsize=64)
def parse_yaml(text: str) -> Tree:
    """Parse YAML, returning a failure as a problem. Trees are cached and shared, so never change one."""
    if len(text) > MAX_FRONTMATTER_LENGTH:
        return Tree(None, YamlProblem(0, f"is over {MAX_FRONTMATTER_LENGTH:,} characters long", is_limit=True))
    if root := parse_simple_yaml(text):
        return Tree(root)
    from skilllint.syntax.yaml.libyaml import parse_with_libyaml

    return parse_with_libyaml(text)
