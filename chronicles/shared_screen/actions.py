from chronicles.members.actions import set_shared_screen
from chronicles.members.models import Chronicle, new_token


def open_link(chronicle: Chronicle) -> None:
    if not chronicle.shared_screen:
        set_shared_screen(chronicle, new_token())


def revoke(chronicle: Chronicle) -> None:
    set_shared_screen(chronicle, "")
