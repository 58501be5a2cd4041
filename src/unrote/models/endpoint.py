"""Where a served model is, and the key, headers and proxy that reach it."""

import os
import re
import socket
from base64 import b64encode
from collections.abc import Iterator, Sequence
from ipaddress import ip_address
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit
from urllib.request import getproxies, proxy_bypass

from unrote.core.errors import UnroteError
from unrote.core.model import Access
from unrote.models.secrets import Secrets

CONNECT_SECONDS = 10.0

# Routers forget a connection that is silent while a model thinks. macOS calls the idle time TCP_KEEPALIVE.
_PROBES = {"TCP_KEEPIDLE": 60, "TCP_KEEPALIVE": 60, "TCP_KEEPINTVL": 30, "TCP_KEEPCNT": 5}
KEEP_ALIVE = [(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)] + [
    (socket.IPPROTO_TCP, getattr(socket, name), value) for name, value in _PROBES.items() if hasattr(socket, name)
]

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_KEY_HEADERS = {"authorization", "api-key", "x-api-key", "x-goog-api-key"}
_PUBLIC_QUERY = "api-version"


class Endpoint:
    """The environment is read here, once. Only `shown` and `key_variable` are safe to print."""

    def __init__(self, address: SplitResult, key_variables: Sequence[str], access: Access) -> None:
        self.url = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path.rstrip('/')}"
        self.query = dict(parse_qsl(address.query))
        self.key_variable = next((name for name in key_variables if os.environ.get(name, "").strip()), key_variables[0])
        self.key = os.environ.get(self.key_variable, "").strip()
        self.headers = {name.lower(): str(value).strip() for name, value in access.headers.items()}
        self.timeout = access.timeout
        self._check(address)
        if address.username:
            self.headers["authorization"] = f"Basic {_basic(address)}"
        proxy = _proxy(address, access.proxy)
        self.proxy = proxy.geturl() if proxy else None
        self.secrets = Secrets([self.key, *self._header_values(), *_credentials(address), *_credentials(proxy)])
        self.shown = self.secrets.out_of_text(self.url)

    @property
    def has_credentials(self) -> bool:
        return bool(self.key) or not _KEY_HEADERS.isdisjoint(self.headers)

    def route(self, path: str) -> str:
        return f"{self.url}/{path}" + (f"?{urlencode(self.query)}" if self.query else "")

    def shown_route(self, path: str) -> str:
        query = "&".join(f"{name}={value if name == _PUBLIC_QUERY else '[key]'}" for name, value in self.query.items())
        return f"{self.shown}/{path}" + (f"?{query}" if query else "")

    def _check(self, address: SplitResult) -> None:
        if not _fits_a_header(self.key):
            raise UnroteError(f"{self.key_variable} holds a line break or another character that no key has.")
        if self.key and address.username:
            raise UnroteError(f"Both --base-url and {self.key_variable} hold credentials. Give them in one place.")
        if not all(_HEADER_NAME.fullmatch(name) and _fits_a_header(value) for name, value in self.headers.items()):
            raise UnroteError("A --header must be 'Name: value', in ASCII and on one line.")

    def _header_values(self) -> Iterator[str]:
        for value in self.headers.values():
            yield value
            if re.match(r"(?i)(?:bearer|basic|token|key) ", value):
                yield value.split()[-1]


def base_address(access: Access, variable: str, default: str) -> SplitResult:
    address = _split(access.base_url or os.environ.get(variable) or default)
    if address is None:
        source = "--base-url" if access.base_url else variable
        raise UnroteError(f"{source} must be an address such as http://127.0.0.1:8000/v1.")
    return address


def _split(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url.strip())
        return parts if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 else None
    except ValueError:
        return None


def _proxy(address: SplitResult, given: str | None) -> SplitResult | None:
    url = given or _proxy_of_environment(address)
    if not url:
        return None
    proxy = _split(url if "://" in url else f"http://{url}")
    if proxy is None:
        source = "--proxy" if given else f"{address.scheme.upper()}_PROXY or ALL_PROXY"
        raise UnroteError(f"{source} must be an HTTP proxy, such as http://127.0.0.1:3128.")
    return proxy


def _proxy_of_environment(address: SplitResult) -> str | None:
    if _is_this_machine(address.hostname or "") or proxy_bypass(address.netloc.rpartition("@")[2]):
        return None
    proxies = getproxies()
    return proxies.get(address.scheme) or proxies.get("all")


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def _credentials(address: SplitResult | None) -> Iterator[str]:
    """Every spelling in which a server might repeat the secrets of an address."""
    if address is None:
        return
    yield from (value for name, value in parse_qsl(address.query) if name != _PUBLIC_QUERY)
    if address.username:
        secret = address.password or address.username
        yield from (secret, unquote(secret), _basic(address))


def _basic(address: SplitResult) -> str:
    return b64encode(unquote(f"{address.username}:{address.password or ''}").encode()).decode()


def _fits_a_header(value: str) -> bool:
    return value.isascii() and value.isprintable()
