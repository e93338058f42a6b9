"""What a phone shows outside a game: joining, the lobby, the result and the chat."""

from gettext import NullTranslations

from bugbattle.engine.game import MAX_SEATS, SEAT_COLORS
from bugbattle.engine.messages import Message, Text, all_of, msg, msg_in, plural, worded
from bugbattle.engine.result import Result
from bugbattle.phones.controllers.base import Json
from bugbattle.phones.files import Files
from bugbattle.phones.gate import CODE_DIGITS
from bugbattle.session.lan.snapshot import TableSnapshot
from bugbattle.session.table.evening import champions
from bugbattle.session.table.orders import MAX_LINE, PHRASES
from bugbattle.session.table.seats import AVATARS, MAX_NAME, all_named, bugs_of, is_phone, shown_as
from bugbattle.session.table.state import TableState

_CHAT_LINES = 20

# The page's own labels. It has no text but these and its views'.
WORDS = {
    "title": msg("Bug Battle"),
    "code": msg("Type the code from the big screen."),
    "name": msg("Your name"),
    "join": msg("Join"),
    "goOn": msg("Go on"),
    "close": msg("Close"),
    "menu": msg("Menu"),
    "hint": msg("Hint"),
    "chat": msg("Chat"),
    "silence": msg("Nobody has said anything yet."),
    "send": msg("Send"),
    "leave": msg("Leave the table"),
    "reallyLeave": msg("Tap again to leave"),
    "sound": msg("Sound"),
    "reserve": msg("Reserve"),
    "backFirst": msg_in("card back", "BUG"),
    "backSecond": msg_in("card back", "BATTLE"),
    "next": msg("NEXT"),
    "pickFirst": msg("First pick one of your cards."),
    "tapAgain": msg("Tap it again to play it."),
    "nameColor": msg("Name the next color"),
    "namePlayer": msg("Jump! Who plays next?"),
    "notThisOne": msg("Not this one"),
    "searching": msg("Looking for the computer…"),
    "scanAnother": msg("If it is switched off, scan the code on another computer of this table."),
}


def in_words(value: object, catalog: NullTranslations | None) -> object:
    if isinstance(value, Message):
        return worded(value, catalog)
    if isinstance(value, dict):
        return {key: in_words(each, catalog) for key, each in value.items()}
    return [in_words(each, catalog) for each in value] if isinstance(value, list | tuple) else value


def asking_for_code() -> Json:
    return {"screen": "code", "digits": CODE_DIGITS}


def away_phones(table: TableState) -> dict[str, str]:
    """By name: those that have a seat or wait for one, and are not here."""
    return {
        table.name_of(phone): phone
        for phone, guest in table.guests.items()
        if is_phone(phone)
        and guest.presence not in ("here", "kicked")
        and (table.seats_of(phone) or guest.unseated)
    }


def switched_off(snapshot: TableSnapshot) -> Json:
    why = msg("{name} has switched phones off.", name=snapshot.table.shown_name(snapshot.me))
    return {
        "screen": "closed",
        "refusal": msg("The host has switched phones off.") if snapshot.hosting else why,
    }


def stalled() -> Json:
    """Until the table goes on it counts a dead computer's phones as here, so they would join as strangers."""
    why = msg("A computer is out of reach. Wait for it, or press Play on at the big screen.")
    return {"screen": "closed", "refusal": why}


def _next_seat(table: TableState) -> int:
    """Where a newcomer is likely to sit: in an open seat, a new one, or the last bot's."""
    seats = list(enumerate(table.seats))
    free = [index for index, seat in seats if seat.open]
    bots = [index for index, seat in reversed(seats) if seat.bot and not seat.peer]
    likely = [*free, *range(len(seats), MAX_SEATS), *bots][len(table.queue) :]
    return likely[0] if likely else 0


def joining(table: TableState, files: Files) -> Json:
    seated = dict(zip(bugs_of(table.seats), table.seats, strict=True))
    owners = {bug: seat.shown_name for bug, seat in seated.items() if seat.peer}
    owners |= {person.avatar: person.shown_name for person in table.queue}
    names = [seat.name for seat in table.seats if seat.peer and not table.is_absent(seat)]
    colors = {
        bug: color for bug, color in zip(bugs_of(table.seats), SEAT_COLORS, strict=False) if bug in owners
    }
    own = SEAT_COLORS[_next_seat(table)]
    return {
        "screen": "join",
        "longestName": MAX_NAME,
        "bugs": [
            {
                "id": bug,
                "color": (color := colors.get(bug, own)),
                "picture": files.picture_of(bug, color),
                "takenBy": owners.get(bug),
            }
            for bug in AVATARS[:12]
        ],
        "company": plural("{names} is in", "{names} are in", len(names), names=all_named(names))
        if names
        else "",
        "returning": [
            {"name": name, "label": msg("I am {name}", name=shown_as(name))} for name in away_phones(table)
        ],
    }


