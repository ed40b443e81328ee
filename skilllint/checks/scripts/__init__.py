"""Rules about bundled scripts. No script is ever run."""
