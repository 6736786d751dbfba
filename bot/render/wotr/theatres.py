"""The parts of Middle-earth by which long lists of regions are grouped, and that /map has buttons for."""

from bot.render.close_ups import NamedMapArea
from bot.render.pen import Box
from bot.render.wotr.layout import PLACES

THEATRES = {
    "eriador": NamedMapArea("Eriador", Box(0, 0, 900, 850)),
    "misty-mountains": NamedMapArea("Misty Mountains", Box(660, 0, 1420, 780)),
    "mirkwood": NamedMapArea("Mirkwood and Rhûn", Box(1220, 0, 2000, 760)),
    "rohan": NamedMapArea("Rohan", Box(400, 540, 1300, 1220)),
    "gondor": NamedMapArea("Gondor", Box(560, 840, 1480, 1400)),
    "mordor": NamedMapArea("Mordor and Harad", Box(1220, 640, 2000, 1500)),
}
"""They overlap, so that no front is cut in two."""

_ON_A_BORDER = {
    "eriador": "angmar ettenmoors weather-hills mount-gram tharbad enedwaith",
    "misty-mountains": "hollin trollshaws fords-of-bruinen north-dunland south-dunland parth-celebrant "
    "carrock rhosgobel north-anduin-vale south-anduin-vale western-brown-lands",
    "mirkwood": "northern-mirkwood western-mirkwood narrows-of-the-forest dol-guldur old-forest-road "
    "eastern-brown-lands noman-lands south-rhun",
    "rohan": "edoras folde helms-deep fords-of-isen fangorn andrast orthanc gap-of-rohan",
    "gondor": "anfalas dol-amroth erech lamedon druadan-forest minas-tirith osgiliath pelargir lossarnach",
    "mordor": "ash-mountains dead-marshes west-harondor western-emyn-muil",
}


def _theatre_of(region: str) -> str:
    named = [id for id, regions in _ON_A_BORDER.items() if region in regions.split()]
    return (named or [id for id, (_, box) in THEATRES.items() if box.holds(*PLACES[region].label)])[0]


THEATRE_OF = {region: _theatre_of(region) for region in PLACES}
