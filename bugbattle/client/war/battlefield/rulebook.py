"""The rules and the controls, within reach during a battle."""

from functools import partial

from bugbattle.client.kit.theme import INK, PAPER, SUN, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window

# Each page has six tiles: an icon, a heading and its text.
_PAGES = {
    "A turn": (
        ("crown", "The goal", "Seize every other artefact. At the round limit, the most points win."),
        ("dice", "Throw", "Each dice card that lands bug side up is one action, for one base or one bug."),
        ("base", "Bases first", "A base earns a coin for each star, then may buy bugs with its own savings."),
        ("bug", "Then bugs", "Each bug moves once. A new bug waits until your next turn."),
        ("sword", "Then the fight", "When you end your turn, every bug that is engaged fights, all at once."),
        ("flag", "Then seizing", "Bugs that acted and survived take the unguarded sites that they touch."),
    ),
    "Moving": (
        (
            "move",
            "Crawling",
            "Costs its length, and every step up or down. Some bugs pass no step over 5 mm.",
        ),
        (
            "jump",
            "Jumping",
            "Costs its length, and clears half the bug’s reach. Nobody can stop it in the air.",
        ),
        ("fly", "Flying", "As jumping, but it clears the bug’s whole reach."),
        ("down", "Falling", "Any bug can drop from any height for free. That ends its move."),
        ("wobble", "Unstable ground", "A bug may cross a pencil or a puddle, but cannot stop on it."),
        ("up", "Sticky backs", "If they are on, a climber can cling to a wall, and go on next turn."),
    ),
    "Fighting": (
        (
            "skip",
            "Bumping",
            "Touch an enemy on the ground and you may attack. If you do not, it may intercept.",
        ),
        ("sword", "Attack", "Each fighter shares its attack among the fighters that it touches, in secret."),
        (
            "shield",
            "Defence",
            "A bug dies if damage reaches its defence, but it strikes too. Wounds heal at once.",
        ),
        (
            "home",
            "Guards",
            "A bug that touches its own base or artefact guards it. Every guard joins a fight there.",
        ),
        (
            "base",
            "Taking bases",
            "An empty place becomes your base. An enemy base changes sides, without its savings.",
        ),
        ("crown", "Taking an artefact", "Its owner is out, with all their bugs. Their bases are yours."),
    ),
    "Controls": (
        (
            "play",
            "Moving a bug",
            "Click it, then click where to go. Shift-click sets a waypoint; right-click takes it back.",
        ),
        (
            "search",
            "Looking",
            "Drag or W, A, S, D to pan. Scroll or + and − to zoom. F shows the whole table.",
        ),
        ("eye", "Tools", "T shades where enemies can strike next turn. R takes out a ruler. H gives a hint."),
        ("cards", "Stacks", "Point at a pile of bugs or a guarded site, and it fans out."),
        ("check", "Keys", "E goes on or ends the turn. Z takes back. Y and N answer a bump."),
        (
            "right",
            "Without a mouse",
            "Tab picks a piece and Enter presses it. Arrows aim a selected bug; Ctrl aims finely.",
        ),
    ),
}


class Rulebook(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.page = next(iter(_PAGES))

    def draw(self, ui: Ui) -> None:
        tabs, content = self.frame(ui, "How to play", 1100, 490).cut_top(50, gap=14)
        names = {page: page for page in _PAGES}
        ui.tabs(tabs.place(700, tabs.h), self.page, names, partial(setattr, self, "page"), size=21)
        for (icon, heading, words), cell in zip(_PAGES[self.page], content.grid(2, 3, 10), strict=True):
            ui.rounded(cell, PAPER, 14)
            badge, rest = cell.inset(16, 10).cut_left(68, gap=16)
            title, body = rest.cut_top(34)
            ui.disc(badge.center, 68, SUN, INK)
            ui.icon(icon, badge.center, 38)
            ui.text(heading, title, 23, weight=Weight.BLACK)
            ui.paragraph(words, body, 19)
