"""What the player has chosen in the settings, kept from one run to the next."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from bugbattle.client.kit.input.rebinding import StoredKeys
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.options import Value
from bugbattle.profiles.store import Stored
from bugbattle.session.table.seats import MAX_NAME, SeatRequest
from bugbattle.war.model.orders import Order

SETTINGS_FILE = "settings.json"

SPEEDS = {0.6: msg("Slow"), 1.0: msg("Normal"), 1.7: msg("Fast"), 3.0: msg("Very fast")}
INTERFACE_SCALES = {
    0.78: msg("Small"),
    0.89: msg("Normal"),
    1.0: msg("Large"),
}  # shares of the largest that fits

Guidance = Literal["children", "everyone", "nobody"]
GUIDANCE: dict[Guidance, Text] = {
    "children": msg("For children"),
    "everyone": msg("For everyone"),
    "nobody": msg("For nobody"),
}

Volume = Annotated[float, Meta(ge=0, le=1)]


class LastSetup(Struct):
    seats: list[SeatRequest]
    options: dict[str, Value]


class Settings(Stored):
    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    language: str = ""  # empty for the system's
    volume: Volume = 0.8  # of everything; the next three are shares of it
    music_volume: Volume = 0.6
    sound_volume: Volume = 1.0
    voice_volume: Volume = 1.0
    muted: bool = False
    voice: bool = True  # the first release's switch; moving the voice's slider turns it on for good
    guidance: Guidance = "children"  # to whom the voice reads prompts and buttons
    speed: Annotated[float, Meta(ge=0.25, le=10)] = 1.0
    reduced_motion: bool = False
    interface_scale: Annotated[float, Meta(ge=0.5, le=1)] = 0.89
    full_screen: bool = False
    chat: bool = True
    attack_order: Order = "ask"
    intercept_order: Order = "ask"
    always_share: bool = False  # open the damage sharing even when no split is better than another
    warn_of_bases: bool = True
    auto_end_turn: bool = True
    keys: StoredKeys = field(default_factory=dict)  # those that the player has changed
    last_card_game: str = "cards"  # which the setup screen opens with
    last_setups: dict[str, LastSetup] = field(default_factory=dict)  # by game
    lessons_done: set[str] = field(
        default_factory=set
    )  # as the first release kept them; profiles inherit them
