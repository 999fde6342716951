from chronicles.live.publishing import MEMBERS, announce
from chronicles.members.models import Chronicle, new_token


def open_link(chronicle: Chronicle) -> None:
    if not chronicle.shared_screen:
        _store(chronicle, new_token())


def revoke(chronicle: Chronicle) -> None:
    _store(chronicle, "")


def _store(chronicle: Chronicle, token: str) -> None:
    chronicle.shared_screen = token
    chronicle.save(update_fields=["shared_screen"])
    announce(chronicle.pk, MEMBERS)
