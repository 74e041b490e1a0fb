"""For generated characters, charms and situations, the Stances calculators and the tracker agree."""

from dataclasses import replace
from random import Random

import pytest

from exrules.base.health import Wounds
from exrules.base.payoffs import average
from exrules.calculators import calculate, find
from exrules.characters.sheet import Condition, Held
from exrules.dice.rollers import RandomDice
from exrules.engines.referee import Referee
from exrules.engines.stances.attacks import ATTACKS, Attack
from exrules.engines.stances.defense_values import defender
from exrules.engines.stances.defenses import Defend
from exrules.engines.stances.state import Turn
from exrules.errors import Illegal
from exrules.fights.play import Fight
from exrules.fights.stances.odds import meeting
from exrules.rulings import switches
from exrules.stances.actions import PLAIN_ATTACKS
from exrules.stances.charms.catalog import BY_ID
from exrules.stances.charms.charm import Use
from exrules.stances.charms.moments import Moment, charms_for
from exrules.stances.exchange import Answer
from exrules.stances.stats import against_each, dvs
from exrules.stances.strikes import Declaration, Strike
from exrules.stances.survival import options
from exrules.stances.weapons import PUNCH
from exrules.stances.words import COMBAT_STANCES, Phase, Stance
from tests.characters.people import someone

SWITCHES = [switches(["stances"])[name] for name in ("defense-rounding", "optional-wounds", "extras-health")]
# A grapple, an object and a Disarm each need more of a situation than the calculator asks about.
ON_ANYONE = [
    action for action in ATTACKS if action.name not in ("Control Grapple", "Attack Object", "Disarm")
]


def generated(seed, name):
    """Someone with own gear and charms, who also knows some of the catalog's, and may be wounded."""
    random, person = Random(seed), someone(seed, name=name)
    within_reach = [key for key, charm in BY_ID.items() if charm.min_ability <= 3]
    known = [random.choice(list(BY_ID)[:3]), *random.sample(within_reach, 8), *random.sample(list(BY_ID), 3)]
    sheet = replace(
        person.sheet,
        charms=(*person.sheet.charms, *map(Held, dict.fromkeys(known))),
        condition=Condition(
            wounds=Wounds(lethal=random.choice([0, 0, 1, 2])), willpower_spent=random.randint(0, 1)
        ),
    )
    return replace(person, sheet=sheet)


class Table:
    """It is Ash's turn in a tracked fight, and Yew has 3 speed."""

    def __init__(self, seed, stance=None):
        self.random = random = Random(f"table {seed}")
        self.ash, self.yew = generated(2 * seed, "Ash"), generated(2 * seed + 1, "Yew")
        self.switched = frozenset(random.sample(SWITCHES, random.choice([0, 0, 1])))
        self.stance = stance or random.choice(list(Stance))
        state = (
            Fight.new("stances", switched=self.switched).join(self.ash, "Heroes").join(self.yew, "Foes").state
        )
        state = state.updated(*(replace(each, join_battle=1, has_stance=True) for each in state.fighters))
        self.attacker = replace(state["Ash"].fighter, phase=Phase.OFFENSE, speed=6)
        self.target = replace(state["Yew"].fighter, stance=self.stance, speed=3)
        state = state.with_fighter(self.attacker, self.target)
        self.state = replace(state, tick=0, turn=Turn(acting=("Ash",), free_stance=True))
        self.people = {"attacker": self.ash, "target": self.yew, "switch": self.switched}

    def some(self, fighter, moment, points):
        known = [
            c
            for c in charms_for(moment, fighter.character)
            if c.amounts[0] == 1 and c.id != "solar-hero-form"
        ]
        able = [charm for charm in known if fighter.character.qualifies_for(charm)]
        picked = self.random.sample(able, min(len(able), self.random.choice([0, 1, 1, 2])))
        return tuple(Use(charm, points if charm.by_the_piece else 1) for charm in picked)

    def declared(self, action, uses=()):
        return Attack("Ash", Declaration(action, uses=uses), ("Yew",)).apply(
            self.state, Referee(RandomDice(0))
        )

    def met(self, action, uses=(), answer=None):
        """The exchange that the tracker will roll, or `None` if it refuses."""
        try:
            state = Defend(0, "Yew", answer or Answer()).apply(
                self.declared(action, uses), Referee(RandomDice(0))
            )
        except Illegal:
            return None
        return meeting(state.blows[0].strike, defender(state, state.blows[0].targets[0]), 0, state.switched)

    @property
    def plain(self):
        return PLAIN_ATTACKS[(self.attacker.weapon or PUNCH).attacks[0].type]


