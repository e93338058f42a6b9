"""The dialog that sums up the rules and the controls during a battle."""

from functools import partial

from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.inputs import Input, key_name
from bugbattle.client.kit.theme import INK, PAPER, SUN, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, msg, msg_in, plural
from bugbattle.war.rules import cake

_PARTIES = msg_in("rulebook", "Other battles")

# Each page has six tiles: an icon, a heading and its text.
_PAGES = {
    msg_in("rulebook", "A turn"): (
        (
            "crown",
            msg_in("rulebook", "The goal"),
            msg("Seize every other artefact. At the round limit, the most points win."),
        ),
        (
            "dice",
            msg_in("rulebook", "Throw"),
            msg("Each dice card that lands bug side up is one action, for one base or one bug."),
        ),
        (
            "base",
            msg_in("rulebook", "Bases first"),
            msg("A base earns a coin for each star, then may buy bugs with its own savings."),
        ),
        (
            "bug",
            msg_in("rulebook", "Then bugs"),
            msg("Each bug moves once. A new bug waits until your next turn."),
        ),
        (
            "sword",
            msg_in("rulebook", "Then the fight"),
            msg("When you end your turn, every bug that is engaged fights, all at once."),
        ),
        (
            "flag",
            msg_in("rulebook", "Then seizing"),
            msg("Bugs that acted and survived take the unguarded sites that they touch."),
        ),
    ),
    msg_in("rulebook", "Moving"): (
        (
            "move",
            msg_in("rulebook", "Crawling"),
            msg("Costs its length, and every step up or down. Some bugs pass no step over 5 mm."),
        ),
        (
            "jump",
            msg_in("rulebook", "Jumping"),
            msg("Costs its length, and clears half the bug’s reach. Nobody can stop it in the air."),
        ),
        ("fly", msg_in("rulebook", "Flying"), msg("As jumping, but it clears the bug’s whole reach.")),
        (
            "down",
            msg_in("rulebook", "Falling"),
            msg("Any bug can drop from any height for free. That ends its move."),
        ),
        (
            "wobble",
            msg_in("rulebook", "Unstable ground"),
            msg("A bug may cross a pencil or a puddle, but cannot stop on it."),
        ),
        (
            "up",
            msg_in("rulebook", "Sticky backs"),
            msg("If they are on, a climber can cling to a wall, and go on next turn."),
        ),
    ),
    msg_in("rulebook", "Fighting"): (
        (
            "skip",
            msg_in("rulebook", "Bumping"),
            msg("Touch an enemy on the ground and you may attack. If you do not, it may intercept."),
        ),
        (
            "sword",
            msg_in("rulebook", "Attack"),
            msg("Each fighter shares its attack among the fighters that it touches, in secret."),
        ),
        (
            "shield",
            msg_in("rulebook", "Defence"),
            msg("A bug dies if damage reaches its defence, but it strikes too. Wounds heal at once."),
        ),
        (
            "home",
            msg_in("rulebook", "Guards"),
            msg("A bug that touches its own base or artefact guards it. Every guard joins a fight there."),
        ),
        (
            "base",
            msg_in("rulebook", "Taking bases"),
            msg("An empty place becomes your base. An enemy base changes sides, without its savings."),
        ),
        (
            "crown",
            msg_in("rulebook", "Taking an artefact"),
            msg("Its owner is out, with all their bugs. Their bases are yours."),
        ),
    ),
    _PARTIES: (
        (
            "cup",
            msg_in("rulebook", "Cake"),
            msg("Crumbs are taken and guarded like bases. Each scores at the end of its owner’s turn."),
        ),
        (
            "crown",
            msg_in("rulebook", "Artefacts in Cake"),
            plural(
                "Yours is worth {n} point, which goes to whoever seizes it. You play on.",
                "Yours is worth {n} points, which go to whoever seizes it. You play on.",
                cake.ARTEFACT_POINTS,
            ),
        ),
        (
            "bug",
            msg_in("rulebook", "Free bugs in Cake"),
            msg("Begin a turn with bugs worth less than half your budget, and a free one joins you."),
        ),
        (
            "clock",
            msg_in("rulebook", "The end of Cake"),
            msg("After the last round the most points win. Bugs, bases and savings break a tie."),
        ),
        (
            "heart",
            msg_in("rulebook", "Teams"),
            msg("Allies never bump or fight. They guard each other’s sites, and win together."),
        ),
        (
            "flag",
            msg_in("rulebook", "Goals"),
            msg("Where there are goals, meet them all to win. Failing one loses, unless it is a bonus."),
        ),
    ),
}


