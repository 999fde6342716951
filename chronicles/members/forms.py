from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.db import IntegrityError, transaction

from chronicles.members import guests
from chronicles.members.models import NAME_LENGTH, USERNAME_TAKEN, User, fold

EMAIL_HELP = "Optional. It is used only to reset your password."
WRONG_PASSWORD = "That is not your password."


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        "inactive": "That account is switched off. Ask whoever runs this site.",
        "invalid_login": "That username and password do not match.",
    }

    leaves_seats = forms.BooleanField(required=False)

    def __init__(self, request: Any = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(request, *args, **kwargs)
        self.guest = guests.guest_of(self.request) if self.request else None
        if not (self.guest and (seats := guests.describe(self.guest.seats.all()))):
            del self.fields["leaves_seats"]
            return
        field = self.fields["leaves_seats"]
        field.label = "Leave that seat behind"
        field.help_text = (
            f"This browser holds the seat of {seats}. It goes with you to your account, "
            "unless you tick this. Only a seat link can then bring it back."
        )

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if cleaned.get("leaves_seats"):
            self.guest = None
        if (
            self.guest
            and self.user_cache
            and (twice := guests.clashes(self.guest, self.user_cache))
        ):
            raise forms.ValidationError(
                f"That account already sits at the same table as {guests.describe(twice)}, "
                "and cannot hold both seats. Tick the box below, or use another browser."
            )
        return cleaned


class KeepsPasswords(forms.BaseForm):
    """A mistake in one field does not make somebody type their new password twice again."""

    error_messages: Any = {
        "password_mismatch": "The two passwords differ. Type the same one in both.",
        "password_incorrect": WRONG_PASSWORD,
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field.widget, forms.PasswordInput):
                field.widget.render_value = True
                field.help_text = "At least 8 characters." if name.endswith("1") else ""


class SignUpForm(KeepsPasswords, auth.BaseUserCreationForm[User]):
    """Makes an account, or gives a guest's account a username and a password."""

    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth.UsernameField}
        help_texts = {"username": "Letters, digits and @ . + - _ only.", "email": EMAIL_HELP}
        error_messages = {
            "username": {
                "invalid": "A username takes only letters, digits and @ . + - _, with no spaces.",
                "unique": USERNAME_TAKEN,
            }
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""
        if not settings.EMAIL_URL:
            del self.fields["email"]

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if (
            User.objects.filter(folded_username=fold(username))
            .exclude(pk=self.instance.pk)
            .exists()
        ):
            raise forms.ValidationError(USERNAME_TAKEN)
        return username

    def try_to_save(self) -> User | None:
        """None if it is not valid, or if somebody took the name a moment after it was checked."""
        if not self.is_valid():
            return None
        user = self.save(commit=False)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            self.add_error("username", USERNAME_TAKEN)
            return None
        return user


class ChangePasswordForm(KeepsPasswords, auth.PasswordChangeForm):
    def try_to_save(self) -> object:
        return self.save() if self.is_valid() else None


class NewPasswordForm(KeepsPasswords, auth.SetPasswordForm):  # type: ignore[type-arg]
    pass


class EmailForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["email"]
        help_texts = {"email": EMAIL_HELP}


class DeleteAccountForm(forms.Form):
    password = forms.CharField(strip=False, widget=forms.PasswordInput)

    def __init__(self, data: Any, *, user: User) -> None:
        super().__init__(data)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(WRONG_PASSWORD)


class JoinForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=NAME_LENGTH,
        help_text="What the others at the table call you.",
        widget=forms.TextInput({"autofocus": True, "autocomplete": "nickname"}),
    )
