"""Ends the server when the editor's process is gone, though something else still holds its pipes open."""

import os
import time
from threading import Thread

_PAUSE_SECONDS = 1


def exit_with(process_id: int) -> None:
    # On Windows, signal 0 is Ctrl-C. A process that cannot be seen from the start is outside this container.
    if os.name != "nt" and process_id > 0 and _is_running(process_id):
        Thread(target=_watch, args=(process_id,), daemon=True).start()


def _watch(process_id: int) -> None:
    while _is_running(process_id):
        time.sleep(_PAUSE_SECONDS)
    os._exit(1)


def _is_running(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:
        pass
    return True