def lobby(table: TableState, phone: str, looks: list[Json]) -> Json:
    assert table.game
    note: Text = msg("{name} starts the match on the big screen.", name=table.shown_name(table.host))
    if not table.seats_of(table.host):
        note = msg("Start the match on the big screen.")
    if phone in table.guests and table.guests[phone].wanted_seat is not None:
        note = msg("The host has been asked.")
    elif not table.seats_of(phone) and table.match and table.could_seat_queue:
        note = msg("The others have begun. You play in the next match.")
    elif not table.seats_of(phone):
        note = msg("You get the next seat that is free.")
    return {
        "screen": "lobby",
        "heading": table.game.way(table.setup) or table.game.title,
        "note": note,
        "players": [look for look, seat in zip(looks, table.seats, strict=False) if not seat.open],
        "options": [each for seat in table.seats_of(phone) for each in _seat_options(table, seat)],
    }


def evening(table: TableState, phone: str) -> Text:
    """The champion, or until there is one, how this player stands."""
    standings = table.evening.standings
    if table.evening_over:
        return champions([row.name for row in standings if row.place == 1])
    if own := next((row for row in standings if row.name == table.name_of(phone)), None):
        return plural(
            "Your evening so far: {n} point, place {place}.",
            "Your evening so far: {n} points, place {place}.",
            own.points,
            place=own.place,
        )
    return ""


def _seat_options(table: TableState, seat: int) -> list[Json]:
    assert table.game
    return [
        {
            "id": option.id,
            "help": option.help,
            "choices": choices,
            "value": option.values(table.setup, table.picks)[seat],
        }
        for option in table.game.seat_options
        if table.fresh and (choices := list(option.choices(table.setup)))
    ]


def result(outcome: Result, seat: int, looks: list[Json]) -> Json:
    names = [looks[winner]["name"] for winner in outcome.winners]
    heading: Text = msg("You win!") if seat in outcome.winners else msg("It is a draw")
    if names and seat not in outcome.winners:
        who = plural("{names} wins", "{names} win", len(names), names=all_of(names))
        heading = msg("{outcome}!", outcome=who)
    return {
        "screen": "result",
        "heading": heading,
        "won": seat in outcome.winners,
        "subject": looks[seat if seat in outcome.winners else outcome.winners[0]] if names else None,
        "note": outcome.why,
        "players": [
            looks[each] | {"place": outcome.places[each], "score": outcome.score_text(each)}
            for each in outcome.ranking
        ],
    }


def chat(table: TableState) -> Json | None:
    if table.settings.chat == "off":
        return None
    return {
        "lines": [
            {
                "number": line.number,
                "name": shown_as(line.name),
                "text": PHRASES.get(line.text, line.text) if line.ready_made else line.text,
            }
            for line in table.evening.chat[-_CHAT_LINES:]
        ],
        "phrases": [{"id": id_, "label": phrase} for id_, phrase in PHRASES.items()],
        "longest": MAX_LINE if table.settings.chat == "on" else 0,
    }


def pause(snapshot: TableSnapshot) -> Json:
    """What replaces a game's prompts while somebody has paused it."""
    table = snapshot.table
    if snapshot.problem or not table.paused_by:
        return {}
    name = table.shown_name(table.paused_by)
    text = msg("{name} has paused the game for everyone. Any player can go on.", name=name)
    return {
        "pause": {"text": text, "goOn": msg_in("after a pause", "Go on")},
        "heading": msg("Paused"),
        "subject": None,
        "myTurn": False,
        **dict.fromkeys(("holdUp", "prompt", "advice"), ""),
    }


def hold_up(snapshot: TableSnapshot) -> Text:
    """Why the table is not going on."""
    table = snapshot.table
    if snapshot.problem or table.paused_by:
        return snapshot.problem or msg("The game is paused.")
    waits = table.held or (table.match and set(table.missing) & set(table.match.waiting_for))
    names = [table.seats[seat].name for seat in table.missing]
    return msg("Waiting for {names}…", names=all_named(names)) if waits and names else ""
