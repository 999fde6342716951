"""Django's checks of a new password, in the table's words."""

from django.contrib.auth import password_validation


class LongEnough(password_validation.MinimumLengthValidator):
    def get_error_message(self) -> str:
        return f"That is too short. A password takes {self.min_length} characters or more."


class Uncommon(password_validation.CommonPasswordValidator):
    def get_error_message(self) -> str:
        return "Many people use that password, so it is easy to guess. Choose another."
