"""How much a visitor may send, and how often."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from unrote.core.seeds import digest
from unrote.web.models import Use
from unrote.web.settings import SITE

FORM_BYTES = 1_000_000
CLIP_BYTES, CLIP_FRAMES = 200_000_000, 2000
STATEMENT, RESPONSE, COMMENT = 8000, 60_000, 2000
"""In characters."""

_DAY, _QUARTER = timedelta(days=1), timedelta(minutes=15)


def too_large(most_bytes: int) -> str:
    return _("That is too large. The limit is {n} MB.").format(n=most_bytes // 10**6)


class Limit(NamedTuple):
    name: str
    most: int
    period: timedelta

    @property
    def reached(self) -> str:
        return _("You have reached the day's limit of {n}.").format(n=self.most)

    def left(self, whose: object) -> int:
        return self.most - Use.objects.filter(key=self._key(whose), created__gt=timezone.now() - self.period).count()

    def take(self, whose: object, count: int = 1) -> list[Use]:
        """Nothing if that would pass the limit. Uses are stored and then counted, so that a race cannot pass it."""
        if count > self.left(whose):
            return []
        with transaction.atomic():
            Use.objects.filter(created__lt=timezone.now() - _DAY).delete()
            uses = Use.objects.bulk_create(Use(key=self._key(whose)) for _ in range(count))
        if self.left(whose) < 0:
            give_back(uses)
            return []
        return uses

    def _key(self, whose: object) -> str:
        return digest(self.name, str(whose))


def give_back(uses: list[Use]) -> None:
    Use.objects.filter(id__in=[each.id for each in uses]).delete()


SIGN_INS = Limit("sign-in", 10, _QUARTER)
"""Failures, for one name."""
SIGN_INS_FROM = Limit("sign-in from", 100, _QUARTER)
PARTICIPANTS_FROM = Limit("participant from", 200, _DAY)
UPLOADS = Limit("upload", 20, _DAY)
MEASUREMENTS = Limit("measurement", 300, _DAY)
CONTRIBUTIONS = Limit("contribution", 50, _DAY)
STEERING = Limit("steering", 200, _DAY)
"""New notebooks, hints and candidates."""
CALLS = Limit("call", SITE.daily_calls, _DAY)
