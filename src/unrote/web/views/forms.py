"""What the forms of several pages share."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from unrote.benchmarks.rows import gold_fault
from unrote.core.problem import Lang
from unrote.web.access import Request
from unrote.web.limits import Limit

AnyForm = TypeVar("AnyForm", bound=forms.BaseForm)


def form_for(make: Callable[..., AnyForm], request: HttpRequest, action: str = "", **options: Any) -> AnyForm:
    """With what was posted, unless that was for another of the page's forms."""
    is_posted = request.method == "POST" and (not action or action in request.POST)
    data = (request.POST, request.FILES) if is_posted else (None, None)
    form = make(data=data[0], files=data[1], auto_id=f"{action or 'id'}-%s", **options)
    for field in form.fields.values():
        # A browser cuts what is pasted at `maxlength`, and says nothing. A response would lose its final answer.
        if most := field.widget.attrs.pop("maxlength", None):
            field.error_messages["max_length"] = _("That is too long. Write at most {n} characters.").format(n=most)
            refuse_early(field, most, field.error_messages["max_length"])
    return form


def refuse_early(field: forms.Field, most: int, message: object) -> None:
    """In the browser, by characters or a file's bytes. A form that is far too large cannot be sent back filled in."""
    field.widget.attrs |= {"data-most": most, "data-excess": message}


def within(limit: Limit, request: Request, form: forms.BaseForm, count: int = 1) -> bool:
    """Takes from the user's allowance, or puts on the form why it cannot."""
    if not limit.take(request.user.id, count):
        form.add_error(None, limit.reached)
    return form.is_valid()


def number_in(text: str | None, digits: int = 15) -> int | None:
    return int(text[:digits]) if text and text.isdecimal() else None


def text(label: Any, most: int, rows: int, *, preview: bool = False, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "data-preview": preview})
    return _Text(label=label, max_length=most, widget=widget, **options)


class _Text(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        """A browser counts a line's end as one character, and sends two."""
        return super().to_python(value.replace("\r\n", "\n") if isinstance(value, str) else value)


def is_checkable(answer: str) -> bool:
    return not gold_fault(answer)


def language() -> Lang:
    return "zh" if get_language() == "zh-hans" else "en"
