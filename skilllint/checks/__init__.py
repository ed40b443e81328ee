"""Every rule, beside its logic. A check yields findings; it does no I/O and prints nothing."""