def _controls() -> tuple[tuple[str, Text, Text], ...]:
    """The page that names the player's keys."""
    pans = Input.PAN_UP, Input.PAN_LEFT, Input.PAN_DOWN, Input.PAN_RIGHT
    return (
        (
            "play",
            msg_in("rulebook", "Moving a bug"),
            msg("Click it, then click where to go. Shift-click sets a waypoint; right-click takes it back."),
        ),
        (
            "search",
            msg_in("rulebook", "Looking"),
            msg(
                "Drag or {pan} to pan. Scroll or {closer} and {further} to zoom. {fit} shows it all, and "
                "{flat} from above.",
                pan=", ".join(map(key_name, pans)),
                closer=key_name(Input.ZOOM_IN),
                further=key_name(Input.ZOOM_OUT),
                fit=key_name(Input.FIT_MAP),
                flat=key_name(Input.FLAT_VIEW),
            ),
        ),
        (
            "eye",
            msg_in("rulebook", "Tools"),
            msg(
                "{threats} shades where enemies can strike next turn. {ruler} takes out a ruler. "
                "{hint} gives a hint. {ping} pings a spot for your allies.",
                threats=key_name(Input.THREATS),
                ruler=key_name(Input.RULER),
                hint=key_name(Input.HINT),
                ping=key_name(Input.PING),
            ),
        ),
        (
            "cards",
            msg_in("rulebook", "The others"),
            msg(
                "Point at an enemy for its card and range. A pile fans out. {key} shows their last moves "
                "again.",
                key=key_name(Input.WATCH_AGAIN),
            ),
        ),
        (
            "check",
            msg_in("rulebook", "Keys"),
            msg(
                "{end} goes on or ends the turn. {undo} undoes a move. {yes} and {no} answer a bump. "
                "{skip} skips a fight. {log} shows the recent plays.",
                end=key_name(Input.END_TURN),
                undo=key_name(Input.TAKE_BACK),
                yes=key_name(Input.YES),
                no=key_name(Input.NO),
                skip=key_name(Input.SKIP),
                log=key_name(Input.SHOW_LOG),
            ),
        ),
        (
            "right",
            msg_in("rulebook", "Without a mouse"),
            msg(
                "Tab picks a piece and Enter presses it. Arrows aim a selected bug; {key} aims finely.",
                key=inputs.command_name(),
            ),
        ),
    )


class BattleRulebook(Dialog):
    def __init__(self, window: Window, *, at_cake: bool = False) -> None:
        super().__init__(window)
        self.page = _PARTIES if at_cake else next(iter(_PAGES))

    def draw(self, ui: Ui) -> None:
        tabs, tiles = self.frame(ui, msg("How to play"), 1100, 490).cut_top(50, gap=14)
        pages = {**_PAGES, msg_in("rulebook", "Controls"): _controls()}
        names = {page: page for page in pages}
        ui.tabs(tabs.place(900, tabs.h), self.page, names, partial(setattr, self, "page"), size=21)
        for (icon, heading, words), cell in zip(pages[self.page], tiles.grid(2, 3, 10), strict=True):
            ui.rounded(cell, PAPER, 14)
            badge, rest = cell.inset(16, 10).cut_left(68, gap=16)
            title, body = rest.cut_top(34)
            ui.disc(badge.center, 68, SUN, INK)
            ui.icon(icon, badge.center, 38)
            ui.text(heading, title, 23, weight=Weight.BLACK)
            ui.paragraph(words, body, 19)
