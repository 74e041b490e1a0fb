"""The sheet's first screen: attacks, defenses, soak, health, Willpower and Essence."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from exrules.base.soak import DamageType
from exrules.characters.at_table import AtTable
from exrules.characters.attempts import Meter
from exrules.characters.figures import AttackLine, Stat
from exrules.characters.gear import Weapon
from exrules.fights.saves.codec import encode
from exrules.forms.blocks import Cell, Table
from exrules.forms.html import Content, Html, join, tag
from exrules.phrases import minus, unit_for
from exrules.screens.characters.equipping import gear_offers
from exrules.screens.characters.panels import edit_button, in_a_line, opener, running
from exrules.screens.parts import MARKS, button, gauge, marked, note, segments, stack

_ATTACKS_IN_SIGHT = 3
_STATS_IN_SIGHT = 3


@lru_cache(maxsize=1)
def front(table: AtTable, marking: DamageType) -> Html:
    """`marking` is the kind of wound that a tap on an empty box makes."""
    figures = table.figures
    attacks = [_attack(place, line, out=table.penalty is None) for place, line in enumerate(figures.attacks)]
    # In Stances the first defenses are those against each type, and the rest are what they come from.
    in_sight = len(table.stances) - 1 if table.stances else len(figures.defenses)
    metered = {meter.stat.rule for meter in table.meters()}
    unmetered = (stat for stat in (*figures.others, *figures.essence) if stat.rule not in metered)
    others = (*figures.defenses[in_sight:], *unmetered)
    unarmed = (
        None if table.person.weapons(table.system) else edit_button("Add a weapon", table.sheet, "weapon")
    )
    more = attacks[_ATTACKS_IN_SIGHT:]
    return join(
        tag("p", missing, class_="ex-note ex-warning") if (missing := table.person.missing()) else None,
        gear_offers(table.sheet, Weapon) if unarmed else None,
        _part("Attacks", tag("div", attacks[:_ATTACKS_IN_SIGHT], class_="ex-attacks"), unarmed),
        _part("Defenses", _defenses(table, figures.defenses[:in_sight])),
        _part("Soak", _tiles(_soak(table, kind) for kind in DamageType)),
        _part("Health", _health(table, marking), _felled(table)),  # under the boxes, so as not to move them
        _part(
            "Willpower and Essence",
            meters(table),
            tag(
                "div",
                (
                    button(label, "step", style="ex-stay", confirm=table.lost_by_step(key) or None, key=key)
                    for key, label in table.steps.items()
                ),
                class_="ex-steps",
            )
            if table.steps
            else None,
            map(note, table.remarks()),
            running(table),
        ),
        _part("More attacks", tag("div", more, class_="ex-attacks"), seen=True) if more else None,
        _part("Other figures", _tiles(_figure(table, stat) for stat in others), seen=True),
        None if unarmed else edit_button("Change weapons or armor", table.sheet, "weapon"),
    )


def _felled(table: AtTable) -> Html | None:
    if table.penalty is not None:
        return None
    state = tag(
        "strong", f"{table.sheet.name} is Incapacitated, and {'dying' if table.dying else 'unconscious'}."
    )
    return tag(
        "p", state, " They cannot attack, defend or roll until a level heals.", class_="ex-note ex-warning"
    )


def _part(title: str, *content: Content, seen: bool = False) -> Html:
    return stack(tag("h3", title, class_=None if seen else "ex-implied"), *content)


def _tiles(tiles: Iterator[Html]) -> Html:
    return tag("div", tiles, class_="ex-tiles")


def _tile(label: str, value: Content, under: Content = None) -> Content:
    return [
        tag("span", label),
        " ",
        tag("b", tag("strong", value), " ", tag("small", under) if under else None),
    ]


def _attack(place: int, line: AttackLine, *, out: bool) -> Html:
    stats = (stat._replace(label=stat.label.replace("Least damage dice", "Min.")) for stat in line.stats)
    about = tag("small", f"{line.damage_type} · {in_a_line(list(stats)[:_STATS_IN_SIGHT])}")
    name = tag(
        "span",
        tag("b", line.weapon),
        " ",
        tag("i", line.type or line.ability * (line.ability not in line.weapon)),
        " ",
        about,
    )
    if out:
        return button(name, "open", style="ex-attack", off=True)
    dice = tag(
        "span",
        tag("strong", line.dice),
        " ",
        tag("small", unit_for(line.dice, "dice")),
        class_="ex-dice-count",
    )
    return opener([name, " ", dice], "roll", "ex-attack", attempt={"attack": place})


def _figure(table: AtTable, stat: Stat) -> Html:
    attempt = table.pools().get(stat.label)
    if table.penalty is None and (attempt or stat in table.figures.defenses):
        return button(_tile(stat.label, "–"), "open", style="ex-tile", off=True)
    tile = _tile(stat.label, minus(stat.value), unit_for(stat.value, "dice" if attempt else stat.unit))
    if attempt:
        return opener(tile, "roll", "ex-tile ex-rolled", attempt=encode(attempt))
    return opener(tile, "explain", "ex-tile", label=stat.label)


def _soak(table: AtTable, kind: DamageType) -> Html:
    hardness = table.figures.hardness.against(kind)
    tile = _tile(
        f"{kind} soak".replace("Aggravated", "Aggr."),
        table.figures.soak.against(kind),
        f"Hardness {hardness}" if hardness else None,
    )
    return opener(tile, "explain", "ex-tile", label=kind.value)


def _defenses(table: AtTable, stats: Sequence[Stat]) -> Content:
    """Paper cannot change stance, so it has every stance's defenses in place of the present one's."""
    tiles = _tiles(_figure(table, stat) for stat in stats)
    if not table.stances:
        return tiles
    rows: list[tuple[Cell, ...]] = [(stance, *worth) for stance, worth in table.stance_defenses().items()]
    every = Table(("Stance", *(stat.label for stat in stats)), rows)
    return stack(_stances(table), tiles, printed=False), tag("div", every.html(), class_="ex-paper-only")


def _stances(table: AtTable) -> Html:
    now = table.condition.stance
    chips = [
        button(each, "stance", style="ex-stay", pressed=each == now, stance=each) for each in table.stances
    ]
    return segments("Stance", chips)


def meters(table: AtTable) -> Html:
    return _tiles(map(_meter, table.meters()))


def _meter(meter: Meter) -> Html:
    stat, full = meter.stat, meter.full
    tile = [_tile(stat.label, stat.value, f"of {full}"), gauge(stat.value, full)]
    return opener(tile, "meter", "ex-tile", label=stat.label)


def _health(table: AtTable, marking: DamageType) -> Html:
    track, lost = table.figures.track, marked(table.condition.wounds)

    def box(place: int, penalty: int | None) -> Html:
        level = "Inc" if penalty is None else f"−{-penalty}"
        kind = lost[place] if place < len(lost) else None
        action = f"Heal {kind.lower()}" if kind else "Wound"
        face = [tag("strong", MARKS[kind] if kind else ""), tag("small", level)]
        words = f"{action}, box {place + 1} ({'Incapacitated' if penalty is None else level})"
        return button(face, "box", style="ex-level ex-stay", pressed=bool(kind), spoken=words, place=place)

    kinds = (
        button(
            [tag("b", mark), kind[0]],
            "marking",
            style="ex-stay",
            pressed=kind is marking,
            spoken=f"Mark {kind.lower()}",
            kind=kind,
        )
        for kind, mark in MARKS.items()
    )
    beyond = len(lost) - len(track)
    state = "Out" if table.penalty is None else minus(table.penalty)
    return join(
        tag("div", (box(*each) for each in enumerate(track)), class_="ex-levels"),
        note(f"And {beyond} past the end of the track.") if beyond > 0 else None,
        tag(
            "div",
            segments("The wound that a box marks", kinds),
            tag(
                "a",
                tag("small", "Penalty"),
                " ",
                tag("strong", state),
                href=f"~/{table.health_rule}",
                class_="ex-penalty",
                data_hurt=table.penalty != 0,
            ),
            opener("I am hit", "hit", "ex-hit"),
            class_="ex-wounding",
        ),
    )
