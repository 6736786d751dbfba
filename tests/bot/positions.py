"""Positions that put a test straight at its subject."""

_BOARD = (
    "b=the-shire:no1/orthanc:is4.1/lorien:el1.2.1/rivendell:el0.2.1/moria:sa2/edoras:ro1.1/helms-deep:ro1"
    "/pelargir:go1/minas-tirith:go3.1.1/osgiliath:go2/dol-guldur:sa5.1.0.1/south-rhun:se3.1/nurn:sa2"
    "/north-ithilien:sa5.1.0.1/minas-morgul:sa3/barad-dur:sa4.1.0.1/morannon:sa5.0.0.1"
)


def at_war(dice="CMXE/+?CAXME__", go="S", free_hand="FC09,FS14", shadow_hand="SC05,SS20"):
    """Turn 3. Gondor and Sauron are At War, and a Sauron Army in North Ithilien faces Osgiliath."""
    return (
        f"wpn1 base-2e t3 A:{go} {_BOARD} k=- p=3,3a,0a,3,3,1a,0a,2a "
        f"f=rivendell,p0,c0,h,gtg,str,bor,leg,gim,mer,per c=- d={dice} h=- "
        f"cf=h:{free_hand} cs=h:{shadow_hand} r=3/0 fl=-"
    )


NEAR_MORDOR = at_war(dice="-/-").replace("A:S", "F").replace("f=rivendell,p0,c0", "f=north-ithilien,p1,c2")
