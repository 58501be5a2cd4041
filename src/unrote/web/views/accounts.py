"""Signing in, joining, and the administrator's list of accounts."""

from typing import Any

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, PasswordChangeForm, SetPasswordForm
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.i18n import set_language

from unrote.web import invitations, limits
from unrote.web.access import Request, open_to, refusal
from unrote.web.models import Invitation, Role, User
from unrote.web.settings import SITE
from unrote.web.views.forms import form_for, number_in

language = open_to(None, "POST")(set_language)


class Joining(BaseUserCreationForm):  # type: ignore[type-arg]  # It is not generic at run time.
    class Meta:
        model, fields = User, ("username",)

    def clean_username(self) -> str:
        if User.objects.filter(username__iexact=(name := str(self.cleaned_data["username"]))).exists():
            raise forms.ValidationError(_("That name is taken."))
        return name


class Inviting(forms.Form):
    role = forms.TypedChoiceField(label=_("Role"), choices=Role.choices, coerce=int)
    uses = forms.IntegerField(label=_("How many people may use it"), min_value=1, max_value=10_000, initial=1)
    days = forms.IntegerField(label=_("For how many days"), min_value=1, max_value=365, initial=14)


class Standing(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int)
    adjudicates = forms.BooleanField(required=False)
    is_active = forms.BooleanField(required=False)


def full_address(request: HttpRequest, path: str) -> str:
    return SITE.url + path if SITE.url else request.build_absolute_uri(path)


@open_to(Role.CONTRIBUTOR)
def home(request: Request) -> HttpResponse:
    return render(request, "home.html")


@open_to(None, "GET POST")
def sign_in(request: HttpRequest) -> HttpResponse:
    form = _labelled(AuthenticationForm(request, request.POST if request.method == "POST" else None))
    if form.is_bound:
        name = User.normalize_username(request.POST.get("username", "")).strip().lower()
        tries = limits.SIGN_INS_FROM.take(request.META.get("REMOTE_ADDR"))
        if not tries or not (own := limits.SIGN_INS.take(name)):
            return _too_many_attempts(request)
        if form.is_valid():
            limits.give_back(tries + own)
            auth.login(request, form.get_user())
            onward = request.GET.get("next", "")
            return redirect(onward if onward[:1] == "/" and url_has_allowed_host_and_scheme(onward, None) else "/")
    return render(
        request, "form.html", {"title": _("Sign in"), "form": form, "lead": _("An account needs an invitation.")}
    )


@open_to(None, "POST")
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


@open_to(None, "GET POST")
def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (invitation := invitations.find(token)):
        raise Http404
    known = invitation.user
    form = form_for(SetPasswordForm, request, user=known) if known else form_for(Joining, request)
    if form.is_valid():
        user = form.save(commit=False)
        user.role = known.role if known else invitation.role
        try:
            with transaction.atomic():
                if not invitations.use(invitation):
                    raise Http404
                user.save()
        except IntegrityError:
            form.add_error(None, _("That name is taken."))
        else:
            auth.login(request, user)
            return redirect("home")
    title, lead = (
        (_("Set a new password"), known.username) if known else (_("Make your account"), Role(invitation.role).label)
    )
    return render(request, "form.html", {"title": title, "lead": lead, "form": _labelled(form)})


@open_to(Role.CONTRIBUTOR, "GET POST")
def password(request: Request) -> HttpResponse:
    form = form_for(PasswordChangeForm, request, user=request.user)
    if form.is_bound:
        if not (tries := limits.SIGN_INS.take(request.user.username.lower())):
            return _too_many_attempts(request)
        if not form.has_error("old_password"):
            limits.give_back(tries)
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, _("Your password is changed."))
        return redirect("home")
    return render(request, "form.html", {"title": _("Set a new password"), "form": _labelled(form)})


def _too_many_attempts(request: HttpRequest) -> HttpResponse:
    return refusal(request, 429, str(_("There have been too many attempts. Try again in 15 minutes.")))


def _labelled(form: Any) -> Any:
    for name, field in form.fields.items():
        field.help_text = _("At least 10 characters.") if name.endswith("password1") else ""
        field.label = _("User name") if name == "username" else field.label
    return form


@open_to(Role.ADMINISTRATOR, "GET POST")
def accounts(request: Request) -> HttpResponse:
    form = form_for(Inviting, request, "invite")
    if form.is_valid():
        return _showing_link(request, invitations.invite(**form.cleaned_data))
    if (number := number_in(request.POST.get("revoke"))) is not None:
        Invitation.objects.filter(id=number).delete()
        return redirect("accounts")
    listed = {"accounts": User.objects.order_by("-role", "username"), "invitations": invitations.valid().order_by("id")}
    return render(request, "accounts.html", listed | {"form": form, "roles": Role.choices})


@open_to(Role.ADMINISTRATOR, "POST")
def account(request: Request, number: int) -> HttpResponse:
    """Administrators cannot change their own standing, so one always remains."""
    user = get_object_or_404(User.objects.exclude(id=request.user.id), id=number)
    if "reset" in request.POST:
        return _showing_link(request, invitations.invite(user.role, user=user))
    if (form := Standing(request.POST)).is_valid():
        User.objects.filter(id=user.id).update(**form.cleaned_data)
        messages.success(request, _("Saved."))
    return redirect("accounts")


def _showing_link(request: Request, path: str) -> HttpResponse:
    text = _("Send this link. It will not be shown again: {link}")
    messages.success(request, text.format(link=full_address(request, path)))
    return redirect("accounts")
