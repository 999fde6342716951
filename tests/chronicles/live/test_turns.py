import asyncio

from chronicles.live.turns import Turns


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
                "left": turns.to_admit(),
                "socket": turns.to_admit(),
            }
            tasks = {name: asyncio.create_task(wait(name, turn)) for name, turn in waiting.items()}
            await asyncio.sleep(0)
            tasks["left"].cancel()
        await asyncio.gather(*tasks.values(), return_exceptions=True)

    asyncio.run(crowd())

    assert served == ["socket", "behind", "checked"]
