"""Joining the records of several computers, and the file that carries them."""

import copy
import datetime
import random
import zlib

import msgspec
import pytest

from bugbattle.cards.learning.learner import FactHistory, Learning, Work, tries
from bugbattle.client.adults.records import file
from bugbattle.client.adults.records.combining import combined
from bugbattle.endless.progress import Progress, StoredRun
from bugbattle.engine.errors import UserError
from bugbattle.expedition.journey import Estimate, Journey
from bugbattle.profiles.players import Profile, Profiles, Score

DAY = datetime.date(2026, 3, 2)
FACTS = ("8 × 7 = 56", "ant", "match:color")


def answer(profile, fact=FACTS[0], day=DAY):
    profile.note(fact, day, right=True)


def any_profile(rng):
    def some(keys, value):
        return {key: value() for key in keys if rng.random() < 0.6}

    def small(count):
        return [rng.randrange(3) for _ in range(count)]

    profile = Profile(
        learning=Learning(*map(bool, small(3))),
        facts=some(FACTS, lambda: FactHistory(*small(3), rng.choice([None, 0, 4]))),
        level=rng.choice(["", "colors", "table-7"]),
        level_fixed=rng.random() < 0.5,
        level_since=rng.choice([None, DAY]),
        work=some(FACTS, lambda: some([f"{DAY} a", f"{DAY} b"], lambda: Work(*small(5)))),
        scores=some(["cards", "war"], lambda: Score(*small(2))),
        avatar=rng.choice(["ant", "bee"]),
        color=rng.choice(["red", "blue"]),
        table=rng.choice(["", "pond"]),
        back=rng.choice(["", "night"]),
        best_times=some("xy", rng.random),
        missions=some("xy", lambda: set(small(2))),
        lessons=set(some("xyz", int)),
        earned=set(some(["species:snail", "table:pond"], int)),
        expedition=Journey(
            some("xy", lambda: set(small(2))),
            some("xy", lambda: rng.randrange(3)),
            some("xy", lambda: Estimate(*small(2))),
            Estimate(*small(2)),
            set(some("xy", int)),
        ),
        seen=rng.random() < 0.5,
        former_names={"old"} if rng.random() < 0.2 else set(),
        decided=some(["level", "learning", "avatar", "decor"], lambda: rng.randrange(3)),
        endless=Progress(*small(2), StoredRun(*small(2), moves=("{}",) * rng.randrange(3))),
    )
    if rng.random() < 0.3:
        profile.begin_week(rng.choice([3, 7]), DAY, DAY)
        profile.decided["week"] = rng.randrange(3)
    profile.answered = tries(profile) + rng.randrange(3)
    return profile


def any_class(rng):
    spellings = (rng.choice([name, name.upper()]) for name in ("Ada", "Ben", "Cleo"))
    return {name: any_profile(rng) for name in spellings if rng.random() < 0.8}


def test_gathering_is_commutative_idempotent_and_associative():
    for seed in range(100):
        rng = random.Random(seed)
        a, b, c = any_class(rng), any_class(rng), any_class(rng)
        untouched, both = copy.deepcopy((a, b)), combined(a, b)
        assert both == combined(b, a), seed
        assert combined(a, a) == a, seed
        assert combined(both, a) == combined(both, b) == both, seed
        left, right = combined(both, c), combined(a, combined(b, c))
        assert {n.lower(): p for n, p in left.items()} == {n.lower(): p for n, p in right.items()}, seed
        assert (a, b) == untouched
        assert file.unpacked(file.packed(both)) == both


def test_a_new_field_of_a_profile_needs_a_rule_for_gathering():
    """Give it one in `combining._joined`, and a value in `any_profile`."""
    rng = random.Random(0)
    samples = [any_profile(rng) for _ in range(30)]
    for name in Profile.__struct_fields__:
        assert any(getattr(each, name) != getattr(samples[0], name) for each in samples), name


