"""An experiment's `map` on a Dask cluster, whose workers have lemmacheck but not the paper's files."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from lemmacheck.claims.origin import Origin
from lemmacheck.runner.maps import Map, open_map


@contextmanager
def cluster_map(address: str, origin: Origin | None) -> Iterator[Map]:
    """The paper's functions are sent whole, since no worker could import them by name."""
    with open_map(scheduler=address) as remote:
        import cloudpickle

        if origin:
            cloudpickle.register_pickle_by_value(origin.package)

        def send(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterable[Any]:
            return remote(partial(_call, cloudpickle.dumps(function)), map(cloudpickle.dumps, items))

        yield send


def _call(function: bytes, item: bytes) -> Any:
    return pickle.loads(function)(pickle.loads(item))
