import json
from io import StringIO

import pytest
from bs4 import BeautifulSoup
from django.core.management import call_command
from django.test import Client

from chronicles.tables.models import Table


@pytest.mark.django_db(transaction=True)
def test_the_demo_is_a_table_in_mid_session_with_a_link_to_each_seat():
    output = StringIO()

    call_command("demo", "--json", stdout=output)

    links, table = json.loads(output.getvalue()), Table.objects.get()
    pages = [
        Client().post(path, follow=True).text for path in [links["storyteller"], *links["players"]]
    ]
    assert ["Pause table" in page for page in pages] == [True, False, False, False]
    bar = BeautifulSoup(pages[1], "html.parser").find(id="panel-pinned-counters")
    assert bar.get_text(" ").split() == ["Danger", "2/5", "-1", "+1"]
    assert table.chronicle.kind == "v5"
    assert [bool(each.ended_at) for each in table.sessions.all()] == [False, True]
    assert table.characters.filter(player__isnull=False).count() == 3
    assert table.characters.filter(is_npc=True).count() == 2
    assert not table.entries.exists()
    opening = BeautifulSoup(pages[0], "html.parser")
    assert len(opening.select("#panel-cast img.portrait")) == 5
    for words in [
        "Last time",
        "earned 8 experience",
        "Mara finds blood",
        "Ilse asks for Stealth 1",
    ]:
        assert words in opening.get_text()
