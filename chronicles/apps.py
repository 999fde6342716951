from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class ChroniclesConfig(AppConfig):
    name = "chronicles"

    def ready(self) -> None:
        from chronicles.members.accounts import end_session

        user_logged_out.connect(end_session)
