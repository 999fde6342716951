import asyncio
from functools import partial

from tabletwin.hosting.crowding import REQUESTS_AT_ONCE, Handshakes, a_few_at_a_time


def test_only_so_many_requests_are_worked_on_at_once_and_slow_downloads_hold_no_place():
    working, most, answered = set(), 0, []

    async def application(scope, receive, send):
        nonlocal most
        working.add(scope)
        most = max(most, len(working))
        await asyncio.sleep(0)
        working.remove(scope)
        await send(scope)

    async def crowd():
        serve, everybody = a_few_at_a_time(application), asyncio.Barrier(3 * REQUESTS_AT_ONCE)

        async def download(message):
            await everybody.wait()
            answered.append(message)

        requests = (serve(number, None, download) for number in range(everybody.parties))
        await asyncio.wait_for(asyncio.gather(*requests), 20)

    asyncio.run(crowd())

    assert (most, len(answered)) == (REQUESTS_AT_ONCE, 3 * REQUESTS_AT_ONCE)


def test_a_flood_of_handshakes_leaves_the_loop_free_between_them_and_the_newest_go_first():
    shaken, by_round = [], []

    async def flood():
        handshakes = Handshakes()
        for number in range(100):
            handshakes.add(partial(shaken.append, number))
        while len(shaken) < 100:
            before = len(shaken)
            await asyncio.sleep(0)
            by_round.append(len(shaken) - before)

    asyncio.run(asyncio.wait_for(flood(), 20))

    assert max(by_round) <= 3
    assert (shaken[:3], sorted(shaken)) == ([97, 98, 99], list(range(100)))
