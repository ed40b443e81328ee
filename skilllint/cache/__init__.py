"""The cache of `skilllint check`. A replay uses only `invocation`, `store` and `facts`."""
