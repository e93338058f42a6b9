"""Keeps a table's mDNS record in line with its addresses, on a thread that may block."""

import threading
from collections.abc import Callable

from net.addresses import Address

RETRY = 5.0


class Announcer:
    def __init__(self, report_problem: Callable[[], None]) -> None:
        self._report_problem = report_problem
        self._wanted: tuple[Address, ...] | None = ()  # None once closed
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="net announcer", daemon=True).start()

    def announce(self, addresses: tuple[Address, ...]) -> None:
        """Announce the table at `addresses`; with none, withdraw it."""
        if self._wanted is not None:
            self._want(addresses)

    def close(self) -> None:
        """Withdraw the table, without waiting: browsers drop one that does not answer in any case."""
        self._want(None)

    def _want(self, addresses: tuple[Address, ...] | None) -> None:
        with self._changed:
            if addresses != self._wanted:
                self._wanted = addresses
                self._changed.notify()

    def _wait_for_change(self, current: tuple[Address, ...], timeout: float | None = None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted != current, timeout)

    def _run(self) -> None:
        from net.discovery import mdns

        failed = None
        while (addresses := self._wanted) is not None:
            if not addresses:
                self._wait_for_change(addresses)
                continue
            try:
                with mdns.registered(addresses):
                    self._wait_for_change(addresses)
            except OSError:
                if addresses != failed:
                    failed = addresses
                    self._report_problem()
                self._wait_for_change(addresses, RETRY)
