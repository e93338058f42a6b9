"""Playing War of Bugs through phones that are only a socket."""

from bugbattle.engine.codec import plain
from bugbattle.session.table.orders import Configure
from tests.support.war_positions import field


def duel(*obstacles, **more):
    return field(*obstacles, spare0=None, spare1=None, **more)


def at_position(sofa, skirmish):
    """Maya and Leo at a test position. Returns the host, its room and the phones."""
    host = sofa.host("open,open", "war")
    room = sofa.serve(host)
    phones = [sofa.phone(room, name) for name in ("Maya", "Leo")]
    sofa.order(host, Configure("war", 1, plain(skirmish.rules.setup), (0, 1)))
    sofa.start()
    sofa.until(lambda: all(phone.view["screen"] == "war" for phone in phones))
    return host, room, phones


def ask(sofa, phone, /, **move):
    """Make a move, and return the view that answers it."""

    def gist():
        view = phone.view  # the knob moves before its forecast is ready, and marks change without a tap
        return view | {"aim": view["aim"] | {"knob": None, "marks": None}} if view.get("aim") else view

    before = gist()
    phone.move(**move)
    sofa.until(lambda: gist() != before)
    return phone.view


def tap(view):
    """One sensible move, made from the view alone."""
    buttons = view.get("buttons")
    if not buttons:
        return None
    if view["phase"] != "turn":
        return buttons[-1]["move"]
    end, onward = buttons
    if aim := view["aim"]:
        marks = [mark for mark in aim["marks"] if mark["color"] != view["me"]["color"]]
        if not aim["knob"]:
            return marks[0]["move"]
        if aim["stop"]:
            return (aim["more"][-1] if onward["refusal"] else onward)["move"]
        return None
    offers = [*view["shop"]["offers"], onward] if view["shop"] else []
    tiles = [tile for tile in view["tiles"] if not tile["done"]]
    return next(each["move"] for each in (*offers, *tiles, end) if not each["refusal"])
