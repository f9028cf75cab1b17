"""Finished pages and images, kept in this process."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock

OVERHEAD = 500  # Bytes, roughly, of a key and its place in the dictionary.


class ByteCache:
    """Drops what was used longest ago to stay within `max_bytes`.

    Nothing is ever invalidated: a key names everything that its bytes depend on.
    """

    def __init__(self, max_bytes: int) -> None:
        self._room = max_bytes
        self._items: OrderedDict[Hashable, bytes] = OrderedDict()
        self._lock = Lock()

    def fetch(self, key: Hashable, make: Callable[[], bytes]) -> bytes:
        with self._lock:
            if key in self._items:
                self._items.move_to_end(key)
                return self._items[key]
        content = make()
        with self._lock:
            if key not in self._items:
                self._items[key] = content
                self._room -= len(content) + OVERHEAD
            while self._room < 0:
                self._room += len(self._items.popitem(last=False)[1]) + OVERHEAD
        return content
