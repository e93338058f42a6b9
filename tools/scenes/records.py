"""The gallery's scenes of reports and gathering."""

import datetime
from unittest import mock

from bugbattle.client.adults.gathering import GatherDialog
from bugbattle.client.adults.gathering_lan import CollectDialog, ConsentDialog, SendDialog
from bugbattle.client.adults.records import file
from bugbattle.client.adults.reports import ReportDialog
from bugbattle.engine.system.files import home
from bugbattle.profiles.players import Profile
from bugbattle.session.lan.collecting import Collecting, computer_name
from bugbattle.session.lan.discovery import typed_address
from tools.scenes.driver import Driver
from tools.scenes.family import CLASS
from tools.scenes.registry import Scenes

_COMPUTERS = ("laptop-1", "laptop-2", "laptop-3", "classroom-desk")
SCENES = Scenes()
PLAYERS_TEXT: tuple[str, ...] = (
    *(f"{computer}{file.SUFFIX}" for computer in _COMPUTERS),
    *_COMPUTERS,
    computer_name(),
)


def _laptop(number: int) -> file.Players:
    players = {name: Profile(level="table-7") for name in CLASS[number::4]}
    for profile in players.values():
        for _ in range(20 + number):
            profile.note("8 × 7 = 56", datetime.date.today(), right=True)
    return players


@SCENES.add
def report(driver: Driver) -> None:
    driver.window.profiles.value.players |= _laptop(0)
    driver.window.push(ReportDialog(driver.window))


@SCENES.add
def gather_files(driver: Driver) -> None:
    paths = [home() / f"{computer}{file.SUFFIX}" for computer in _COMPUTERS[:3]]
    for number, path in enumerate(paths):
        file.save(path, _laptop(number))
    paths[2].write_bytes(paths[2].read_bytes()[:-10])
    driver.window.push(GatherDialog(driver.window, paths))
    driver.find("Gather files")


@SCENES.add
def gather_collect(driver: Driver) -> None:
    driver.window.push(dialog := CollectDialog(driver.window))
    with mock.patch("net.Node.host", return_value=mock.Mock(addresses=["192.168.1.20:28417"])):
        driver.click("Start collecting")
    assert dialog.collector
    for number, computer in enumerate(_COMPUTERS[:3]):
        dialog.collector.arrived.put((computer, _laptop(number)))
    driver.wait(0.3)
    driver.hover((0, 0))


@SCENES.add
def gather_send(driver: Driver) -> None:
    driver.window.push(SendDialog(driver.window))


@SCENES.add
def gather_consent(driver: Driver) -> None:
    driver.window.profiles.value.players |= _laptop(0)
    driver.window.push(ConsentDialog(driver.window, Collecting(_COMPUTERS[3], typed_address("127.0.0.1:1"))))
