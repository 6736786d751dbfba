"""What players call things, by the names that prompts use."""

from rules.wotr.components.board import REGIONS

NICKNAMES: dict[str, tuple[str, ...]] = {
    "Meriadoc": ("Merry",),
    "Peregrin": ("Pippin",),
    "Gandalf the Grey": ("GtG",),
    "Gandalf the White": ("GtW",),
    "The Witch-king": ("WK",),
    "The Mouth of Sauron": ("MoS",),
    "Sauron": (),
    "Regular": ("Reg",),
    "Dwarves": ("Dwarf",),
    "Elves": ("Elf",),
    "Will of the West": ("WotW",),
    **{region.name: tuple(region.aliases) for region in REGIONS.values()},
}
