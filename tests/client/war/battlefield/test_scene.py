from bugbattle.client.common.people.seating import looks_of
from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.client.war.battlefield.scene import BattleBanner, BattleScene
from bugbattle.session.table.seats import Seat
from bugbattle.war.game import WAR
from bugbattle.war.model.state import EndTurn
from bugbattle.war.wording.bug_names import count_of
from tests.support.war_positions import field, move, play


def test_a_defeat_is_on_the_table_when_its_banner_shows():
    base = {"places": [(900, 300, 2)], "bases": {"0": {"owner": 2, "money": 3}}}
    skirmish = field(seats=3, a=("ant", 0, 1000, 650), **base)
    play(skirmish, move("a", ("crawl", 1090, 740)))
    rules, after = skirmish.rules, skirmish.state.battle
    text = BattleText(rules, looks_of([Seat("Blue"), Seat("Red"), Seat("Green")]).__getitem__)
    scene = BattleScene(rules, after.copy(), text, lambda sound: None)
    script = scene.perform(rules.apply(skirmish.state, 0, EndTurn()), after)
    next(step for step in script if isinstance(scene.effect, BattleBanner))
    assert str(scene.effect.title) == "Green is out"
    assert [str(line) for _, line in scene.log] == ["Blue seizes Green’s artefact.", "Green is out."]
    assert (scene.battle.sites, scene.battle.bugs, scene.battle.alive) == (after.sites, after.bugs, (0, 1))
    assert (scene.battle.sites[0].owner, scene.battle.sites[0].money) == (0, 0)


def test_every_shipped_bug_has_a_plural_that_can_be_translated():
    setup = WAR.setup(4, 0, {"races": "colony,wing,meadow,shell"})
    assert [kind.name for kind in setup.kinds if kind.name not in count_of(kind.name, 2).id] == []


def test_a_homemade_bug_gets_an_english_plural():
    counted = [str(count_of(name, 2)) for name in ("gnat", "mayfly", "thrips")]
    assert counted == ["2 gnats", "2 mayflies", "2 thripses"]
