import json
import os


class T:
    hold = 0.35
    home = 0.15
    ambition = 9
    march = 0.6
    short = 1
    assault = 0.5
    siege = 1.8
    recruit = 0.33
    southrons = 1.2
    diplomacy = 1.6
    climb = 3.2
    climb_hurry = 1.3
    waiting = 2
    base = 0.05
    tempo = 1.5
    hurry = 0.6
    corruption = 0.5
    hunt = 1
    hunt_mordor = 2
    keep = 0.5
    crown = 3.0
    fly = 0.25
    card_bar = 0.3
    passing = 0.6
    level = 0.8
    sc = 0.5
    ring_free = 2.2


T.tempo, T.hurry, T.climb, T.corruption, T.ring_free, T.crown = 2.0, 0.6, 4.5, 0.85, 3.2, 3.0
T.gandalf, T.strider, T.free_bar, T.waiting = 3.0, 1.8, 0.15, 1.3
T.crown, T.base, T.pressing, T.diplomacy = 1.6, 0.18, 0.8, 1.6
for k, v in json.loads(os.environ.get("TUNE", "{}")).items():
    setattr(T, k, v)
