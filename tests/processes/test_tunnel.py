"""`serve --public-url` behind a real proxy."""

import os
import shutil
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from tests.cast import PASSWORD
from tests.server import Server
from tests.services import eventually, free_port

pytestmark = pytest.mark.thorough

PUBLIC = "https://table.example"
TUNNEL = """
{{
    admin off
    default_bind 127.0.0.1
}}
:{port} {{
    reverse_proxy 127.0.0.1:{site} {{
        header_up X-Forwarded-Proto https
    }}
}}
"""


def sign_in(port, origin, password):
    token = "t" * 32
    fields = {"username": "host", "password": password, "csrfmiddlewaretoken": token}
    headers = {
        "Host": origin.partition("//")[2],
        "Origin": origin,
        "Cookie": f"csrftoken={token}",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    connection = HTTPConnection("127.0.0.1", port)
    try:
        connection.request("POST", "/sign-in/", urlencode(fields), headers)
        return connection.getresponse().status
    finally:
        connection.close()


def test_a_stranger_who_comes_through_the_tunnel_cannot_lock_the_host_out(tmp_path, migrated):
    if not shutil.which("caddy"):
        pytest.skip("Install Caddy (apt install caddy).")
    shutil.copytree(migrated, tmp_path / "data")
    folders = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))
    with Server(tmp_path, "--public-url", PUBLIC) as site:
        site.run("shell", "--command", f"User.objects.create_user('host', password={PASSWORD!r})")
        port = free_port()
        (tmp_path / "Caddyfile").write_text(TUNNEL.format(port=port, site=site.port))
        with subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=os.environ | folders) as caddy:
            try:
                eventually(lambda: sign_in(port, PUBLIC, "wrong"), despite=ConnectionError)
                answers = [sign_in(port, PUBLIC, f"wrong {number}") for number in range(6)]
            finally:
                caddy.terminate()

        assert answers[-1] == 429
        assert sign_in(site.port, site.url, PASSWORD) == 302
