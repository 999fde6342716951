import pytest

from tests.cast import Cast
from tests.chronicles.contests.scenes import PISTOL, npc
from tests.chronicles.sheets.examples import make


@pytest.fixture
def cast(db):
    return Cast("custom")


@pytest.fixture
def mara(cast):
    return make(cast, "Mara", cast.player, Firearms=2, Dexterity=2, saved_rolls=[PISTOL])


@pytest.fixture
def thug(cast):
    return npc(cast, is_mortal=True, saved_rolls=[PISTOL], Health=5)
