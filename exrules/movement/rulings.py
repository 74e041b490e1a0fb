"""Our readings of the places where the movement rules are silent or unclear."""

from functools import partial

from exrules.rulings import Ruling

_ruling = partial(Ruling, system="movement")

PER_TURN = _ruling(
    name="distance-per-turn",
    title="How long a move takes",
    question="The text gives distances but no time, and says nothing of armor. How are they read?",
    reading="Each is for one turn, and armor does not shorten it. Multiply before you add.",
    reason="The core book's distances are for a turn, and the wounded rows put their products in brackets.",
    rejected="Armor's mobility penalty comes off every distance.",
)
WOUNDED_COMBAT_MOVE = _ruling(
    name="wounded-combat-move",
    title="A wounded combat move",
    question="No combat move is given for the wounded. Is it half the healthy run or half the wounded one?",
    reading="Half the wounded run, but a hobbling character keeps their 1 yard.",
    reason="Otherwise someone with Dexterity 4 at −2 would go as far while fighting as while running.",
    rejected="Wounds do not shorten a combat move.",
)
WOUNDED_COMBAT_FLIGHT = _ruling(
    name="wounded-combat-flight",
    title="Combat flight at −1",
    question="At −1 flying slows, but combat flight is called normal. Is it half the slower figure?",
    reading="No. It stays at the healthy distance.",
    reason="Combat flight has its own row for −1, and the particular rule beats the general one.",
    rejected="It is half the wounded flight.",
)
LEAPS_IN_FEET = _ruling(
    name="leaps-in-feet",
    title="Yards, then feet",
    question="Healthy leaps are in yards and wounded ones in feet. Is that a slip?",
    reading="No. Wounded leaps really are in feet.",
    reason="In feet the three rows step down evenly: 3, 2 and 1 for each dot. In yards a wound would help.",
    rejected="Every leap is in yards.",
)
WOUNDED_COMBAT_LEAP = _ruling(
    name="wounded-combat-leap",
    title="A wounded combat leap",
    question="No combat leap is given for the wounded. How far is it?",
    reading="Half the wounded leap, rounded down to a foot, and never more than the healthy combat leap.",
    reason="Rounding to whole yards would often leave nothing.",
    rejected="Round it down to whole yards.",
)
FREE_LEAP = _ruling(
    name="free-leap",
    title="The free leap",
    question="A free leap often goes farther than a combat leap, which costs an action. Is that meant?",
    reading="It stands as written, but goes across only. Someone too hurt to leap cannot make one.",
    reason="The text is clear on the distance, and gives the free leap no height.",
    rejected="A free leap goes no farther than a combat leap.",
)
MISSING_ROWS = _ruling(
    name="missing-wound-rows",
    title="Wounds that have no row",
    question="The tables skip −3, and only leaping mentions Incapacitated. What then?",
    reading="Use the last row that you have reached, so −3 moves as −2. The Incapacitated do not move.",
    reason="A row takes effect when you reach it, as a wound penalty does.",
    rejected="−3 moves as −4.",
)
SPRINTING = _ruling(
    name="sprinting-in-combat",
    title="Sprinting and soaring in a fight",
    question="These are barred in combat, with an exception for the reflexive. A reflexive what?",
    reading="Reflexive actions while you sprint or soar. You can do either only outside a fight or to "
    "leave one.",
    reason="The rows for running and flying use the word in that sense.",
    rejected="You may sprint in a fight if something makes the sprint reflexive.",
)
VERTICAL = _ruling(
    name="vertical-cost",
    title="What counts as vertical",
    question="Does the double cost apply to leaps, to going down, and to slopes?",
    reading="It applies to flying and climbing, up or down. Add the yards across to twice the height.",
    reason="A leap's height is already half its length.",
    rejected="Only going up costs double.",
)
OBSTACLES = _ruling(
    name="obstacles",
    title="Getting around obstacles",
    question="The roll has no difficulty and no result for failing. Can you make it at a run?",
    reading="The difficulty is 1 unless the Storyteller raises it, and a failure stops you. You can make it "
    "only during a move that leaves you an action.",
    reason="It is a dice action, and running allows none.",
    rejected="You may make the roll at any speed.",
)
FLIERS = _ruling(
    name="other-fliers",
    title="Fliers without Soaring Pinions",
    question="The figures are for Soaring Pinions. What of other fliers, and of someone hurt in the air?",
    reading="Any flier without a speed of their own uses them. At −2 you must land, and the Storyteller "
    "decides how hard.",
    reason="They are the only flight figures that the text has.",
    rejected="They apply to Soaring Pinions alone.",
)
REDUX_WOUNDS = _ruling(
    name="moving-at-minus-five",
    title="Redux's −5",
    question="Redux has a −5 wound and no −4. How does it move?",
    reading="As −4 does: a yard, and no leap.",
    reason="Each is the last step before collapse.",
    rejected="Someone at −5 cannot move.",
)
REDUX_ACTIONS = _ruling(
    name="moving-in-redux",
    title="Leaps and obstacles in Redux",
    question="A combat leap or an obstacle splits your dice pool, and Redux has no such split. What do "
    "they cost?",
    reading="Each is one more action: +1 difficulty, and it counts toward your Action Limit. At Essence 1 "
    "you cannot both leap and attack.",
    reason="That is how Redux prices every second action.",
    rejected="They are free.",
)
CRUNCH_MOVE = _ruling(
    name="moving-in-the-crunch",
    title="How far you move in the Crunch",
    question="Power Combat lets an Exalt run and still act. These rules allow half that. Which does the "
    "Crunch use?",
    reading="Power Combat's: an Essence user goes a full run, and a mortal a combat move. Wounds shorten "
    "both as they do here. Keep to one mode in a turn; knockback does not count.",
    reason="The Crunch leaves movement as normal, and it builds on Power Combat.",
    rejected="Everyone who acts is held to a combat move.",
    switch=True,
)
NOT_WITH_STANCES = _ruling(
    name="moving-in-stances",
    title="These rules and Stances",
    question="Can these movement rules be used with Stances?",
    reading="No. Stances has its own movement, counted in ticks.",
    reason="They are for different editions. With Dexterity 4, six ticks cover 24 yards and a combat move 8.",
    rejected="Treat six ticks as one turn.",
)
