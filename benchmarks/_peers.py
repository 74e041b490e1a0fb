"""The benchmark's jobs as a skilled user of dyce or icepool would write them. Nothing here imports exrules.

Dice are in lowest terms, equal states are merged before the damage roll, a pool is made once for each job,
parry and dodge are rolled as one pool, and an average is taken without a distribution where it can be.
"""

from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil

import icepool
from dyce import H
from icepool.population.markov_chain import absorbing_markov_chain

DIE, DAMAGE_DIE = {0: 6, 1: 3, 2: 1}, {0: 3, 1: 2}


def damage_dice(raw, soak, essence, hardness=0):
    return 0 if raw <= hardness else min(raw, max(raw - soak, essence))


def redux_dice(left, base_damage, soak, essence):
    return damage_dice(base_damage + left, soak, essence, soak // 2) if left > 0 else 0


def redux_penalties(stamina):
    return [{4: 1, 3: 1, 2: 2, 1: 5}.get(left, 0) for left in range(5 + stamina, 0, -1)]


def halved(dice):
    return (max(0, dice) + 1) // 2


class Peer:
    """The jobs, over a library's `pool`, `pools`, `map`, `rolled` and `total`. Make one for each run."""

    def chances(self, spread):
        total = self.total(spread)
        return {outcome: Fraction(weight, total) for outcome, weight in spread.items() if weight}

    def mean(self, spread):
        return Fraction(sum(outcome * weight for outcome, weight in spread.items()), self.total(spread))

    def at_least(self, spread, least):
        return Fraction(sum(w for outcome, w in spread.items() if outcome >= least), self.total(spread))

    def odds(self, dice, difficulty):
        pool = self.pool(dice)
        return {
            "success": self.at_least(pool, difficulty),
            "botch": Fraction(6**dice - 5**dice, 10**dice),
            "mean": self.mean(pool),
            "distribution": self.chances(pool),
        }

    def attack(self, rolled, defense, dice_for):
        levels = self.rolled(self.map(rolled, lambda successes: dice_for(successes - defense)))
        return {
            "hit": self.at_least(rolled, defense + 1),
            "mean_levels": self.mean(levels),
            "distribution": self.chances(levels),
        }

    def redux_attack(self, dice, defense_dice, **wounding):
        return self.attack(self.pool(dice), halved(defense_dice), lambda left: redux_dice(left, **wounding))

    def stance_attack(self, dice, dv, base_damage, soak, essence):
        def dice_for(left):
            return damage_dice(base_damage + left, soak, essence) if left > 0 else 0

        return self.attack(self.pool(dice), dv, dice_for)

    def crunch_attack(self, dice, parry_dice, dodge_dice, glance, precision, wits, soak, essence):
        def dice_for(left):
            return damage_dice(glance + precision * max(0, left - wits), soak, essence) if left > 0 else 0

        return self.attack(self.pool(dice) - self.pool(parry_dice + dodge_dice), 0, dice_for)

    def redux_levels(self, dice, defense, most, base_damage, soak, essence):
        sizes = self.map(self.pool(dice), lambda hits: redux_dice(hits - defense, base_damage, soak, essence))
        return self.map(self.rolled(sizes), lambda levels: min(levels, most))

    def redux_takedown(self, dice, defense_dice, stamina, **wounding):
        penalties = redux_penalties(stamina)
        most = len(penalties)
        against = cache(lambda defense: self.chances(self.redux_levels(dice, defense, most, **wounding)))
        to_go = {}
        for lost in reversed(range(most)):
            dealt = against(halved(defense_dice - penalties[lost]))
            later = sum(chance * to_go.get(lost + levels, 0) for levels, chance in dealt.items() if levels)
            to_go[lost] = (1 + later) / (1 - dealt.get(0, 0))
        return {"mean_attacks": to_go[0]}

    def redux_heat_map(self, dice, defense_dice, **wounding):
        stride = ceil(dice / 30)
        grid = {}
        for size, pool in zip(range(stride, dice + 1, stride), self.pools(stride), strict=False):

            @cache
            def cell(defense, pool=pool):
                sizes = self.map(pool, lambda successes: redux_dice(successes - defense, **wounding))
                return self.mean(sizes) * Fraction(2, 5)

            guards = range(0, defense_dice + 1, ceil(defense_dice / 15))
            grid[size] = {guard: cell(halved(guard)) for guard in guards}
        return {"grid": grid}

    def duel_blows(self, inputs):
        """The levels that a side deals, by its own levels lost, its target's, and the defense met."""
        a, b = ({key[2:]: value for key, value in inputs.items() if key[0] == side} for side in "ab")
        sides, tracks = (a, b), (redux_penalties(a["stamina"]), redux_penalties(b["stamina"]))

        @cache
        def solved(side, dice, defense):
            us, them = sides[side], sides[1 - side]
            most = len(tracks[1 - side])
            return self.redux_levels(dice, defense + 1, most, us["base_damage"], them["soak"], us["essence"])

        def blow(side, lost, their_lost, guard):
            left = sides[1 - side]["defense_dice"] - tracks[1 - side][their_lost] - (guard == "cascading")
            defense = 0 if guard == "undeclared" else max(0, halved(left) - 1)
            return solved(side, max(0, sides[side]["dice"] - tracks[side][lost]), defense)

        leads = [a["initiative"] + x - b["initiative"] - y for x, y in product(range(10), repeat=2)]
        first = Fraction(2 * sum(lead > 0 for lead in leads) + leads.count(0), 200)
        return blow, first, len(tracks[0]), len(tracks[1])

    def redux_duel(self, **inputs):
        """No solver for loops is at hand, so each pair of wounds is solved in turn, with fractions."""
        blow, p, rows, columns = self.duel_blows(inputs)
        chances = cache(lambda *meeting: self.chances(blow(*meeting)))
        a_last, b_last, a_second, b_second = ({} for _ in range(4))
        q, rounds, a_wins = 1 - p, 1, 0

        def strike(side, i, j, guard, reach, into):
            nonlocal a_wins
            for levels, chance in chances(side, *((j, i) if side else (i, j)), guard).items():
                cell = (i + levels, j) if side else (i, j + levels)
                if cell[1] >= columns:
                    a_wins += reach * chance
                elif cell[0] < rows and (levels or guard == "undeclared"):
                    into[cell] = into.get(cell, 0) + reach * chance

        strike(0, 0, 0, "undeclared", p, b_second)
        strike(1, 0, 0, "undeclared", q, a_second)
        for cell in product(range(rows), range(columns)):
            i, j = cell
            a0, a1 = (chances(0, i, j, guard).get(0, 0) for guard in ("fresh", "cascading"))
            b0, b1 = (chances(1, j, i, guard).get(0, 0) for guard in ("fresh", "cascading"))
            u = a_last.get(cell, 0) + a0 * a_second.get(cell, 0)
            v = b_last.get(cell, 0) + b0 * b_second.get(cell, 0)
            aa, ab, ba, bb = 1 - q * a0 * b0, q * a0 * b1, p * a1 * b0, 1 - p * a0 * b0
            det = aa * bb - ab * ba
            after_a, after_b = u * (bb / det) + v * (ab / det), u * (ba / det) + v * (aa / det)
            rounds += after_a + after_b
            strike(0, i, j, "cascading", p * after_a, b_second)
            strike(0, i, j, "fresh", p * after_b, b_second)
            strike(1, i, j, "fresh", q * after_a, a_second)
            strike(1, i, j, "cascading", q * after_b, a_second)
            strike(0, i, j, "fresh", a_second.get(cell, 0) + q * b0 * after_a + q * b1 * after_b, a_last)
            strike(1, i, j, "fresh", b_second.get(cell, 0) + p * a1 * after_a + p * a0 * after_b, b_last)
        return {"a_wins": a_wins, "b_wins": 1 - a_wins, "mean_rounds": rounds}


class Dyce(Peer):
    def __init__(self):
        die, self.damage_die = H(DIE), H(DAMAGE_DIE)
        self.pool = cache(lambda dice: dice @ die if dice else H({0: 1}))
        self.damage_pools = [H({0: 1})]

    def pools(self, stride):
        pool = step = self.pool(stride)
        while True:
            yield pool
            pool += step

    def total(self, spread):
        return spread.total

    def map(self, spread, rule):
        return spread.apply(rule)

    def rolled(self, sizes):
        """Adding a die at a time and merging the counts beats both `n @ die` and `expand`."""
        most = max(sizes)
        while len(self.damage_pools) <= most:
            self.damage_pools.append(self.damage_pools[-1] + self.damage_die)
        counts = dict.fromkeys(range(most + 1), 0)
        for size, weight in sizes.items():
            scale = weight * 5 ** (most - size)
            for levels, count in self.damage_pools[size].items():
                counts[levels] += count * scale
        return H(counts)


class Icepool(Peer):
    def __init__(self):
        self.die, self.damage_die = icepool.Die(DIE), icepool.Die(DAMAGE_DIE)

    def pool(self, dice):
        return dice @ self.die

    def pools(self, stride):
        return map(self.pool, range(stride, 10**4, stride))

    def total(self, spread):
        return spread.denominator()

    def map(self, spread, rule):
        return spread.map(rule, star=False)

    def rolled(self, sizes):
        return sizes @ self.damage_die


class IcepoolChain(Icepool):
    def redux_duel(self, **inputs):
        """With icepool's solver for chains, called directly so that one solving gives wins and length."""
        blow, p, rows, columns = self.duel_blows(inputs)

        def strike(side, state, guard):
            i, j, _ = state
            if i >= rows or j >= columns:
                return state
            dealt = blow(side, *((j, i) if side else (i, j)), guard)
            if side:
                return dealt.map(lambda levels: (i + levels, j, 1) if i + levels < rows else (rows, 0, 1))
            return dealt.map(lambda levels: (i, j + levels, 0) if j + levels < columns else (0, columns, 0))

        def play(state, first):
            guard = "undeclared" if state[2] < 0 else "cascading" if state[2] == first else "fresh"
            return strike(first, state, guard).map(lambda then: strike(1 - first, then, "fresh"), star=False)

        def one_round(state):
            if state[0] >= rows or state[1] >= columns:
                return state
            return icepool.Die([play(state, 0), play(state, 1)], [p.numerator, p.denominator - p.numerator])

        ends, rounds = absorbing_markov_chain(icepool.Die([(0, 0, -1)]), one_round)
        a_wins = ends.probability((0, columns, 0))
        return {"a_wins": a_wins, "b_wins": 1 - a_wins, "mean_rounds": rounds}
