import hashlib
import hmac
from collections import Counter

from rules import Seeded


def test_anyone_with_the_key_can_recompute_each_throw():
    def number(counter):
        return int(hmac.new(b"key", counter.to_bytes(8, "big"), hashlib.sha256).hexdigest(), 16)

    chance = Seeded(b"key")
    assert chance.roll(3) == [number(counter) % 6 + 1 for counter in range(3)]
    assert (chance.pick("abcde"), chance.counter) == ("abcde"[number(3) % 5], 4)


def test_a_counter_resumes_the_stream_and_another_key_gives_another():
    whole = Seeded(b"key").roll(30)
    assert Seeded(b"key", 10).roll(20) == whole[10:]
    assert Seeded(b"other").roll(30) != whole


def test_faces_and_entries_are_equally_likely():
    chance = Seeded(b"fair")
    faces = Counter(chance.roll(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6] and all(900 < count < 1100 for count in faces.values())
    assert 1900 < Counter(chance.pick(["3", "3", "eye"]) for _ in range(3000))["3"] < 2100


def test_a_number_in_the_uneven_tail_is_passed_over(monkeypatch):
    digests = iter([b"\xff" * 32, (8).to_bytes(32)])
    monkeypatch.setattr(hmac, "digest", lambda *_: next(digests))
    chance = Seeded(b"key")
    assert (chance.roll(1), chance.counter) == ([3], 2)
