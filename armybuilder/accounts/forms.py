"""The forms of an account. A password is typed once: a slip is mended by resetting it."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import password_validation

from .models import User, caseless

_ADVICE = "At least 8 characters, and not a common one."


def _password(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=help_text, label_suffix="")


def _email(help_text: str = "", *, required: bool = False) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(
        label="E-mail", max_length=254, required=required, widget=widget, help_text=help_text, label_suffix=""
    )


def _username(help_text: str = "") -> forms.CharField:
    return auth_forms.UsernameField(label="Username", max_length=150, help_text=help_text, label_suffix="")


def _check_strength(form: forms.BaseForm, field: str, user: User) -> None:
    if password := form.cleaned_data.get(field):
        try:
            password_validation.validate_password(password, user)
        except forms.ValidationError as weak:
            form.add_error(field, weak)


class SignIn(auth_forms.AuthenticationForm):
    username = _username()
    password = _password("Password", "current-password")
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match an account.",
    }

    def clean_username(self) -> str:
        """Phones add capitals, so they do not count, except between accounts that differ in nothing else."""
        typed: str = self.cleaned_data["username"]
        names = list(User.objects.filter(caseless_name=caseless(typed)).values_list("username", flat=True))
        return names[0] if len(names) == 1 else typed


class SignUp(forms.Form):
    TAKEN = "That username is taken. Choose another, or sign in."

    username = _username("Letters, digits and @ . + - _")
    password = _password("Password", "new-password", _ADVICE)
    email = _email("Optional. It is used only if you forget how to sign in.")

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        User._meta.get_field("username").run_validators(name)
        if User.objects.filter(caseless_name=caseless(name)).exists():
            raise forms.ValidationError(self.TAKEN)
        return name

    def clean(self) -> None:
        data = self.cleaned_data
        _check_strength(self, "password", User(username=data.get("username", ""), email=data.get("email", "")))


class _ForUser(forms.Form):
    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def _own_password(self, field: str) -> str:
        password: str = self.cleaned_data[field]
        if not self.user.check_password(password):
            raise forms.ValidationError("That is not your password.")
        return password


class SetPassword(_ForUser):
    new_password = _password("New password", "new-password", _ADVICE)

    def clean(self) -> None:
        _check_strength(self, "new_password", self.user)

    def save(self) -> User:
        self.user.set_password(self.cleaned_data["new_password"])
        self.user.save(update_fields=["password"])
        return self.user


class ChangePassword(SetPassword):
    old_password = _password("Current password", "current-password")
    field_order = ["old_password", "new_password"]

    def clean_old_password(self) -> str:
        return self._own_password("old_password")


class Confirm(_ForUser):
    """Asks for the password before a step that someone at an unlocked screen should not take."""

    password = _password("Password", "current-password")

    def clean_password(self) -> str:
        return self._own_password("password")


class ChangeEmail(Confirm):
    email = _email("Leave it empty to keep no address.")
    field_order = ["email", "password"]


class AskForReset(auth_forms.PasswordResetForm):
    email = _email(required=True)
