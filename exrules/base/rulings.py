"""Our readings of base-game points for which we found no source."""

from functools import partial

from exrules.rulings import Ruling

_ruling = partial(Ruling, system="base")

BOTCH = _ruling(
    name="botch",
    title="Botches and difficulty in 1st edition",
    question="Our sources define a botch and a difficulty for 2nd edition only. Does 1st edition agree?",
    reading="Yes. A botch is a 1 with no success at all, and a difficulty is the successes needed.",
    reason="None of the texts changes either rule, and all of them use the words in this sense.",
    rejected="Each 1 cancels a success.",
)
AGGRAVATED_SOAK = _ruling(
    name="aggravated-soak",
    title="Armor against aggravated damage",
    question="Only armor soaks aggravated damage. Which of its two figures counts in 1st edition?",
    reading="Its lethal soak.",
    reason="2nd edition says so, and the Crunch, written for 1st edition, does the same.",
    rejected="Its bashing soak.",
)
MINIMUM_DAMAGE = _ruling(
    name="minimum-damage",
    title="Minimum damage above raw damage",
    question="Can minimum damage give an attack more dice than it had before soak?",
    reading="No. It never exceeds the raw damage.",
    reason="One account of Power Combat states the cap, and none denies it.",
    rejected="A hit that passes Hardness always rolls the whole minimum.",
)
OVERFLOW = _ruling(
    name="overflow",
    title="Damage past the end of the track",
    question="What happens to damage that a full health track has no room for?",
    reading="Worse damage pushes bashing down the track, and each bashing level pushed off the end "
    "turns another bashing level lethal.",
    reason="This is the core procedure as we recall it. We could not check it against a source.",
    rejected="Damage past the last level is ignored.",
)
PIERCING = _ruling(
    name="piercing",
    title="Rounding for piercing",
    question="Piercing halves the soak that armor gives. Which way does an odd figure round?",
    reading="Down.",
    reason="This is the core rule as we recall it. We could not check it against a source.",
    rejected="Up, in the defender's favor.",
)
