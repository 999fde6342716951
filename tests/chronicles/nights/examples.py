from tests.examples import EVERYONE, Example

EXAMPLES = {
    "blood.use": Example(
        EVERYONE, lambda cast: {"deed": "blush"}, with_markup=lambda cast, markup: {"deed": "blush"}
    ),
    "blood.hunt": Example(
        EVERYONE,
        lambda cast: {"pool": "wits + awareness"},
        with_markup=lambda cast, markup: {"pool": f"1d6 [{markup}]", "keeps_pool": "on"},
    ),
}
