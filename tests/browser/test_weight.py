import pytest

from tests.browser.devices import wait_until_live

MOST_BYTES = 150_000


@pytest.mark.parametrize("role", ["storyteller", "player"])
def test_a_first_visit_to_the_table_transfers_little(devices, role, request):
    seated = request.getfixturevalue(role)
    page = devices.new(storage_state=seated.context.storage_state())
    sizes, responses = [], []
    page.on("websocket", lambda s: s.on("framereceived", lambda frame: sizes.append(len(frame))))
    page.on("requestfinished", lambda done: responses.append(done))

    page.goto(seated.url, wait_until="networkidle")
    wait_until_live(page)

    for each in responses:
        sizes += [each.sizes()["responseHeadersSize"], each.sizes()["responseBodySize"]]
    assert 30_000 < sum(sizes) < MOST_BYTES
