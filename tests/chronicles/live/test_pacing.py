from chronicles.live.pacing import Pace, Pacer

PACE = Pace(burst=3, per_second=1)


def test_a_burst_passes_and_then_only_the_steady_rate():
    pacer = Pacer()

    allowed = [pacer.allows("", PACE, now) for now in [0, 0, 0, 0, 0.5, 1, 1, 60, 60, 60, 60]]

    assert allowed == [True, True, True, False, False, True, False, True, True, True, False]


def test_a_flood_of_one_kind_does_not_hold_back_another():
    pacer = Pacer()
    while pacer.allows("messages", PACE, 0):
        pass

    assert pacer.allows("signals", PACE, 0)
