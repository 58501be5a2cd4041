"""Who may see each page. A view that does not say is closed to everyone."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import render
from django.utils.translation import gettext as _

from unrote.core.errors import UnroteError
from unrote.web.limits import FORM_BYTES, too_large
from unrote.web.models import Role, User

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

_RULES: dict[object, tuple[Role | None, tuple[str, ...], int]] = {}


class Request(HttpRequest):
    """That of a page that needs a role."""

    user: User


def open_to(role: Role | None, methods: str = "GET", most_bytes: int = FORM_BYTES) -> Callable[[View], View]:
    """With no role, to anyone."""

    def declare(view: View) -> View:
        _RULES[view] = role, (*methods.split(), *["HEAD"] * ("GET" in methods)), most_bytes
        return view

    return declare


def refusal(request: HttpRequest, status: int, text: str, detail: str = "") -> HttpResponse:
    return render(request, "refusal.html", {"text": text, "detail": detail}, status=status)


class Gate:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._respond = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self._respond(request)
        response.setdefault("Content-Security-Policy", POLICY)
        response.setdefault("Cache-Control", "no-store")
        return response

    def process_view(self, request: HttpRequest, view: object, *_arguments: Any) -> HttpResponse | None:
        if view not in _RULES:
            raise PermissionDenied
        role, methods, most_bytes = _RULES[view]
        if role and not isinstance(request.user, User):
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        if role and isinstance(request.user, User) and request.user.role < role:
            raise PermissionDenied
        if request.method not in methods:
            return HttpResponseNotAllowed(methods)
        if int(request.META.get("CONTENT_LENGTH") or 0) > most_bytes:
            return refusal(request, 413, too_large(most_bytes))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Such an error names folders of the server, which are the administrator's business."""
        if not isinstance(error, UnroteError):
            return None
        is_theirs = isinstance(request.user, User) and request.user.is_administrator
        return refusal(request, 503, _("This cannot be read just now."), str(error) if is_theirs else "")
