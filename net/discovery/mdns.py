"""All that touches zeroconf, which is slow to import and blocks: use it from a thread that can wait.

mDNS says only where a table may be. What it is, and whether it is still there, the table says itself in
its greeting, because a record outlives a host that was switched off by minutes.
"""

import contextlib
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial

import zeroconf
from zeroconf import DNSQuestionType, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from net.addresses import MAX_ADDRESSES, Address

SERVICE = "_bugbattle._tcp.local."
RESOLVE_MS = 1000


@contextlib.contextmanager
def _responder(hosts: Sequence[str]) -> Iterator[Zeroconf]:
    """zeroconf on these interfaces only. However it fails, the error is an OSError."""
    try:
        with Zeroconf(interfaces=list(hosts)) as responder:
            yield responder
    except (RuntimeError, ValueError, zeroconf.Error) as error:
        raise OSError(str(error)) from error


@contextlib.contextmanager
def registered(addresses: Sequence[Address]) -> Iterator[None]:
    """Announce a table, each address on its own network, until the block ends."""
    hosts = [address.host for address in addresses]
    name = secrets.token_hex(8)  # a player's name could be too long, taken, or unfit for DNS
    info = ServiceInfo(
        SERVICE, f"{name}.{SERVICE}", addresses[0].port, parsed_addresses=hosts, server=f"{name}.local."
    )
    with _responder(hosts) as responder:
        # A random name needs no probing for conflicts, which would take over a second.
        responder.register_service(info, cooperating_responders=True)
        yield


@contextlib.contextmanager
def browsing(
    hosts: Sequence[str], report: Callable[[str, tuple[Address, ...]], None]
) -> Iterator[Callable[[], AbstractContextManager[object]]]:
    """Until the block ends, report each service's name and addresses; none once it is withdrawn.

    zeroconf asks four times and then hardly again, and reports a service once even if we could not resolve
    it. So a few lost packets would hide a table for good. Entering what this yields asks everything afresh.
    """

    def on_change(zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange) -> None:
        if state_change is ServiceStateChange.Removed:
            report(name, ())
        elif (info := _resolve(zeroconf, name)) and (port := info.port):
            report(name, tuple(Address(host, port) for host in info.parsed_addresses()[:MAX_ADDRESSES]))

    with _responder(hosts) as responder:
        # Ask for multicast answers: a unicast one reaches only one of the programs that share the port.
        ask = partial(ServiceBrowser, responder, SERVICE, [on_change], question_type=DNSQuestionType.QM)
        with ask():
            yield ask


def _resolve(responder: Zeroconf, name: str) -> ServiceInfo | None:
    try:
        return responder.get_service_info(SERVICE, name, RESOLVE_MS, DNSQuestionType.QM)
    except zeroconf.Error:  # anyone on the network can announce a malformed name
        return None
