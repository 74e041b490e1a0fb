import icepool
from hypothesis import given
from hypothesis import strategies as st

from exrules.dice.rollers import RandomDice, TableDice
from exrules.redux.initiative import chance_to_go_first, roll_initiative


def test_only_those_still_level_roll_off_again():
    order = roll_initiative(dict.fromkeys("ABC", 5), TableDice([4, 4, 4, 8, 8, 2, 1, 3]))
    assert [(place.name, place.roll_offs) for place in order] == [("B", (8, 3)), ("A", (8, 1)), ("C", (2,))]


@given(st.lists(st.integers(2, 5), min_size=1, max_size=12), st.integers(0, 1000))
def test_everyone_gets_one_place_and_higher_initiative_goes_first(bases, seed):
    order = roll_initiative({str(n): base for n, base in enumerate(bases)}, RandomDice(seed))
    totals = [bases[int(place.name)] + place.face for place in order]
    assert totals == sorted(totals, reverse=True)
    assert len({place.name for place in order}) == len(bases)


@given(st.integers(2, 14), st.integers(2, 14))
def test_the_chance_to_go_first_equals_icepools(ours, theirs):
    lead = icepool.d10 + ours - icepool.d10 - theirs
    assert chance_to_go_first(ours, theirs) == lead.probability(">", 0) + lead.probability(0) / 2
