from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth

from chronicles.members.models import NAME_LENGTH, User

EMAIL_HELP = "Optional. It is used only to reset your password."


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match.",
    }


class KeepsPasswords(forms.BaseForm):
    """A mistake in one field does not make somebody type their new password twice again."""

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

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""
        if not settings.EMAIL_URL:
            del self.fields["email"]

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError("That username is taken.")
        return username


class ChangePasswordForm(KeepsPasswords, auth.PasswordChangeForm):
    pass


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
            raise forms.ValidationError("That is not your password.")


class JoinForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=NAME_LENGTH,
        help_text="What the others at the table call you.",
        widget=forms.TextInput({"autofocus": True, "autocomplete": "nickname"}),
    )
