"""Where peers are: addresses as people type them, and those of this machine."""

import ipaddress
import re
from typing import Annotated, Literal, NamedTuple

import ifaddr
from msgspec import Meta

DEFAULT_PORT = 28417  # below the ranges from which systems pick ports for outgoing connections
LOOPBACK = "127.0.0.1"
MAX_ADDRESSES = 16

Port = Annotated[int, Meta(ge=1, le=65535)]


class Address(NamedTuple):
    """A host name or IP address, and a TCP port."""

    host: Annotated[str, Meta(max_length=253)]
    port: Port

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


Addresses = Annotated[tuple[Address, ...], Meta(max_length=MAX_ADDRESSES)]

_HOST_AND_PORT = re.compile(r"(?:\[(?P<bracketed>.+)\]|(?P<plain>[^:\[\]]+))(?::(?P<port>.*))?")
_HOST_NAME = re.compile(r"(?=.{1,253}$)(?![\d.]+$)[\w-]{1,63}(\.[\w-]{1,63})*\.?")


class BadAddress(ValueError):
    """Typed text that is no address. `part` says which part of it is wrong."""

    def __init__(self, part: Literal["host", "port"]) -> None:
        super().__init__(part)
        self.part = part


def parse_address(text: str) -> Address:
    """Read a typed or pasted address, or raise `BadAddress`.

    >>> parse_address(" 192.168.1.20 : 4000 ")
    Address(host='192.168.1.20', port=4000)
    >>> str(parse_address("fe80::1"))
    '[fe80::1]:28417'
    """
    text = re.sub(r"\s*([.:\[\]])\s*", r"\1", text.strip())
    if _is_ip(text):
        return Address(text, DEFAULT_PORT)
    parts = _HOST_AND_PORT.fullmatch(text)
    host = (parts["bracketed"] or parts["plain"]) if parts else ""
    if not parts or not (_is_ip(host) or _HOST_NAME.fullmatch(host)):
        raise BadAddress("host")
    port = parts["port"] or str(DEFAULT_PORT)
    if not re.fullmatch(r"[0-9]{1,5}", port) or not 1 <= int(port) <= 65535:
        raise BadAddress("port")
    return Address(host, int(port))


def local_addresses(interface: str | None = None) -> list[str]:
    """The IP addresses at which others may reach this machine, likeliest first.

    Loopback is listed only when there is nothing else, since to another machine it means that machine.
    """
    if interface is not None:
        return [interface]
    found = {
        ipaddress.IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)  # ifaddr gives IPv6 as a tuple
    }
    usable = [ip for ip in found if not ip.is_loopback and not ip.is_unspecified]
    # Home routers hand out 192.168.x.x; 172.x and 10.x are as often a container or a VPN.
    usable.sort(key=lambda ip: (ip.is_link_local, not str(ip).startswith("192.168."), ip))
    return [str(ip) for ip in usable[:MAX_ADDRESSES]] or [LOOPBACK]


def is_local(host: str, interface: str | None = None) -> bool:
    """Whether a call to `host` could reach a listener of ours."""
    loopback = host.lower() == "localhost" or (_is_ip(host) and ipaddress.ip_address(host).is_loopback)
    return host in local_addresses(interface) or (interface is None and loopback)


def _is_ip(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True
