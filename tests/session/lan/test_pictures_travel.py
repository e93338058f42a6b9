"""Players' own pictures reach the guests in the setup."""

from PIL import Image

from bugbattle.engine.content import pictures
from bugbattle.engine.content.writer import write_json
from bugbattle.war.race_making.draft import Draft

PICTURE = pictures.embed(Image.effect_noise((200, 200), 80))


def test_a_guest_gets_a_races_pictures(party, tmp_path):
    write_json(tmp_path / "pond.json", Draft.blank().with_bug_changed(0, picture=PICTURE).finished())
    party.host(game="war", options={"races": str(tmp_path / "pond.json")})
    assert party.join("Ben").table.setup.kinds[-1].picture == PICTURE


def test_a_guest_gets_a_deck_with_as_many_pictures_as_it_may_have(party, tmp_path):
    rows = (f"bug {number},red,{PICTURE}" for number in range(pictures.MAX_PICTURES))
    (tmp_path / "pond.csv").write_text("\n".join(["species,colors,picture", *rows]))
    party.host(options={"deck": str(tmp_path / "pond.csv")})
    guest = party.join("Ben")
    party.start()
    assert {card.picture for card in guest.table.match.rules.cards.values()} == {PICTURE}
