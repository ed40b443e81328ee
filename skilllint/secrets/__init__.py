"""Finds credentials in a file's bytes, and masks them in text that is about to be shown."""

from skilllint.secrets.scan import (
    ExtraPatterns,
    Secret,
    find_secrets,
    has_too_many_candidates,
    mask,
    mask_spans,
    pattern_error,
)

__all__ = ["ExtraPatterns", "Secret", "find_secrets", "has_too_many_candidates", "mask", "mask_spans", "pattern_error"]
