"""Stopping a LAN table, and going on another day."""

import pytest
from msgspec.structs import replace

from bugbattle.engine import saves
from bugbattle.engine.codec import pack
from bugbattle.engine.errors import UserError
from bugbattle.games import GAMES
from bugbattle.session.lan import connect, discovery, lookout, restoring
from bugbattle.session.link import Access
from bugbattle.session.saving import evenings, save_folder
from bugbattle.session.table.orders import (
    FillSeat,
    ReplaceAbsent,
    ReturnToLobby,
    SaveAndStop,
    Say,
    TableSettings,
)
from tests.session.lan.test_guards import refusal
from tools.lan.players import free_port

LONG = {"hands_to_win": 9}


@pytest.fixture(autouse=True)
def quick_lookout(monkeypatch):
    monkeypatch.setattr(lookout, "DELAY", 0)


def saved_hash(path):
    return saves.load(path, GAMES).match.hash


def stop(party):
    assert party.sessions[0].order(SaveAndStop()) is None
    party.until(lambda: all(session.link.failure for session in party.sessions))
    assert {session.link.failure.cause for session in party.sessions} == {"stopped"}
    party.close()


def cy_leaves_early(party, **host):
    """Returns the host's session, and the save of Cy, who left after 10 entries."""
    ann, _, cy = party.host("me,open,open", **host), party.join("Ben"), party.join("Cy")
    party.start()
    party.play(10)
    path = cy.autosave.path
    party.leave(cy)
    return ann, path


def test_any_player_hosts_a_saved_match_and_the_others_get_their_seats_back(party):
    _, ben, _ = party.host("me,open,normal,open"), party.join("Ben"), party.join("Cy")
    party.start()
    party.play(5)
    path = ben.autosave.path
    party.close()
    assert path in [save.path for save in connect.unfinished()]
    before = saves.load(path, GAMES).hashes

    host = party.keep(connect.host_saved(path, Access(), free_port()))
    assert (host.my_seats, host.table.missing) == ((1,), (0, 3))
    assert "Ann is not here" in str(host.start())
    with party.at_another_computer(), pytest.raises(UserError, match="full"):
        party.join("Eve")
    assert [party.join(name).my_seats for name in ("Cy", "Ann")] == [(3,), (0,)]
    party.start()
    party.play()
    assert host.table.hashes[: len(before)] == before
    assert host.autosave.path == path
    assert saved_hash(path) == party.sessions[-1].table.match.hash
    with pytest.raises(UserError, match="that match is over"):
        connect.host_saved(path, Access())


def saved_by_a_guest(party, **access):
    _, ben = party.host(**access), party.join("Ben", **access)
    party.start()
    party.play(5)
    path = ben.autosave.path
    party.close()
    return path


def test_a_saved_match_keeps_its_join_code(party):
    host = party.keep(connect.host_saved(saved_by_a_guest(party, code="acorn"), Access(), free_port()))
    assert (host.link.code, party.failure_of_joining("Ann").cause) == ("acorn", "code")
    assert party.join("Ann", code="Acorn").my_seats == (0,)


def test_hosting_a_damaged_save_says_what_was_left_out(party):
    path = saved_by_a_guest(party)
    path.write_bytes(path.read_bytes() + bytes(64))
    party.heard(party.keep(connect.host_saved(path, Access(), free_port())), "up to its last whole entry")


def test_save_and_stop_leaves_equal_saves_even_while_bots_play(party):
    party.host("me,open,normal,normal", options=LONG), party.join("Ben"), party.join("Cy", watch=True)
    party.start()
    party.play(9)
    paths = [session.autosave.path for session in party.sessions]
    stop(party)
    first, *others = (saves.load(path, GAMES) for path in paths)
    assert len(first.hashes) >= 9
    assert all((save.hashes, save.players) == (first.hashes, first.players) for save in others)


@pytest.mark.parametrize("named", [False, True], ids=["autosave", "--save"])
def test_the_table_takes_the_longest_history_that_its_players_hold(party, named, tmp_path):
    ann, path = cy_leaves_early(party, options=LONG, save=tmp_path / "ann.save" if named else None)
    party.play(120)
    stop(party)
    longest = ann.table.hashes

    cy = party.host_again(path)
    party.join("Ann")
    party.heard(cy, f"Ann’s save goes further, so the match goes on after {len(longest)} moves")
    party.join("Ben")  # only now, since his save is as long and could come first
    party.until(lambda: cy.start() is None)
    party.settle()
    assert cy.table.hashes[: len(longest)] == longest == saves.load(path, GAMES).hashes[: len(longest)]
    assert [seat.bot for seat in cy.seats] == [None] * 3
    assert not any(map(save_folder.is_branch, save_folder.files()))


