import asyncio

from tabletwin.hosting.crowding import REQUESTS_AT_ONCE, a_few_at_a_time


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
