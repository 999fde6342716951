from datetime import timedelta
from uuid import UUID, uuid5

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from chronicles.live.prepared import prepared
from chronicles.live.storing import store
from chronicles.receipts.models import Receipt, Submission

KEPT_FOR = timedelta(days=1)


def find(table_id: UUID, once: str) -> Receipt | None:
    """Call this, `keep` and `settle` under the table's lock."""
    return next(iter(_receipts(uuid5(table_id, once))), None)


@prepared
def _receipts(key: UUID) -> QuerySet[Receipt]:
    return Receipt.objects.filter(pk=key)


def keep(table_id: UUID, once: str, message: str) -> None:
    store(Receipt(pk=uuid5(table_id, once), has_landed=True, message=message))


def settle(table_id: UUID, once: str) -> Receipt:
    """Say whether a press landed, and see to it that the answer stays true."""
    return Receipt.objects.get_or_create(pk=uuid5(table_id, once), defaults={"has_landed": False})[
        0
    ]


def claim_form(form_key: str) -> bool:
    """False if another request has the same form in hand, or had."""
    try:
        with transaction.atomic():
            Submission.objects.create(form_key=form_key)
    except IntegrityError:
        return False
    return True


def release_form(form_key: str) -> None:
    Submission.objects.filter(pk=form_key).delete()


def finish_form(submission: Submission) -> None:
    submission.save()


def forget_forms(user_id: int) -> None:
    Submission.objects.filter(user=user_id).delete()


def purge() -> None:
    too_old = timezone.now() - KEPT_FOR
    Receipt.objects.filter(day__lt=too_old.date()).delete()
    Submission.objects.filter(sent_at__lt=too_old).delete()
