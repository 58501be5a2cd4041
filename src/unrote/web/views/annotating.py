"""Uploading a clip, marking it, and saving its questions."""

import shutil
from pathlib import PurePath
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from unrote.benchmarks.clips import is_clip
from unrote.core.errors import UnroteError
from unrote.core.files import replacing
from unrote.web import annotating, jobs, limits
from unrote.web.access import Request, open_to, refusal
from unrote.web.models import Role, Upload
from unrote.web.views.files import sent
from unrote.web.views.forms import form_for, language, refuse_early, within

MOST_POINTS = 12

_BESIDE_THE_CLIP = 100_000
"""Bytes for the rest of its form."""
_NAME = r"^[^\W\d_][\w '’-]*\Z"


class Uploading(forms.Form):
    file = forms.FileField(label=_("Clip"), widget=forms.FileInput({"accept": "video/*,.mkv"}))
    fps = forms.FloatField(
        label=_("True frame rate"),
        help_text=_("Only for slow motion, or if the file has it wrong."),
        min_value=0.001,
        max_value=10**6,
        required=False,
    )

    def clean_file(self) -> Any:
        if not is_clip((file := self.cleaned_data["file"]).name):
            raise forms.ValidationError(_("Choose a video file, such as MP4 or MOV."))
        if file.size > limits.CLIP_BYTES:
            raise forms.ValidationError(limits.too_large(limits.CLIP_BYTES))
        return file


def _pixel(label: str) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=8192)


class Scaling(forms.Form):
    name = forms.RegexField(_NAME, label=_("What it is"), max_length=60, strip=True)
    length = forms.CharField(label=_("Its length, such as 30 cm"), max_length=30)
    x1, y1, x2, y2 = map(_pixel, ("x₁", "y₁", "x₂", "y₂"))

    def clean_length(self) -> str:
        from unrote.measuring.notation import read_length

        try:
            read_length("", length := str(self.cleaned_data["length"]))
        except UnroteError:
            raise forms.ValidationError(_("Give a length above 0, with its unit.")) from None
        return length


class Pointing(forms.Form):
    name = forms.RegexField(_NAME, label=_("What it is"), max_length=60, strip=True)
    frame = forms.IntegerField(label=_("Frame"), min_value=0, max_value=limits.CLIP_FRAMES)
    x, y = map(_pixel, "xy")


def _own(request: Request) -> QuerySet[Upload]:
    """Graders may see everyone's."""
    return Upload.objects.all() if request.user.is_grader else Upload.objects.filter(owner=request.user)


@open_to(Role.CONTRIBUTOR, "GET POST", limits.CLIP_BYTES + _BESIDE_THE_CLIP)
def uploads(request: Request) -> HttpResponse:
    if not annotating.is_possible():
        return refusal(request, 501, str(_("This site was installed without the extra “video”.")))
    if (form := form_for(Uploading, request)).is_valid() and within(limits.UPLOADS, request, form):
        return redirect("upload", _stored(request, **form.cleaned_data).id)
    refuse_early(form.fields["file"], limits.CLIP_BYTES, limits.too_large(limits.CLIP_BYTES))
    listed = _own(request).select_related("owner").defer("footage", "found").order_by("-created")[:200]
    most = {"megabytes": limits.CLIP_BYTES // 10**6, "frames": limits.CLIP_FRAMES, "clips": limits.UPLOADS.most}
    return render(request, "uploads.html", {"form": form, "uploads": listed, "most": most})


def _stored(request: Request, file: "UploadedFile[bytes]", fps: float | None) -> Upload:
    name = PurePath(file.name or "")
    upload = Upload(owner=request.user, name=name.name.replace("\0", ""), suffix=name.suffix.lower(), fps=fps)
    with replacing(upload.file) as draft, draft.open("wb") as copy:
        copy.writelines(file.chunks())
    upload.save()
    jobs.start("frames", upload.id, lang=language())
    return upload


@open_to(Role.CONTRIBUTOR, "GET POST")
def upload(request: Request, uid: UUID) -> HttpResponse:
    own = get_object_or_404(_own(request), id=uid)
    if "delete" in request.POST and (own.owner == request.user or request.user.is_administrator):
        shutil.rmtree(own.folder, ignore_errors=True)
        own.delete()
        return redirect("uploads")
    if not own.footage:
        return render(
            request, "waiting.html", {"title": own.name, "job": jobs.latest(uid, "frames"), "deletable": True}
        )
    scale, point = (
        form_for(Scaling, request, "scale", initial=own.marks.get("scale")),
        form_for(Pointing, request, "point"),
    )
    if "save" in request.POST and own.found:
        chosen = [row for row in own.found["questions"] if row["id"] in request.POST.getlist("question")]
        Upload.objects.filter(id=uid).update(saved=chosen)
        messages.success(request, _("Saved."))
        return redirect("upload", uid)
    if (scale.is_valid() or point.is_valid() or "remove" in request.POST) and _marked(request, uid, scale, point):
        return redirect(reverse("upload", args=[uid]) + (f"#{point.cleaned_data['frame']}" if point.is_valid() else ""))
    data = own.footage | {"marks": own.marks, "tracks": own.found["tracks"] if own.found else {}}
    context = {"upload": own, "scale": scale, "point": point, "data": data, "saved": [row["id"] for row in own.saved]}
    return render(request, "upload.html", context | {"job": jobs.latest(uid, "measure"), "outputs": annotating.OUTPUTS})


def _marked(request: Request, uid: UUID, scale: Scaling, point: Pointing) -> bool:
    """Unless that would pass a limit. A further point on a thing corrects its track."""
    if not (uses := limits.MEASUREMENTS.take(request.user.id)):
        messages.info(request, limits.MEASUREMENTS.reached)
        return False
    with transaction.atomic():
        own = Upload.objects.select_for_update().get(id=uid)
        marks = own.marks
        gone = request.POST.get("remove") or (point.is_valid() and "{name}@{frame}".format(**point.cleaned_data))
        points = [each for each in marks.get("points", ()) if "{name}@{frame}".format(**each) != gone]
        if point.is_valid() and len(points) >= MOST_POINTS:
            messages.info(request, _("A clip may have {n} points.").format(n=MOST_POINTS))
            limits.give_back(uses)
            return False
        # A saved question is known by its wording, and would not be found again in the other language.
        lang = marks["lang"] if own.saved else language()
        marks |= {"points": points + ([point.cleaned_data] if point.is_valid() else []), "lang": lang}
        Upload.objects.filter(id=uid).update(
            marks=marks | ({"scale": scale.cleaned_data} if scale.is_valid() else {}), found=None
        )
    if marks["points"] and (scale.is_valid() or "scale" in marks):
        jobs.start("measure", uid)
    return True


@open_to(Role.CONTRIBUTOR)
def frame(request: Request, uid: UUID, number: int) -> HttpResponseBase:
    own = get_object_or_404(_own(request).only("id"), id=uid)
    response = sent(request, annotating.frame_file(own, min(number, limits.CLIP_FRAMES)))
    response["Cache-Control"] = "private, max-age=3600"
    return response


@open_to(Role.CONTRIBUTOR)
def output(request: Request, uid: UUID, name: str) -> HttpResponseBase:
    if name not in annotating.OUTPUTS:
        raise Http404
    return sent(request, annotating.output_file(get_object_or_404(_own(request), id=uid), name))


@open_to(Role.CONTRIBUTOR)
def questions(request: Request) -> HttpResponseBase:
    return FileResponse(
        annotating.archive(_own(request).order_by("created")), as_attachment=True, filename="questions.zip"
    )
