"""The `skilllint` process. It tries a replay from the cache first, which is quicker than importing the linter."""

import os
import sys

from skilllint.cache.invocation import Invocation, invocation_of


def main() -> None:
    try:
        invocation = Invocation.current = invocation_of(sys.argv[1:])
        if invocation and (code := invocation.replay()) is not None:
            os._exit(code)
    except KeyboardInterrupt:
        sys.exit(130)
    from skilllint.cli import run

    run()


if __name__ == "__main__":
    main()
