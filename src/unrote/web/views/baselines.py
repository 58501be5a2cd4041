"""Setting up a human baseline, and the pages of its participants, who need no account."""

import re
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from unrote.answers.checker import verify
from unrote.benchmarks.graded import AGREEMENT
from unrote.families import all_families
from unrote.suites.groups import GROUPS
from unrote.suites.sources import SUITES
from unrote.web import baselines, jobs, limits
from unrote.web.access import Request, open_to, refusal
from unrote.web.models import Answer, Question, Role, Run, Study
from unrote.web.views.accounts import full_address
from unrote.web.views.files import sent
from unrote.web.views.forms import form_for, number_in, text


def _sources() -> list[Any]:
    """Only names are offered, so that nobody can name a file of the server."""
    listed = Run.objects.filter(hidden=False, parent=None).order_by("-id")
    suites = [name for name in SUITES if name != AGREEMENT]
    return [
        (_("The problems of a run"), [(str(each.id), each.name) for each in listed]),
        (_("Suites"), [(name, name) for name in suites]),
        (_("Families"), [(name, name) for name in all_families()]),
    ]


class Planning(forms.Form):
    name = forms.CharField(label=_("Title"), max_length=80)
    source = forms.ChoiceField(label=_("Problems"), choices=_sources)
    lang = forms.ChoiceField(label=_("Language of generated problems"), choices={"en": "English", "zh": "中文"})
    size = forms.IntegerField(label=_("Questions for each participant"), min_value=1, max_value=100, initial=18)
    places = forms.IntegerField(label=_("Most participants"), min_value=1, max_value=5000, initial=100)


class Answering(forms.Form):
    working = text(_("Your working, if you wish"), limits.STATEMENT, 4, required=False, preview=True)
    answer = forms.CharField(label=_("Your answer"), max_length=1000, widget=forms.TextInput({"autocomplete": "off"}))


@open_to(Role.ADMINISTRATOR, "GET POST")
def studies(request: Request) -> HttpResponse:
    if (form := form_for(Planning, request, "plan")).is_valid():
        source, lang = form.cleaned_data.pop("source"), form.cleaned_data.pop("lang")
        is_generated = source in GROUPS or source in all_families()
        arguments = {"run": source} if source.isdecimal() else {"suite": source, "lang": lang if is_generated else None}
        jobs.start("study", Study.objects.create(**form.cleaned_data).id, **arguments)
        return redirect("studies")
    if (number := number_in(request.POST.get("open") or request.POST.get("close"))) is not None:
        Study.objects.filter(id=number).update(is_open="open" in request.POST)
        return redirect("studies")
    listed = [
        {
            "study": each,
            "link": full_address(request, reverse("study", args=[each.token])),
            "job": jobs.latest(each.id, "study"),
            "participants": each.participant_set.count(),
            "answers": Answer.objects.filter(participant__study=each, answered__isnull=False).count(),
        }
        for each in Study.objects.order_by("-id")
    ]
    return render(request, "studies.html", {"studies": listed, "form": form})


def _study(token: str) -> Study:
    return get_object_or_404(Study, token=token, is_open=True, run__isnull=False)


@open_to(None, "GET POST")
def study(request: HttpRequest, token: str) -> HttpResponse:
    own = _study(token)
    if (participant := request.session.get(f"study-{own.id}")) is None:
        return _welcome(request, own)
    answers = Answer.objects.filter(participant=participant)
    if not (current := answers.filter(answered=None).select_related("question").order_by("position").first()):
        return render(request, "thanks.html", {"title": own.name})
    form = form_for(Answering, request)
    if current.question.is_argued:
        form.fields["working"].label = _("Your argument")
    if form.is_bound and request.POST.get("id") != str(current.id):
        return redirect("study", token)  # It was sent twice, or from a page that is out of date.
    if "pass" in request.POST or form.is_valid():
        response = "" if "pass" in request.POST else _response(current.question, **form.cleaned_data)
        answers.filter(id=current.id, answered=None).update(response=response, answered=timezone.now(), is_due=True)
        return redirect("study", token)
    return render(request, "question.html", {"study": own, "current": current, "total": answers.count(), "form": form})


def _welcome(request: HttpRequest, study: Study) -> HttpResponse:
    if "begin" not in request.POST:
        return render(request, "welcome.html", {"study": study, "size": min(study.size, study.question_set.count())})
    if not (uses := limits.PARTICIPANTS_FROM.take(request.META.get("REMOTE_ADDR"))):
        return refusal(request, 429, str(_("Too many people have come from your network today. Try again tomorrow.")))
    if not (participant := baselines.enrol(study)):
        limits.give_back(uses)
        return refusal(request, 429, str(_("This study has no more places. Thank you for coming.")))
    request.session[f"study-{study.id}"] = participant.id
    return redirect("study", study.token)


def _response(question: Question, working: str, answer: str) -> str:
    """As a model would write it, so that the same checker reads both.

    Working that would be taken for the answer, such as a boxed step, becomes a reasoning block.
    """
    bare = re.sub(r"(?i)^(?:answer|答案)\s*[:：]\s*", "", answer)
    whole = f"{working}\n\nAnswer: {bare}".strip()
    if not working or question.is_argued or verify(bare, whole).correct:
        return whole
    return f"<think>\n{working}\n</think>\n\nAnswer: {bare}"


@open_to(None)
def clip(request: HttpRequest, token: str, uid: UUID) -> HttpResponseBase:
    participant = request.session.get(f"study-{_study(token).id}", 0)
    if not (name := get_object_or_404(Answer, id=uid, participant=participant).question.clip):
        raise Http404
    return sent(request, baselines.clip_file(name))
