from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image

from chronicles.pictures.rewriting import BadPicture, rewritten
from chronicles.shared_screen.actions import open_link, revoke
from tests.chronicles.notebook.examples import picture_file, write
from tests.chronicles.sheets.examples import make

ORIENTATION, MAKE, TURNED_RIGHT = 0x0112, 0x010F, 6


def upload(person, page, file):
    url = reverse("page-picture", args=[person.table.pk, page.pk])
    return person.client.post(url, {"picture": file})


def test_a_photo_comes_out_upright_scaled_and_without_its_metadata():
    exif = Image.Exif()
    exif[ORIENTATION], exif[MAKE] = TURNED_RIGHT, "Anna’s phone".encode()

    data = rewritten(picture_file((4000, 3000), "JPEG", exif=exif, comment="at home"), 1600)

    image = Image.open(BytesIO(data))
    assert (image.format, image.size, dict(image.getexif())) == ("WEBP", (1200, 1600), {})
    assert b"Anna" not in data
    assert b"at home" not in data


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("PNG", "RGBA"),
        ("PNG", "I;16"),
        ("PNG", "P"),
        ("GIF", "P"),
        ("WEBP", "RGB"),
        ("JPEG", "CMYK"),
    ],
)
def test_pictures_are_taken_as_programs_save_them(kind, mode):
    data = rewritten(picture_file((90, 300), kind, mode), 64, is_square=True)

    assert Image.open(BytesIO(data)).size == (64, 64)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (lambda: BytesIO(b"<svg onload='alert(1)'/>"), "not a JPEG, PNG, WebP or GIF"),
        (lambda: picture_file(kind="TIFF"), "not a JPEG, PNG, WebP or GIF"),
        (lambda: BytesIO(picture_file((900, 900), "JPEG").read()[:2000]), "damaged or cut short"),
        (lambda: picture_file((8000, 8000), mode="1"), "8,000 × 8,000 pixels"),
    ],
)
def test_anything_else_is_refused_with_its_cause(file, message):
    with pytest.raises(BadPicture, match=message):
        rewritten(file(), 1600)


def test_a_picture_is_served_to_those_who_see_its_page_and_to_nobody_else(cast):
    page = write(cast.storyteller, "Map", audience="players", players=[cast.player.member])
    assert upload(cast.player, page, picture_file()).status_code == 404
    assert "not a JPEG" in upload(cast.storyteller, page, BytesIO(b"words")).text
    assert upload(cast.storyteller, page, picture_file()).status_code == 204
    open_link(cast.chronicle)
    tv = Client()
    tv.get(reverse("shared-screen", args=[cast.table.pk, cast.chronicle.shared_screen]))

    def answers():
        clients = [*(each.client for each in cast.seated), tv, cast.outsider.client, Client()]
        return [client.get(page.picture.address).status_code for client in clients]

    assert answers() == [200, 200, 404, 404, 404, 404]
    cast.storyteller.presses("page.save", page=page, title="Map", audience="everyone")
    assert answers() == [200, 200, 200, 200, 404, 404]
    revoke(cast.chronicle)
    assert answers()[3] == 404


def test_a_portrait_shows_on_the_card_and_in_the_order_once_its_npc_is_known(cast):
    prince = make(cast, "Prince", is_npc=True)
    url = reverse("portrait", args=[cast.table.pk, prince.pk])
    assert cast.player.client.post(url, {"picture": picture_file()}).status_code == 404
    cast.storyteller.client.post(url, {"picture": picture_file()})
    address = cast.storyteller.page().select_one("#panel-cast img")["src"]
    assert cast.player.client.get(address).status_code == 404

    cast.storyteller.presses("cast.bring-in", character=prince)
    cast.storyteller.presses("order.add-from-session", characters=[prince])
    cast.storyteller.presses("order.start")

    assert cast.player.client.get(address)["Content-Type"] == "image/webp"
    for panel in ["cast", "order-entries", "turn-strip"]:
        assert cast.player.page().select_one(f"#panel-{panel} img")["src"] == address
    cast.storyteller.client.post(url, {"remove": ""})
    assert cast.player.client.get(address).status_code == 404
