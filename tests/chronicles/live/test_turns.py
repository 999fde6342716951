import asyncio

from chronicles.live.turns import _ADMITTED_AT_ONCE, Turns


def test_sockets_go_first_then_rooms_that_are_behind_and_one_that_left_holds_up_nobody():
    served = []

    async def crowd():
        turns = Turns()

        async def wait(name, turn):
            async with turn:
                served.append(name)

        async with turns.to_admit():
            waiting = {
                "checked": turns.to_draw(lambda: False),
                "behind": turns.to_draw(lambda: True),
                "left": turns.to_draw(lambda: True),
                "socket": turns.to_admit(),
            }
            tasks = {name: asyncio.create_task(wait(name, turn)) for name, turn in waiting.items()}
            await asyncio.sleep(0)
            tasks["left"].cancel()
        await asyncio.gather(*tasks.values(), return_exceptions=True)

    asyncio.run(crowd())

    assert served == ["socket", "behind", "checked"]


def test_a_flood_of_sockets_is_let_in_many_at_once_and_then_the_newest_first():
    inside = []

    async def flood():
        turns, may_leave = Turns(), asyncio.Event()

        async def enter(number):
            async with turns.to_admit():
                inside.append(number)
                await may_leave.wait()

        tasks = [asyncio.create_task(enter(number)) for number in range(_ADMITTED_AT_ONCE + 3)]
        await asyncio.sleep(0)
        assert len(inside) == _ADMITTED_AT_ONCE
        may_leave.set()
        await asyncio.gather(*tasks)

    asyncio.run(flood())

    assert inside[_ADMITTED_AT_ONCE:] == [_ADMITTED_AT_ONCE + later for later in (2, 1, 0)]
