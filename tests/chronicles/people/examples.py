from chronicles.members.models import Member
from tests.examples import EVERYONE, Example


def furnish(cast):
    cast.storyteller.presses("coterie.save", name="Anarchs", members=[cast.player.member])
    cast.storyteller.presses("coterie.save", name="Court", members=[cast.other_player.member])


EXAMPLES = {
    "member.set-role": Example(
        data=lambda cast: {"seat": cast.other_player.member, "role": "storyteller"}
    ),
    "member.remove": Example(data=lambda cast: {"seat": cast.other_player.member}),
    "member.leave": Example(
        EVERYONE, prepare=lambda cast: cast.seat("Deputy", role=Member.Role.STORYTELLER)
    ),
    "member.rename": Example(EVERYONE),
    "coterie.save": Example(
        data=lambda cast: {
            "coterie": cast.chronicle.coteries.first(),
            "members": [cast.other_player.member],
        }
    ),
}