def test_no_match_starts_before_the_saves_are_compared(party, monkeypatch):
    path = saved_by_a_guest(party)
    monkeypatch.setattr("bugbattle.session.lan.upkeep.Upkeep.step", lambda self: None)
    host, _ = party.host_again(path), party.join("Ann")
    assert "saves are being compared" in str(host.start())


def test_a_guest_can_offer_only_a_longer_history(party, monkeypatch):
    path = saved_by_a_guest(party)
    monkeypatch.setattr("bugbattle.session.lan.upkeep.Upkeep.step", lambda self: None)
    host, ann = party.host_again(path), party.join("Ann")
    save = saves.load(path, GAMES)
    same = restoring.of_save(save, restoring.record_of(save), host.link.me)
    assert len(pack(same)) > 1024
    assert refusal(party, ann, same) == "A saved match goes on as it was."


def test_a_longer_save_that_comes_too_late_is_kept_as_a_branch(party):
    ann, path = cy_leaves_early(party, options=LONG)
    party.play(60)
    stop(party)
    cy = party.host_again(path)
    for seat in (0, 1):
        party.order(cy, ReplaceAbsent(seat))
    party.start()
    party.heard(party.join("Ann"), "The match as it went here is kept in")
    (branch,) = filter(save_folder.is_branch, save_folder.files())
    assert saves.load(branch, GAMES).hashes == ann.table.hashes

    party.close()
    alone = party.host_again(branch)
    assert alone.table.match_id != cy.table.match_id


@pytest.mark.slow
def test_a_host_of_two_who_hosts_again_is_found_by_the_other(party):
    host, ben = party.host(options=LONG), party.join("Ben")
    party.start()
    party.play(7)
    path, shown = host.autosave.path, list(host.table.hashes)
    party.crash(host)
    again = party.host_again(path)
    party.until(lambda: not again.table.missing and again.start() is None)
    party.settle()
    party.play(12)
    assert (ben.table.hashes[:7], ben.my_seats, ben.link.problem) == (shown[:7], (1,), None)


def test_a_host_who_hosts_again_while_the_others_play_goes_back_to_them(party):
    host, ben, _ = party.host("me,open,open", options=LONG, grace=600), party.join("Ben"), party.join("Cy")
    party.start()
    party.play(7)
    path = host.autosave.path
    party.crash(host)
    again = party.host_again(path)
    party.until(lambda: again.table.playing and not ben.table.missing)
    party.play(12)
    assert (again.my_seats, again.hosting, ben.table.matches) == ((0,), True, 1)


def test_three_players_who_all_host_again_end_up_at_one_table(party):
    ann, path = cy_leaves_early(party, options=LONG)
    party.play(40)
    paths = [path, *(session.autosave.path for session in party.sessions)]
    stop(party)
    tables = [party.host_again(path) for path in paths]
    party.until(lambda: any(not table.table.missing and table.start() is None for table in tables))
    party.settle()
    assert [table.my_seats for table in tables] == [(2,), (0,), (1,)]
    assert tables[0].table.hashes[: len(ann.table.hashes)] == ann.table.hashes


def test_an_evening_goes_on_with_its_points_chat_settings_and_code(party):
    host, ben = party.host(code="acorn", options={"hand_size": 5}), party.join("Ben", code="acorn")
    party.order(host, TableSettings(matches=2, timer=120))
    party.start()
    party.play()
    party.order(ben, Say("Again tomorrow?"))
    evening, keeper = ben.table.evening, ben.link.me
    stop(party)

    (record,) = (saved.record for saved in connect.unfinished() if saved.record.keeper == keeper)
    ben = party.keep(connect.host_evening(record, Access(), free_port()))
    ann = party.join("Annie", code="acorn")
    assert (ann.table.evening, ann.table.settings.timer, ann.table.options["hand_size"]) == (evening, 120, 5)
    assert (ann.my_seats, ann.seats[0].name, ben.hosting) == ((0,), "Ann", True)
    party.until(lambda: ben.start() is None)
    party.settle()
    party.play()
    assert ann.table.evening_over
    party.close()
    assert connect.unfinished() == []


