"""The judgements that matter most to how the computer plays, in Action dice unless they say otherwise.

They were set by reading its games. After changing one, measure again as docs/computer.md says.
"""

# War
MARCH = 0.6
"""The worth of taking a whole Army one region toward its target."""
RECRUIT = 0.33
"""The worth of recruiting one hit of strength that a campaign is short of."""
LAYING_SIEGE = 1.8
LEAST_ASSAULT_CHANCE = 0.5
OPPOSED_LANDING = 10
"""The difference between winning and losing the battle that the Corsairs of Umbar must fight."""
NAZGUL_LEADERSHIP = 0.25
SOUTHRONS_TO_WAR = 1.2
DIPLOMACY = 1.6
"""A step toward war, as a multiple of the danger to the Nation's Settlements."""
VIGILANCE = 0.18
"""The least pressure that the Free Peoples assume on each City and Stronghold, from 0 to 1."""
SCREEN = 1.1
"""The worth of a unit in a Fortification that Shadow is about to cross."""
HOLDING_CONQUESTS, HOLDING_HOME = 1.3, 0.4
"""What Shadow would give to keep one Victory point that it has won, or one of its own."""
SARUMAN = 5
ROUSING = 1.1
"""The cost of bringing a Nation to war, for each of its Strongholds that is free to muster."""
AMBITION = 9
"""The Free Peoples go for a military win when it would cost about half this many dice."""
PRESSING = 0.8
"""A defence worth this much is made before the Fellowship moves."""
PASSING = 0.6

# The Ring
STEP, STEP_IN_HASTE = 2.0, 0.6
CLIMB, CLIMB_IN_HASTE = 3.6, 2.4
"""A step toward Mordor and a step within it, and what is added to each when the race is being lost."""
CORRUPTION, CORRUPTION_TO_SHADOW = 0.85, 0.5
PATIENCE = 1.3
"""How much the Fellowship in Mordor values waiting for next turn, when the Hunt Box may hold fewer dice."""
LEVEL = 0.8
"""The Corruption that each Level of a Companion can be expected to absorb."""
GANDALF_RETURNING, STRIDER_GUIDING = 3.0, 1.8
EXTRA_DIE = 1.6
"""The worth of an extra Action die, for each turn that is left."""
ELVEN_RING = 2.4
HUNT_DICE, HUNT_DICE_IN_MORDOR = 1, 2

# The hard level
FAILURE = 2.2
"""How much the risk of losing a battle counts, for each Victory point."""
GROWTH = 0.6
"""The hits that a Nation At War musters in a Settlement for each move that Shadow makes toward it."""
MUSTER_DIE, DELAY = 0.65, 0.35
"""What a plan pays for a Muster die, and for each step that an Army's Nation is from war."""
RECRUITS, RESERVE = 1.0, 0.45
"""How much recruits count, and work on a target that the plan can do without."""
WASTE = 2.3
"""The dice that Shadow really spends for each die of its plan."""
HUNT_DIE = 1.8
"""The delay to Shadow's conquest from each die that it puts in the Hunt Box."""
MILITARY_WIN, UNGUARDED = 20, 0.89
"""What the Free Peoples would give to win by raids, and the chance that a target stays weak for one move."""
MILITARY_LOSS = 15
"""What Shadow would give to be safe from a certain defeat by raids."""
EVEN_RAID = 2.3
"""Shadow expects to stop half of the raids that are this many actions from their target."""
IN_TIME = 0.7
"""The chance that a rescue is still in time, after each action that it needs."""
CALM = 0.35
"""Shadow counts half of this chance of a defeat by raids, and less than half of a smaller one."""
GUARD = 0.25
"""What one hit must be worth at home to be kept out of the war."""
RACE = 2.0
"""The Free Peoples weigh the race by this, as their defences delay Shadow by less than their prices."""
FORESIGHT = 1.0
"""How much they fear Shadow's best plan, against its nearest Armies."""

# Cards
KEEPING_FOR_COMBAT = 0.5
COMBAT_THRESHOLD = {"free": 0.15, "shadow": 0.3}
