"""Who is playing at this computer, and what follows when a player is renamed or deleted."""

import datetime

from msgspec.structs import replace

from bugbattle.client.common.people.seating import Look
from bugbattle.client.kit.theme import TEAMS, TINTS
from bugbattle.client.shell.window import Window
from bugbattle.engine.saves import Summary
from bugbattle.profiles.players import Profile
from bugbattle.session.table.seats import ALL_AVATARS, AVATARS, ME, fit_name, shown_as


def player_name(window: Window) -> str:
    return fit_name(window.settings.name, 0, ())


def may_continue(window: Window, save: Summary) -> bool:
    """Where children share the computer, Continue must not put one in another's seat."""
    profiles, name = window.profiles.value, window.settings.name
    if not (profiles.has_learners and name):
        return True
    return any(profiles.peek(player.name) is profiles.peek(name) for player in save.players)


def look_of(name: str, profile: Profile) -> Look:
    species = profile.avatar if profile.avatar in ALL_AVATARS else AVATARS[0]
    return Look(shown_as(name), species, TINTS.get(profile.color, TEAMS[0]))


def play_as(window: Window, name: str) -> None:
    window.settings.name = name
    window.save_settings()


def refresh_players(window: Window) -> None:
    window.profiles.value.refresh(datetime.date.today())


def move_player(window: Window, old: str, new: str) -> None:
    """Rename a player, or merge them into the one who has the new name."""
    window.profiles.rearrange(lambda profiles: profiles.move(old, new))
    _rename_in_settings(window, old, new)


def delete_player(window: Window, name: str) -> None:
    window.profiles.rearrange(lambda profiles: profiles.remove(name))
    _rename_in_settings(window, name, "")


def _rename_in_settings(window: Window, old: str, new: str) -> None:
    settings = window.settings
    if player_name(window).casefold() == old.casefold():
        settings.name = new
    for last in settings.last_setups.values():
        seated = {seat.name.casefold() for seat in last.seats if seat.player == ME} - {old.casefold()}
        name = "" if new.casefold() in seated else new  # after a merge, one person must not have two seats
        for index, seat in enumerate(last.seats):
            if seat.player == ME and fit_name(seat.name, index, ()).casefold() == old.casefold():
                last.seats[index] = replace(seat, name=name, avatar="")
    window.save_settings()
