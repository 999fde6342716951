import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.processes import large
from tests.services import eventually

pytestmark = pytest.mark.thorough

LINES = "SELECT count(*) FROM chronicles_line"


def test_a_long_feed_is_exported_and_imported_in_little_memory(own_server, visitors, tmp_path):
    campaign, file = large.Campaign(visitors, own_server, 40_000), tmp_path / "chronicle.json"
    lines = large.query(own_server, LINES)

    assert large.memory_growth(own_server, lambda: campaign.export(file, stalls_for=2)) < 15
    assert large.memory_growth(own_server, lambda: campaign.upload(file)) < 40

    assert len(json.loads(file.read_bytes())["rows"]["chronicles.line"]) == lines
    assert large.query(own_server, LINES) == 2 * lines


def test_an_import_that_is_killed_half_way_is_never_seen_and_is_cleared(
    own_server, visitors, tmp_path
):
    campaign, file = large.Campaign(visitors, own_server, 10_000), tmp_path / "chronicle.json"
    campaign.export(file)
    counts = [LINES, "SELECT count(*) FROM chronicles_user"]
    before = [large.query(own_server, each) for each in counts]

    with ThreadPoolExecutor() as threads:
        threads.submit(campaign.upload, file)
        eventually(lambda: large.query(own_server, LINES) > before[0])
        own_server.stop(signal.SIGKILL)
    own_server.start()

    assert not large.is_cleared(own_server)
    assert campaign.storyteller.get("/").count("Ashes over the Harbour") == 1
    ten_minutes_on = "SET discard_after = datetime(discard_after, '-10 minutes')"
    large.query(own_server, f"UPDATE chronicles_chronicle {ten_minutes_on}")
    eventually(lambda: large.is_cleared(own_server))
    assert [large.query(own_server, each) for each in counts] == before


@pytest.mark.parametrize(
    "start",
    ["[", '{"rows": {"chronicles.line": [', '{"rows": {"chronicles.line": [{"drawn": ['],
    ids=["alone", "as rows", "in a row"],
)
def test_megabytes_of_empty_objects_are_refused_in_little_memory(server, visitors, tmp_path, start):
    campaign, file, pages = large.Campaign(visitors, server, 0), tmp_path / "empty.json", []
    file.write_text(start + "{}," * 16_000_000)

    assert large.memory_growth(server, lambda: pages.append(campaign.upload(file))) < 40
    assert "Nothing was imported" in pages[0]