def answer_of(name, **given):
    try:
        return calculate(name, **given)
    except Illegal:
        return None


def names(uses):
    return [use.charm.name for use in uses]


def test_a_whole_attack_has_the_trackers_legality_and_odds():
    legal = charmed = 0
    for seed in range(150):
        table = Table(seed)
        random, points = table.random, 1 + seed % 3
        action = random.choice([table.plain, table.plain, random.choice(ON_ANYONE)])
        uses, change = (
            table.some(table.attacker, Moment.ATTACKING, points),
            random.choice([None, *COMBAT_STANCES]),
        )
        answers = table.some(table.target, Moment.ANSWERING, points)
        met = table.met(action, uses, Answer(change, answers))
        amounts = {
            f"{side}{kind}_motes": points for side in ("", "target_") for kind in ("charm", "excellency")
        }
        found = answer_of(
            "stance-exchange", action=action, stance=table.stance, change_to=change, charm=names(uses),
            target_charm=names(answers), starts_now=True, target_starts_now=True, **amounts, **table.people,
        )  # fmt: skip
        assert (found is None) == (met is None), seed
        if met:
            odds = met.attack.odds()
            assert (found["hit"], found["distribution"]) == (odds.hit, odds.levels.chances()), seed
            legal, charmed = legal + 1, charmed + bool(uses or answers)
    assert 150 - 30 > legal > charmed > 20


@pytest.mark.parametrize("seed", range(40))
def test_every_calculator_has_the_trackers_figures(seed):
    table = Table(seed)
    met, yew, switch = table.met(table.plain), table.yew, table.switched
    odds, kind = met.attack.odds(), met.strike.type
    rounding = switch - {SWITCHES[2]}

    worth = calculate("stance-dvs", character=yew)
    assert [dv or 0 for dv in worth.values()] == list(dvs(table.target).values())
    found = calculate("stance-defense", character=yew, stance=table.stance, attack=kind, switch=rounding)
    if switch == rounding:
        assert found["dv"] == against_each(table.target, switch)[kind]

    if not switch:
        found = calculate("stance-attack", attacker=table.ash, target=yew, stance=table.stance)
        assert (found["hit"], found["distribution"]) == (odds.hit, odds.levels.chances())
        given = {"attacker": table.ash, "target": yew, "foe_stance": table.stance, "charm": "none"}
        ways = calculate("stance-best-attack", **given)["options"]
        same = (
            way for way in ways if (way["action"], way["weapon"]) == (met.strike.name, met.strike.weapon.name)
        )
        listed = [way["mean_levels"] for way in same]
        outdone = len(ways) == 8 and ways[-1]["levels_per_speed"] * (met.strike.speed + 2) >= average(
            met.attack
        )
        assert listed == [average(met.attack)] if listed else outdone
    given = table.people | {"stance": table.stance}
    figures = find("stance-takedown").about(given).values(given)
    assert [figures[name] for name in ("dice", "base_damage", "soak", "hardness")] == [
        met.strike.dice, met.strike.base_damage, met.soak, met.hardness,
    ]  # fmt: skip
    assert f"target's {len(table.target.track)} levels" in find("stance-takedown").answer(given).text()


@pytest.mark.parametrize("seed", range(30))
def test_the_tracker_accepts_every_advised_answer_at_its_odds(seed):
    table = Table(seed)
    strike = table.declared(table.plain).blows[0].strike
    for option in options(strike, table.target, table.switched):
        if not any(use.charm.step == 7 for use in option.answer.uses):
            odds = table.met(table.plain, answer=option.answer).attack.odds()
            assert (odds, odds.hit, odds.levels.mean()) == (option.odds, option.hit, option.levels)
    given = {
        "attack": "quick",
        "dice": 12,
        "base_damage": 6,
        "stance": table.stance,
        "switch": table.switched,
    }
    plain = Strike(type=Stance.QUICK, pool=(("Dice", 12),), base=(("Damage", 6),), minimum=3)
    best = options(plain, table.target, table.switched)[0]
    assert calculate("stance-survive", character=table.yew, **given)["mean_levels"] == best.harm
