"""Asking a model, and following and steering a notebook."""

from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from unrote.exploring import notebook as notebooks
from unrote.exploring import standing
from unrote.exploring.certificate import CERTIFICATE
from unrote.exploring.entries import Heading, Hint
from unrote.exploring.problems import SCORED
from unrote.exploring.prompts import LONGEST_HINT, LONGEST_STATEMENT
from unrote.web import jobs, limits
from unrote.web.access import Request, open_to
from unrote.web.models import Enquiry, Job, Notebook, Role
from unrote.web.settings import SITE
from unrote.web.templatetags.pages import short
from unrote.web.views.files import sent
from unrote.web.views.forms import form_for, is_checkable, language, text, within

_MOST_SHOWN = 30


def _models() -> forms.ChoiceField:
    """A visitor chooses a place in the operator's list, and so cannot name another model."""
    return forms.TypedChoiceField(
        label=_("Model"), choices=list(enumerate(map(short, SITE.models))), coerce=lambda place: SITE.models[int(place)]
    )


class Asking(forms.Form):
    model = _models()
    prompt = text(_("The problem"), limits.STATEMENT, 6, preview=True)
    gold = forms.CharField(
        label=_("The answer, if you know it"), help_text=_("The model is not told it."), max_length=500, required=False
    )

    def clean_gold(self) -> str:
        if (gold := str(self.cleaned_data["gold"])) and not is_checkable(gold):
            raise forms.ValidationError(_("Give the final answer alone, such as 3/4 or \\sqrt{2}."))
        return gold


class Opening(forms.Form):
    problem = forms.ChoiceField(
        label=_("Problem"), choices=[*((name, name) for name in SCORED), ("", _("One of my own"))], required=False
    )
    statement = text(_("If it is your own, state it"), LONGEST_STATEMENT, 4, preview=True, required=False)

    def clean(self) -> dict[str, Any]:
        if bool(self.cleaned_data.get("problem")) == bool(self.cleaned_data.get("statement")):
            raise forms.ValidationError(_("Choose a listed problem, or choose your own and state it."))
        return self.cleaned_data


class Continuing(forms.Form):
    model = _models()
    count = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=10, initial=3)


class Hinting(forms.Form):
    text = text(_("A hint for the model"), LONGEST_HINT, 2)


class Proposing(forms.Form):
    text = text(_("An object or an attempt of your own"), limits.RESPONSE, 2)


@open_to(Role.CONTRIBUTOR, "GET POST")
def ask(request: Request) -> HttpResponse:
    if (form := form_for(Asking, request)).is_valid() and within(limits.CALLS, request, form):
        enquiry = Enquiry.objects.create(owner=request.user, **form.cleaned_data)
        jobs.start("ask", enquiry.id)
        return redirect("enquiry", enquiry.id)
    own = Enquiry.objects.filter(owner=request.user).defer("response").order_by("-created")[:_MOST_SHOWN]
    context = {"form": form, "own": own, "offered": bool(SITE.models), "left": limits.CALLS.left(request.user.id)}
    return render(request, "ask.html", context)


@open_to(Role.CONTRIBUTOR)
def enquiry(request: Request, uid: UUID) -> HttpResponse:
    own = get_object_or_404(Enquiry, id=uid, owner=request.user)
    return render(request, "enquiry.html", {"enquiry": own, "job": jobs.latest(uid, "ask")})


@open_to(Role.CONTRIBUTOR, "GET POST")
def listing(request: Request) -> HttpResponse:
    if (form := form_for(Opening, request)).is_valid() and within(limits.STEERING, request, form):
        problem, statement = form.cleaned_data["problem"], form.cleaned_data["statement"]
        name, path = problem or " ".join(statement.split())[:60], f"notebooks/{problem or uuid4().hex}"
        notebooks.Notebook.begin(SITE.place(path), Heading(problem=name, text=statement or None))
        return redirect("notebook", Notebook.objects.get_or_create(path=path, defaults={"name": name})[0].id)
    return render(request, "notebooks.html", {"form": form, "notebooks": Notebook.objects.order_by("-id")[:200]})


@open_to(Role.CONTRIBUTOR, "GET POST")
def notebook(request: Request, number: int) -> HttpResponse:
    book = notebooks.Notebook.existing((own := get_object_or_404(Notebook, id=number)).folder)
    running, rounds = jobs.latest(number, "rounds"), form_for(Continuing, request, "rounds")
    steering = {"hint": form_for(Hinting, request, "hint"), "candidate": form_for(Proposing, request, "candidate")}
    if rounds.is_valid() and _continued(request, number, book, rounds, running):
        return redirect("notebook", number)
    for name, form in steering.items():
        # Where there is no checker, the next rounds begin with a critique of each candidate.
        is_a_call = name == "candidate" and SITE.models and not book.problem
        charged = (limits.STEERING, limits.CALLS) if is_a_call else (limits.STEERING,)
        if form.is_valid() and all(within(each, request, form) for each in charged):
            jobs.start("steer", number, lang=language(), **{name: form.cleaned_data["text"]})
            return redirect("notebook", number)
    if running and running.is_pending:
        running.total, left = (
            running.arguments["count"],
            running.arguments["rounds"] - _rounds(book, running.arguments["model"]),
        )
        running.done = running.total - left
    attempts = {each.place: each for each in standing.attempts(book)}
    entries = [
        (each, attempts.get(place))
        for place, each in enumerate(book.entries)
        if place in attempts or isinstance(each, Hint)
    ]
    context = {
        "notebook": own,
        "problem": book.problem,
        "statement": book.problem.statement(language()) if book.problem else book.heading.text,
        "best": next(iter(standing.best(list(attempts.values()), 1)), None),
        "entries": entries[::-1][:_MOST_SHOWN],
        "running": running,
        "steering": jobs.latest(number, "steer"),
        "rounds": rounds if SITE.models else None,
        "left": limits.CALLS.left(request.user.id),
    }
    return render(request, "notebook.html", context | steering)


def _continued(request: Request, number: int, book: notebooks.Notebook, form: Continuing, running: Job | None) -> bool:
    """A round on a problem with no checker is two calls: a proposal and its critique."""
    model, count = form.cleaned_data["model"], form.cleaned_data["count"]
    if running and running.is_pending:
        messages.info(request, _("Rounds are under way already."))
    elif within(limits.CALLS, request, form, count * (1 if book.problem else 2)):
        jobs.start("rounds", number, model=model, count=count, rounds=_rounds(book, model) + count, lang=language())
    return form.is_valid()


def _rounds(book: notebooks.Notebook, model: str) -> int:
    return sum(each.call.model == model for each in book.rounds)


@open_to(Role.CONTRIBUTOR)
def certificate(request: Request, number: int) -> HttpResponseBase:
    return sent(request, get_object_or_404(Notebook, id=number).folder / CERTIFICATE)
