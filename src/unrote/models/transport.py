"""The HTTP client that the providers' SDKs are given, so that they connect as openai/ does."""

import httpx2

from unrote.models import faults
from unrote.models.endpoint import CONNECT_SECONDS, KEEP_ALIVE, Endpoint

# Both SDKs go looking for other credentials, or refuse to start, when they are given no key.
NO_KEY = "none"


def http_client(endpoint: Endpoint) -> httpx2.AsyncClient:
    """It follows no redirect, since the headers hold keys."""
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=None)
    return httpx2.AsyncClient(
        transport=httpx2.AsyncHTTPTransport(proxy=endpoint.proxy, limits=limits, socket_options=KEEP_ALIVE),
        params=endpoint.query,
        follow_redirects=False,
        event_hooks={"request": [_limit_only_connecting]},
    )


async def _limit_only_connecting(request: httpx2.Request) -> None:
    """`--timeout` limits the whole request, so the SDKs' own limits on silence are lifted."""
    request.extensions["timeout"] = httpx2.Timeout(None, connect=CONNECT_SECONDS).as_dict()


def connection_fault(endpoint: Endpoint, error: BaseException) -> Exception:
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        return faults.unreachable(endpoint, str(error))
    return faults.broken(endpoint, error)
