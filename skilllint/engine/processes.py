"""Worker processes that take numbered tasks from one queue, from which their parent takes too.

A worker that fails, or cannot start, says nothing. Its results are missing, and the parent does those tasks itself.
"""

import gc
import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Thread
from typing import Any, Generic, NoReturn, TypeVar

from skilllint.garbage import collect_rarely

_Result = TypeVar("_Result")
_NUMBER_BYTES = 2
_MOST_QUEUED = 4096 // _NUMBER_BYTES  # The smallest pipe holds one page.


class ForkedPool(Generic[_Result]):
    """Copies of this process. The queue is a pipe full of numbers, so taking one needs no lock."""

    def __init__(self, tasks: int, work: Callable[[int], _Result]) -> None:
        self._tasks, self._work = min(tasks, _MOST_QUEUED), work
        self._queue = -1
        self._workers: dict[int, int] = {}
        """The pipe of results from each worker, by its process id."""

    def start(self, workers: int) -> Iterator[int]:
        """Start the workers, and return the tasks that fall to this process."""
        with suppress(OSError):
            self._queue, writer = os.pipe()
            with open(writer, "wb") as queue:
                queue.write(b"".join(number.to_bytes(_NUMBER_BYTES) for number in range(self._tasks)))
            for _ in range(workers):
                self._fork()
        return self._taken() if self._workers else iter(range(self._tasks))

    def _fork(self) -> None:
        parent, (reader, writer) = os.getpid(), os.pipe()
        # Ctrl-C must not unwind the parent's stack in a worker, nor strike before the parent knows the worker's id.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            if not (worker := os.fork()):
                self._serve(parent, reader, writer)
            self._workers[worker] = reader
        except OSError:
            os.close(reader)
            raise
        finally:
            os.close(writer)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _serve(self, parent: int, reader: int, writer: int) -> NoReturn:
        try:
            gc.freeze()  # A collection writes to each object, and so would copy the pages shared with the parent.
            collect_rarely()
            for parents_end in (reader, *self._workers.values()):
                os.close(parents_end)  # Or writing would wait for ever once the parent is killed.
            done = [pickle.dumps((number, self._work(number))) for number in self._taken() if os.getppid() == parent]
            with open(writer, "wb") as results:
                results.writelines(done)
        finally:
            os._exit(0)

    def _taken(self) -> Iterator[int]:
        while number := os.read(self._queue, _NUMBER_BYTES):
            yield int.from_bytes(number)

    def results(self) -> Iterator[tuple[int, _Result]]:
        """Wait for the workers, and yield each task that they did, with its result."""
        for reader in self._workers.values():
            with open(reader, "rb", closefd=False) as results, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    yield pickle.load(results)

    def close(self) -> None:
        for worker, reader in self._workers.items():
            os.close(reader)
            with suppress(ProcessLookupError, ChildProcessError):  # A host program may reap its children itself.
                os.kill(worker, signal.SIGKILL)
                os.waitpid(worker, 0)
        if self._queue >= 0:
            os.close(self._queue)


class SpawnedPool(Generic[_Result]):
    """New interpreters, each fed by a thread. `work` is pickled."""

    def __init__(self, tasks: int, work: Callable[[int], _Result]) -> None:
        self._queue, self._work = deque(range(tasks)), pickle.dumps(work)
        self._processes: list[Any] = []
        self._threads: list[Thread] = []
        self._results: dict[int, _Result] = {}

    def start(self, workers: int) -> Iterator[int]:
        """Start the workers, and return the tasks that fall to this process."""
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        with suppress(OSError):
            for _ in range(workers):
                ours, theirs = context.Pipe()
                # Were the work among its arguments, `start` would wait for ever on a worker that dies before reading.
                process = context.Process(target=_serve_parent, args=(theirs,), daemon=True)
                process.start()
                self._processes.append(process)
                theirs.close()
                self._threads.append(Thread(target=self._feed, args=(ours,), daemon=True))
                self._threads[-1].start()
        return self._taken()

    def _feed(self, worker: Any) -> None:
        with worker, suppress(Exception):
            worker.send_bytes(self._work)
            worker.recv()  # A worker takes no task until it is ready.
            for number in self._taken():
                worker.send(number)
                self._results[number] = worker.recv()

    def _taken(self) -> Iterator[int]:
        with suppress(IndexError):
            while True:
                yield self._queue.popleft()

    def results(self) -> Iterator[tuple[int, _Result]]:
        """Wait for the workers, and yield each task that they did, with its result."""
        for thread in self._threads:
            thread.join()
        yield from self._results.items()

    def close(self) -> None:
        self._queue.clear()
        for process in self._processes:
            process.kill()
            process.join()


def _serve_parent(parent: Any) -> NoReturn:
    try:
        collect_rarely()
        work = parent.recv()
        parent.send(None)
        while True:
            parent.send(work(parent.recv()))
    finally:
        os._exit(0)