def test_whoever_left_an_evening_early_gets_its_later_matches(party):
    ann, path = cy_leaves_early(party)
    party.play()
    party.order(ann, ReturnToLobby())
    party.order(ann, FillSeat(2, "normal"))
    party.start()
    party.play(6)
    stop(party)

    cy, _ = party.host_again(path), party.join("Ann")
    party.heard(cy, "Ann played later matches of this evening")
    assert (cy.table.evening, len(cy.table.saved_log.acts)) == (ann.table.evening, len(ann.table.hashes))


def test_a_record_that_cannot_be_read_is_left_out_and_the_match_still_goes_on(party):
    path = saved_by_a_guest(party)
    for junk, file in zip((b"\xff{", b'{"format": 2}'), evenings.folder().iterdir(), strict=True):
        file.write_bytes(junk)
    assert evenings.latest(9) == []
    host, _ = party.host_again(path), party.join("Ann")
    party.until(lambda: host.start() is None)


def test_a_table_at_which_nothing_was_played_leaves_no_record(party):
    party.host(), party.join("Ben")
    party.close()
    assert evenings.latest(9) == []


def test_a_returning_player_tries_the_addresses_that_it_knew(party):
    host, *_ = party.host("me,open,open", grace=600), party.join("Ben"), party.join("Cy")
    party.start()
    old_address = discovery.typed_address(host.link.addresses[0])
    party.crash(host)
    again = party.keep(connect.arrived(connect.join(old_address, Access())))
    assert again.my_seats == (0,)


@pytest.mark.slow
def test_a_stalled_table_that_moves_to_one_with_less_keeps_its_own_moves(party, monkeypatch):
    ann, path = cy_leaves_early(party, options=LONG)
    ben = party.sessions[1]
    party.play(60)
    shown = list(ben.table.hashes)
    with monkeypatch.context() as out_of_sight:
        out_of_sight.setattr(lookout, "_is_twin", lambda *_: False)
        party.crash(ann)
        party.sessions.remove(ben)
        cy = party.host_again(path)
        for seat in (0, 1):
            party.order(cy, ReplaceAbsent(seat))
        party.start()
    party.heard(party.keep(ben), "The match as it went here is kept in")
    (branch,) = filter(save_folder.is_branch, save_folder.files())
    assert saves.load(branch, GAMES).hashes[:60] == shown[:60]


def test_an_evening_that_comes_too_late_is_kept_and_its_matches_are_told_apart(party):
    ann, path = cy_leaves_early(party)
    for _ in range(2):
        party.play()
        party.start()
    stop(party)
    cy = party.host_again(path)
    for seat in (0, 1):
        party.order(cy, ReplaceAbsent(seat))
    party.start()
    party.play()
    party.start()
    party.join("Ann")
    party.close()
    kept = [each.record for each in evenings.latest(9) if each.record.keeper == ann.link.me]
    assert sorted(record.evening.started for record in kept) == [2, 3]
    assert all(saves.load(path, GAMES).hashes is not None for path in save_folder.files())


def test_an_offer_that_breaks_the_rules_is_refused(party, monkeypatch):
    path = saved_by_a_guest(party)
    monkeypatch.setattr("bugbattle.session.lan.upkeep.Upkeep.step", lambda self: None)
    host, ann = party.host_again(path), party.join("Ann")
    save = saves.load(path, GAMES)
    held = restoring.of_save(save, restoring.record_of(save), host.link.me)
    longer = replace(held, saved_log=replace(held.saved_log, acts=held.saved_log.acts * 9))
    assert "cannot make sense" in refusal(party, ann, longer)
    assert "other rules" in refusal(party, ann, replace(longer, rules_version=99))


def test_headless_players_go_on_when_the_host_of_a_restored_lobby_dies(party, monkeypatch):
    monkeypatch.setattr("bugbattle.session.lan.timers.LEAST_RESTORED_GRACE", 0)
    _, path = cy_leaves_early(party, grace=0)
    stop(party)
    cy, *others = party.host_again(path), party.join("Ann"), party.join("Ben")
    party.crash(cy)
    for other in others:
        other.bots.autopilot = 0
    party.until(lambda: others[0].table.match)
