"""Typed commands through Discord: their options, their suggestions, and what they did to the map."""


def at(club, region, side="free"):
    return sorted(club.state().figures[side].get(region, ()))


async def suggested(person, command, option, typed="", **filled):
    return [choice["name"] for choice in await person.suggestions(command, option, typed, **filled)]


def move(source, destination, **options):
    return {"from": source, "to": destination, **options}
