"""Settings: finding, reading and validating them."""

from skilllint.config.errors import SettingsError
from skilllint.config.finder import SETTINGS_FILES, SettingsFinder
from skilllint.config.settings import Options, Settings, expand_rules, expand_targets

__all__ = ["SETTINGS_FILES", "Options", "Settings", "SettingsError", "SettingsFinder", "expand_rules", "expand_targets"]
