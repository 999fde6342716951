from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tabletwin.games.loading import check, shipped_names, shipped_source
from tabletwin.games.matches.actions import TEST_PLAY, start
from tabletwin.games.matches.models import Match
from tabletwin.games.workshop import actions, catalogue
from tabletwin.games.workshop.views import STARTER_NAMES
from tests.routes import routes_with

PIG = shipped_source("pig")


@pytest.fixture
def author(cast):
    return cast.player


@pytest.fixture
def design(author):
    author.client.post(reverse("game-copy", args=["pig"]))
    return author.user.designs.get()


def save(author, design, source, after, **more):
    form = {"source": source, "after": after, **more}
    return author.client.post(reverse("workshop-save", args=[design.pk]), form)


def test_the_library_has_each_game_with_its_players_and_its_setup(author, client):
    page = author.client.get(reverse("library")).text

    assert page.count("Open in the workshop") == len(shipped_names())
    assert "2 to 6 players · setup in 9 handling steps" in page
    assert "Reactions" in client.get(reverse("game-rules", args=["holdem"])).text
    assert "Units of time" in client.get(reverse("reading-a-game")).text


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"title": "liars"}, ["Liar’s dice"]),
        ({"players": 8}, ["Wreckers"]),
        ({"kind": "together", "players": 1}, ["Ashen Vale", "Last light"]),
        ({"kind": "campaign", "players": "many"}, ["Ashen Vale"]),
        ({"kind": "skill", "players": 7}, []),
    ],
)
def test_the_library_is_filtered_by_title_players_and_kind(client, db, query, names):
    page = BeautifulSoup(client.get(reverse("library"), query).text, "html.parser")

    assert [title.text for title in page.select("a[href$='/rules/'] h2")] == names


def test_every_game_in_the_library_has_a_picture_of_its_own(client, db):
    page = BeautifulSoup(client.get(reverse("library")).text, "html.parser")

    pictures = [client.get(image["src"]) for image in page.select(".cover img")]

    assert {picture["Content-Type"] for picture in pictures} == {"image/svg+xml"}
    drawings = {
        b"".join(map(ElementTree.tostring, ElementTree.fromstring(p.text)[1:])) for p in pictures
    }
    assert len(drawings) == len(shipped_names())


def test_a_flowchart_folds_and_downloads(client, db):
    url = reverse("game-flowchart", args=["holdem"])

    overview = BeautifulSoup(client.get(url).text, "html.parser")
    unfolding = overview.select_one(".wide-chart [aria-label='Unfold Setting up']")["href"]
    assert "Agree on a number" not in overview.text
    assert "Agree on a number" in client.get(url, {"all": 1}).text
    assert "Number of hands" in client.get(url + unfolding).text
    download = client.get(url, {"fold": "betting", "download": 1})

    assert download["Content-Disposition"] == 'attachment; filename="holdem.svg"'
    assert "Gather the bets" not in download.text


@pytest.mark.parametrize("starter", STARTER_NAMES)
def test_a_template_is_a_whole_game(author, starter):
    author.client.post(reverse("workshop-start", args=[starter]))

    assert check(author.user.designs.get().playable.source) == ()


def test_a_game_is_private_until_it_is_shared(cast, author, design):
    reader, rules = cast.outsider.client, reverse("game-rules", args=[design.pk])
    assert (
        reader.get(rules).status_code
        == reader.post(reverse("game-copy", args=[design.pk])).status_code
        == 404
    )

    author.client.post(reverse("workshop-share", args=[design.pk]), {"shared": "on"})

    assert reader.get(rules).status_code == 200
    for route, _ in routes_with("design_id"):
        assert reader.post(reverse(route, args=[design.pk])).status_code == 404


def test_only_publishing_changes_what_the_others_get(cast, author, design, monkeypatch):
    def theirs():
        return catalogue.find(cast.outsider.user, str(design.pk))

    monkeypatch.setattr(actions, "VERSIONS_KEPT", 1)
    hog = PIG.replace("Pig", "Hog")
    assert "which is published" in save(author, design, hog, 1, publish="on").text
    assert theirs().source == hog

    save(author, design, PIG.replace("Pig", "Experiment"), 2)
    assert (theirs().source, theirs().name) == (hog, "Hog")
    assert "Experiment" not in cast.outsider.client.get(reverse("library")).text

    assert "Saved, but not published" in save(author, design, "flow: [", 3, publish="on").text
    assert theirs().source == hog

    author.client.post(reverse("workshop-share", args=[design.pk]))
    assert theirs() is None


def test_each_model_of_the_tutorial_opens_in_the_workshop(author):
    page = author.client.get(reverse("game-manual", args=["tutorial"])).text
    buttons = BeautifulSoup(page, "html.parser").select("pre + p [formaction]")

    author.client.post(buttons[-1]["formaction"])

    assert len(buttons) == 5
    assert author.user.designs.get().playable.summary["name"] == "The hound"


def test_a_draft_with_errors_is_saved_and_the_library_keeps_the_last_good_one(author, design):
    broken = PIG.replace("me.score += pot", "me.scor += pot")

    assert "a draft with errors" in save(author, design, broken, 1).text

    editor = author.client.get(design.get_absolute_url()).text
    assert "Did you mean “score”?" in editor
    assert design.versions.first().source == broken
    assert catalogue.find(author.user, str(design.pk)).source == PIG


def test_two_tabs_cannot_overwrite_each_other_unnoticed(author, design):
    save(author, design, PIG.replace("Pig", "Hog"), 1)

    refused = save(author, design, PIG.replace("Pig", "Sow"), 1)

    assert "Version 2 was saved from another tab" in refused.text
    assert design.versions.count() == 2
    assert "version 3" in save(author, design, PIG.replace("Pig", "Sow"), 2).text
    assert (
        "Hog"
        in author.client.get(reverse("workshop-download", args=[design.pk]), {"version": 2}).text
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_upload_reads_the_same_however_it_was_saved(author, encoding):
    file = SimpleUploadedFile("pig.yaml", PIG.replace("\n", "\r\n").encode(encoding))

    author.client.post(reverse("workshop"), {"file": file})

    assert author.user.designs.get().playable.source == PIG


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"#" * 300_000, "larger than 256 KB"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "not a text file"),
        (b"a\0", "not a text"),
    ],
    ids=len,
)
def test_what_cannot_be_a_draft_is_refused(author, data, message):
    response = author.client.post(reverse("workshop"), {"file": SimpleUploadedFile("x.yaml", data)})

    assert message in response.text
    assert not author.user.designs.exists()


def test_the_site_serves_the_tutorial_and_the_reference(client, db):
    tutorial = client.get(reverse("game-manual", args=["tutorial"])).text
    reference = reverse("game-manual", args=["language"])

    assert f'<a href="{reference}">the reference</a>' in tutorial
    assert '<h3 id="loops">' in client.get(reference).text
    assert client.get(reverse("game-manual", args=["engine"])).status_code == 404


def test_play_uses_its_table_again_unless_a_match_is_under_way_there(author):
    def table():
        return author.client.post(reverse("game-play", args=["pig"])).url

    first = table()
    assert table() == first
    start(Match.objects.get(key="pig"))
    assert table() != first


def test_test_play_keeps_to_one_table(author, design):
    for target in ("default: 100", "default: 5"):
        source = PIG.replace("default: 100", target)
        author.client.post(reverse("workshop-play", args=[design.pk]), {"source": source})
        start(Match.objects.get(key=TEST_PLAY))

    assert Match.objects.get(key=TEST_PLAY).options == {"target": "5"}
