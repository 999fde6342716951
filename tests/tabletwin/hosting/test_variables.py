import runpy

import pytest

from tabletwin.hosting import variables
from tabletwin.hosting.errors import Obstacle


@pytest.mark.parametrize(("given", "read"), [("TRUE", True), (" off ", False), ("", "default")])
def test_a_flag_forgives_case_and_an_empty_one_is_the_default(monkeypatch, given, read):
    monkeypatch.setenv("TABLETWIN_LAN", given)

    assert variables.flag("TABLETWIN_LAN", "default") == read


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("TABLETWIN_SIGN_UP", "open"),
        ("DATABASE_URL", "mysql://host/site"),
        ("DATABASE_URL", "postgresql://user:hush/hush@host/site"),
        ("DATABASE_URL", "postgresql://user:12/hush@host/site"),
        ("DATABASE_URL", "postgresql://user:hush#@host/site"),
        ("REDIS_URL", "redis://host:6379/abc"),
        ("EMAIL_URL", "127.0.0.1:25"),
        ("EMAIL_URL", "smtp://user:hush@host:abc"),
    ],
)
def test_a_wrong_setting_is_named_and_its_password_is_not(monkeypatch, name, given):
    monkeypatch.setenv(name, given)

    with pytest.raises(Obstacle, match=f"^{name} must be ") as refusal:
        runpy.run_path(variables.__file__.replace("hosting/variables", "settings"))

    assert "hush" not in str(refusal.value)