@pytest.mark.parametrize("seed", range(5))
def test_six_laptops_that_play_and_gather_in_any_order_count_each_answer_once(seed):
    rng, laptops = random.Random(seed), [Profiles() for _ in range(6)]
    for step in range(240):
        here = rng.randrange(6)
        child = laptops[here].of(f"Child {rng.randrange(24)}")
        answer(child, rng.choice(FACTS), DAY + datetime.timedelta(step // 100))
        if rng.random() < 0.2:
            laptops[here].players = combined(laptops[here].players, rng.choice(laptops).players)
    teachers = {}
    for laptop in laptops * 2:
        teachers = combined(teachers, laptop.players)
    assert sum(map(tries, teachers.values())) == sum(each.answered for each in teachers.values()) == 240


def test_a_merged_typo_does_not_come_back_and_the_laptop_follows():
    laptop, teacher = Profiles(), Profiles()
    answer(laptop.of("Mya"))
    answer(laptop.of("Maya"))
    teacher.players = combined({}, laptop.players)
    teacher.move("Mya", "Maya")
    answer(laptop.of("Mya"), day=DAY + datetime.timedelta(1))
    both = combined(teacher.players, laptop.players)
    assert {name: tries(profile) for name, profile in both.items()} == {"Maya": 3}
    assert both == combined(laptop.players, teacher.players) == combined(both, laptop.players)


def test_another_child_with_a_name_that_was_given_up_stays_apart():
    one, other = Profiles(), Profiles()
    answer(one.of("Player 1"))
    answer(other.of("Player 1"))
    one.move("Player 1", "Maya")
    assert combined(one.players, other.players).keys() == {"Maya", "Player 1"}


def test_an_adults_latest_decision_counts_and_then_the_latest_move():
    teacher, later = Profile(), DAY + datetime.timedelta(2)
    laptop = Profile(level="doubles", level_since=later)
    assert combined({"M": teacher}, {"M": laptop})["M"].level == "doubles"
    for table in (7, 3):  # a change of mind within a second
        teacher.begin_week(table, DAY, later)
        laptop = combined({"M": teacher}, {"M": laptop})["M"]
        assert (laptop.level, laptop.week.table) == (f"table-{table}", table)
    laptop.end_week()
    assert laptop.level == "doubles"  # the week has not undone the move
    laptop.set_level("fours", later + datetime.timedelta(1))
    both = Profiles(players=combined({"M": teacher}, {"M": laptop}))
    both.refresh(later + datetime.timedelta(1))
    assert both.of("M").level == "fours"


def test_merging_two_names_that_hold_the_same_gathered_work_counts_it_once():
    laptop = Profiles()
    answer(laptop.of("Player 1"))
    teacher = Profiles(players=combined({}, laptop.players))
    teacher.move("Player 1", "Ben")
    teacher.players = combined(teacher.players, laptop.players)
    teacher.move("Player 1", "Ben")
    assert tries(teacher.of("Ben")) == teacher.of("Ben").answered == 1


def test_a_new_child_with_a_renamed_ones_name_does_not_get_their_work():
    laptop = Profiles()
    answer(laptop.of("Sam"))
    teacher = Profiles(players=combined({}, laptop.players))
    teacher.move("Sam", "Sam A")
    teacher.add("Sam", child=True)
    answer(laptop.of("Sam"))
    both = combined(teacher.players, laptop.players)
    assert {name: tries(profile) for name, profile in both.items()} == {"Sam A": 2, "Sam": 0}


def holding(text, version=b"1"):
    return b"BUGBATTLE RECORDS\n" + version + b"\n" + zlib.compress(text, 1)


GOOD = file.packed({"Maya": Profile(level="fours")})
REFUSED = {
    "empty": (lambda: b"", "not a records file"),
    "cut short": (lambda: GOOD[:-3], "damaged"),
    "a changed byte": (lambda: GOOD[:-1] + bytes([GOOD[-1] ^ 1]), "damaged"),
    "no format": (lambda: holding(b"{}", b"9" * 5000), "damaged"),
    "newer": (lambda: holding(b"", b"2"), "newer version"),
    "large": (lambda: GOOD + bytes(8 << 20), "larger than 8 MB"),
    "large inside": (lambda: holding(bytes(33 << 20)), "more than 32 MB"),
    "many entries": (lambda: holding(b"{" * 400_001), "400,000 entries"),
    "deep": (lambda: holding(b'{"a":{"x":' + b"[" * 100_000), "damaged"),
    "many children": (lambda: holding(msgspec.json.encode({n: {} for n in range(501)})), "500 children"),
    "no name": (lambda: holding(b'{" ":{}}'), "name is empty"),
    "negative": (lambda: holding(b'{"a":{"answered":-1}}'), "damaged"),
    "no room to count on": (lambda: holding(b'{"a":{"answered":1000000000}}'), "impossible"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, case):
    data, cause = REFUSED[case]
    (path := tmp_path / "a.bugrecords").write_bytes(data())
    with pytest.raises(UserError) as refusal:
        file.load(path)
    assert cause in str(refusal.value.message)
