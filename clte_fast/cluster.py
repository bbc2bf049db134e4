"""A Dask cluster, as an executor for the chunk runner.

A model goes to each worker once, as a plugin, which the scheduler also hands to workers that join
or restart later. Tasks only name it. A chunk travels inside its task, so the scheduler can give it
to another worker if the first one dies.
"""

import io
import pickle
import uuid
import weakref
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor
from contextlib import suppress
from functools import lru_cache
from typing import Any

from clte_fast import __version__
from clte_fast.errors import UsageError
from clte_fast.memory import reuse_large_blocks
from clte_fast.methods import Method
from clte_fast.model import Model

try:
    import cloudpickle
    from distributed import Client, KilledWorker, WorkerPlugin
except ImportError:
    raise UsageError("a cluster needs Dask: pip install distributed") from None

CONNECT_SECONDS = 10

# On a worker: the models that it has been sent, by name.
_RECEIVED: dict[str, Model] = {}
# In the caller: for each client, the models that it has sent, by name.
_SENT: weakref.WeakKeyDictionary[Client, dict[str, weakref.ref[Model]]] = (
    weakref.WeakKeyDictionary()
)


class ClusterExecutor(Executor):
    """`client` is a Dask client, which stays open, or a scheduler's address or file."""

    def __init__(self, client: Any) -> None:
        self._owns_client = isinstance(client, str)
        self.client: Any = _connect(client) if isinstance(client, str) else client
        self._tasks: weakref.WeakSet[Any] = weakref.WeakSet()
        self._work: object = None
        self._packed = b""
        try:
            # A queue may take hours to start the workers; an ordinary wait heeds Ctrl-C.
            self.client.wait_for_workers(1)
        except BaseException:
            self.shutdown()
            raise
        # A chunk spends as long on its way as at work, so twice as many are kept in flight.
        self.threads = 2 * sum(self.client.nthreads().values()) or 2

    def submit(self, work: Callable[..., Any], /, *arguments: Any) -> Any:  # type: ignore[override]
        if work is not self._work:
            self._work, self._packed = work, self._pack(work)
        # As bytes, the arguments are neither searched for futures nor hashed.
        task = self.client.submit(
            _run, self._packed, pickle.dumps(arguments, 5), key=f"clte-{uuid.uuid4().hex}"
        )
        self._tasks.add(task)
        return _Outcome(task)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for task in list(self._tasks):
            task.release()
        if self._owns_client:
            # A worker that has gone away need not forget anything.
            for name in _SENT.pop(self.client, ()):
                with suppress(Exception):
                    if self.client.status == "running":
                        self.client.unregister_worker_plugin(name)
            self.client.close()

    def _pack(self, work: object) -> bytes:
        client = self.client

        class Packer(cloudpickle.Pickler):  # type: ignore[misc,unused-ignore]
            def reducer_override(self, thing: object) -> Any:
                if isinstance(thing, Method):
                    return Model.method, (thing.model, thing.name)
                if isinstance(thing, Model):
                    return _received, (_send(client, thing),)
                return super().reducer_override(thing)

        Packer(packed := io.BytesIO()).dump(work)
        return packed.getvalue()


class _Outcome:
    """A task whose failures on the cluster's side are ordinary errors of the system."""

    def __init__(self, task: Any) -> None:
        self._task = task

    def result(self) -> Any:
        try:
            return self._task.result()
        except (KilledWorker, CancelledError) as error:
            raise OSError(f"the cluster failed: {error}") from error


class _Delivery(WorkerPlugin):
    def __init__(self, name: str, model: Model) -> None:
        self.name, self.version = name, __version__
        self.sections, self.origin = dict(model.sections), model.origin

    def setup(self, worker: object) -> None:
        if self.version != __version__:
            raise UsageError(f"a worker has clte_fast {__version__}, and not {self.version}")
        reuse_large_blocks()
        _RECEIVED[self.name] = Model(self.sections, self.origin)

    def teardown(self, worker: object) -> None:
        _RECEIVED.pop(self.name, None)
        _unpack.cache_clear()


def _connect(address: str) -> Client:
    place = {"scheduler_file" if address.endswith(".json") else "address": address}
    try:
        return Client(**place, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call,unused-ignore]
    except (OSError, ValueError) as error:
        raise UsageError(f"no Dask scheduler answers at {address}: {error}") from None


def _send(client: Any, model: Model) -> str:
    """The model's name on the cluster. Those that the caller has let go of are withdrawn."""
    sent = _SENT.setdefault(client, {})
    for name, earlier in list(sent.items()):
        if earlier() is model:
            return name
        if earlier() is None:
            del sent[name]
            client.unregister_worker_plugin(name)
    name = f"clte-model-{uuid.uuid4().hex}"
    sent[name] = weakref.ref(model)
    client.register_plugin(_Delivery(name, model))
    return name


def _received(name: str) -> Model:
    return _RECEIVED[name]


@lru_cache(maxsize=4)
def _unpack(packed: bytes) -> Any:
    return pickle.loads(packed)


def _run(packed: bytes, arguments: bytes) -> Any:
    return _unpack(packed)(*pickle.loads(arguments))
