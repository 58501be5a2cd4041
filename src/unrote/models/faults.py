"""What a server's error means for the run: wait, try again, give up this request, or stop."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from math import isfinite
from time import time

from unrote.core.errors import UnroteError
from unrote.core.model import OutOfQuota, RequestFailed, Throttled, TryAgain, Unreachable
from unrote.models.endpoint import Endpoint

_MODERATED = re.compile(r"(?i)moderation|flagged|content_policy|content_filter|guardrail")
_OVERFLOW = re.compile(
    r"(?i)context[ _](?:length|size|window|limit)|(?:prompt|input) is too long|maximum model length"
    r"|input token count.{0,40}exceeds"
)
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (?:not valid|expired)|invalid_api_key|authentication_error")
_NO_CREDIT = re.compile(
    r"insufficient_quota|credit balance is too low|billing_(?:error|hard_limit|not_active|required|unavailable)"
    r"|reached your specified (?:workspace )?API usage limits|spend_limit_reached"
)
# Google words every 429 as an exceeded quota. Only the quota's name says whether a minute will mend it.
_LONG_QUOTA = re.compile(r"(?i)per[ _-]?(?:day|month)|daily|monthly|limit: 0\b(?!\.\d)")
_BARRED = re.compile(r"User location is not supported|organization_on_hold")
_NO_SUCH_MODEL = re.compile(r"(?i)is pinned to|model_not_found|(?:invalid|unknown|not a valid) model")
_BUSY = re.compile(r"rate_limit|overloaded")
_RETRY_INFO = re.compile(r'"retryDelay":\s*"([\d.]+)s"')


class ErrorReply(Exception):
    """An error as the server sent it, secrets and all. It never leaves this package."""

    def __init__(self, status: int, body: str, headers: Mapping[str, str]) -> None:
        super().__init__(status)
        self.status, self.body, self.headers = status, body, headers
        self.message = _message(body)

    @property
    def may_concern_a_setting(self) -> bool:
        """An overlong prompt is reported in words that name the token limit, and says nothing of other requests."""
        return self.status in (200, 400, 422) and not (_OVERFLOW.search(self.body) or _MODERATED.search(self.body))


def fault(reply: ErrorReply, endpoint: Endpoint, model: str) -> Exception:
    status, body = reply.status, reply.body
    said = f"{endpoint.shown} answered {status}: {_quote(reply.message, endpoint)}"
    if 300 <= status < 400:
        target = endpoint.secrets.out_of_error(reply.headers.get("location", "")).partition("?")[0]
        return UnroteError(f"{endpoint.shown} redirects to {target}, and keys are not sent on. Check --base-url.")
    if status in (200, 400, 403) and _MODERATED.search(body):
        return RequestFailed(said)
    if status == 402 or _NO_CREDIT.search(body):
        return OutOfQuota(f"{said} The account has no credit left.")
    if status == 407:
        return UnroteError(f"{said} Check the proxy's user name and password.")
    if _BARRED.search(body):
        return UnroteError(said)
    if status in (401, 403) or (status in (200, 400) and _BAD_KEY.search(body)):
        variable = endpoint.key_variable
        fix = f"Check {variable if endpoint.key else 'the credentials'}."
        return UnroteError(f"{said} {fix if endpoint.has_credentials else f'It needs a key: set {variable}.'}")
    if status == 429 and _LONG_QUOTA.search(body) and "retry-after" not in reply.headers:
        return OutOfQuota(f"{said} The quota is used up. When it is renewed, the same command resumes the run.")
    if "Request too large" in body or (status != 429 and _OVERFLOW.search(body)):
        return RequestFailed(said)
    if status in (404, 405) or (status in (200, 400) and _NO_SUCH_MODEL.search(body)):
        return UnroteError(
            f"{said} Check the model's name ('{model}') and --base-url, which usually ends in /v1 for openai/ "
            "and not for the others."
        )
    if status in (429, 503, 529) or (status == 200 and _BUSY.search(body)):
        return Throttled(said, _pause(reply))
    if status in (200, 408, 409) or status >= 500:
        return TryAgain(said, _pause(reply))
    return RequestFailed(said)


def unreachable(endpoint: Endpoint, cause: str) -> Unreachable:
    way = " through the proxy" if endpoint.proxy else ""
    return Unreachable(f"Cannot reach {endpoint.shown}{way}: {endpoint.secrets.out_of_error(cause) or 'no answer'}.")


def broken(endpoint: Endpoint, error: BaseException) -> TryAgain:
    return TryAgain(f"The connection to {endpoint.shown} broke ({type(error).__name__}).")


def timed_out(endpoint: Endpoint) -> TryAgain:
    return TryAgain(
        f"A request to {endpoint.shown} timed out after {endpoint.timeout:g} s. If the model needs longer, "
        "raise --timeout."
    )


def malformed(endpoint: Endpoint, body: str = "") -> TryAgain:
    ending = f": {_quote(_message(body), endpoint)}" if body else "."
    return TryAgain(f"{endpoint.shown} sent something other than a completion{ending}")


def unfinished(endpoint: Endpoint, reason: str) -> TryAgain:
    return TryAgain(f"{endpoint.shown} broke off the response ({_quote(reason, endpoint)}).")


def filtered(endpoint: Endpoint, reason: str) -> RequestFailed:
    return RequestFailed(f"A filter at {endpoint.shown} blocked the prompt or response ({_quote(reason, endpoint)}).")


def _quote(words: str, endpoint: Endpoint) -> str:
    """Secrets go before the words are shortened, or half of one could stay."""
    return f"“{' '.join(endpoint.secrets.out_of_error(words).split())[:300]}”"


def _message(body: str) -> str:
    """The server's own words, from whichever envelope it uses."""
    try:
        said = json.loads(body)
        if isinstance(said, list) and len(said) == 1:
            said = said[0]
        while isinstance(said, dict):
            metadata = said.get("metadata")
            # OpenRouter says only "Provider returned error", and keeps the provider's words here.
            if isinstance(metadata, dict) and isinstance(metadata.get("raw"), str):
                return _message(metadata["raw"])
            said = said.get("error") or said.get("message") or said["detail"]
    except (ValueError, KeyError):
        return body
    return str(said)


def _pause(reply: ErrorReply) -> float | None:
    """The seconds that the server asks for. `Retry-After` is a number or a date."""
    after, info = reply.headers.get("retry-after", ""), _RETRY_INFO.search(reply.body)
    for number, unit in ((reply.headers.get("retry-after-ms", ""), 1000), (after, 1), (info[1] if info else "", 1)):
        with suppress(ValueError):
            if isfinite(seconds := float(number) / unit):
                return seconds
    try:
        date = parsedate_to_datetime(after)
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time()
    except (ValueError, OverflowError):
        return None
