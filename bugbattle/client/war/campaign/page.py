"""The page on which a mission is picked: from a campaign, the puzzles, or the player's own."""

from functools import partial

from bugbattle.client.common.files.homemade import draw_homemade_button
from bugbattle.client.common.page import Page
from bugbattle.client.common.people.players import may_continue, player_name
from bugbattle.client.common.people.who_plays import draw_player_button
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, PAPER, QUIET, SUN, SUN_LIP, WHITE, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.window import Window
from bugbattle.client.war.board import preview
from bugbattle.client.war.campaign import picture
from bugbattle.client.war.campaign.card import draw_card
from bugbattle.client.war.campaign.medals import draw_medal, draw_medal_row
from bugbattle.engine.content.library import MINE
from bugbattle.engine.messages import Text, content, joined, msg, one_of, plural
from bugbattle.engine.saves import Summary
from bugbattle.session.saving import save_folder
from bugbattle.war.campaign import progress
from bugbattle.war.campaign.library import CAMPAIGNS, MISSIONS, Listed, every_mission, stops_of
from bugbattle.war.game import WAR
from bugbattle.war.model.campaigns import Campaign

_PUZZLES, _OWN = ":puzzles", ":own"  # the sections that are no campaign; no file's name has a colon
_COLUMNS = 5
_LOCKED = "#b9ab93"


class MissionsPage(Page):
    home_label = msg("Missions")
    guided = False

    def __init__(self, window: Window, shown: str = "") -> None:
        """`shown` is the id of a campaign or of a mission to open at."""
        super().__init__(window)
        self._read_files()
        self._previewed: set[str] = set()
        self._may_render = True
        sections = (
            id_ for id_, missions in self._sections.items() if shown in (id_, *(m.id for m in missions))
        )
        self._show(next(sections, next(iter(self._sections))), shown)

    def uncovered(self) -> None:
        """After a first win, the next mission is chosen."""
        self._read_files()
        just_won = len(self._record) > self._wins
        section = self._section if self._section in self._sections else _OWN
        self._show(section, "" if just_won or not self._chosen else self._chosen.id)

    @property
    def _record(self) -> progress.Record:
        return self.window.profiles.value.missions_of(player_name(self.window))

    def _read_files(self) -> None:
        self._campaigns = CAMPAIGNS.playable()
        alone = [listed for listed in every_mission().values() if not listed.campaign]
        self._sections = {id_: stops_of(id_, campaign) for id_, campaign in self._campaigns.items()} | {
            _PUZZLES: [listed for listed in alone if not listed.id.startswith(MINE)],
            _OWN: [listed for listed in alone if listed.id.startswith(MINE)],
        }

    def _show(self, section: str, id_: str = "") -> None:
        """Without a mission's id, the first that is open and not yet won is chosen."""
        self._section, self._wins, missions = section, len(self._record), self._sections[section]
        ranked = sorted(
            missions, key=lambda m: (m.id != id_, m.id in self._record or bool(self._why_closed(m)))
        )
        self._choose(next(iter(ranked), None))

    def _choose(self, listed: Listed | None) -> None:
        def is_of_it(save: Summary) -> bool:
            is_same = listed is not None and save.mission == listed.mission.name
            return is_same and not save.keeper and may_continue(self.window, save)

        self._chosen: Listed | None = listed
        self._unfinished = save_folder.to_continue(WAR.name, wanted=is_of_it)

    def _why_closed(self, listed: Listed) -> Text | None:
        if self._section not in self._campaigns or listed.id in self._record:
            return None
        missions = self._sections[self._section]
        stop, ids = self._campaigns[self._section].stops[missions.index(listed)], [m.id for m in missions]
        if not progress.is_reached(stop, ids, self._record):
            names = one_of([content(missions[earlier].mission.name) for earlier in stop.after])
            return msg("Win this first: {mission}.", mission=names)
        if (have := progress.medal_count(ids, self._record)) < stop.medals:
            return plural(
                "It opens with {n} medal. You have {have}.",
                "It opens with {n} medals. You have {have}.",
                stop.medals,
                have=have,
            )
        return None

    def draw(self, ui: Ui) -> None:
        campaign = self._campaigns.get(self._section)
        titles: dict[str, Text] = {_PUZZLES: msg("Puzzles"), _OWN: msg("My missions")}
        room = self.frame(ui, content(campaign.name) if campaign else titles[self._section])
        draw_player_button(ui, self.window, self.corner(room), lambda: self._show(self._section))
        card, room = room.cut_right(290, gap=14)
        bar, body = room.cut_top(50, gap=12)
        self._draw_bar(ui, bar, titles)
        if campaign:
            self._draw_campaign(ui, body, campaign)
        else:
            self._draw_tiles(ui, body)
        if self._chosen:
            draw_card(ui, self.window, card, self._chosen, self._why_closed(self._chosen), self._unfinished)
        else:
            ui.panel(card)
            words = msg("Make a mission in the editor, or drop a friend’s file on this window.")
            ui.paragraph(words, card.inset(24), 20, QUIET, align="center", down=0.5)

    def _draw_bar(self, ui: Ui, bar: Box, titles: dict[str, Text]) -> None:
        tabs, rest = bar.cut_left(430, gap=14)
        shown = self._section if self._section in self._campaigns else next(iter(self._campaigns), "")
        ui.tabs(tabs, self._section, ({shown: msg("Campaign")} if shown else {}) | titles, self._show, 20)
        if self._section == _OWN:
            draw_homemade_button(ui, self.window, (MISSIONS, CAMPAIGNS), rest)
            return
        missions, record = self._sections[self._section], self._record
        tally, rest = rest.cut_right(150, gap=14)
        ui.panel(tally, radius=14)
        if self._section == _PUZZLES:
            have, total = sum(listed.id in record for listed in missions), len(missions)
            ui.icon("check", tally.at(0.17, 0.47), 26, GOOD)
        else:
            have = progress.medal_count([listed.id for listed in missions], record)
            total = sum(len(listed.mission.medals) for listed in missions)
            draw_medal(ui, tally.at(0.17, 0.47), 30, won=True)
        words = msg("{done} of {all}", done=have, all=total)
        ui.text(
            words, tally.cut_left(42)[1].inset(4, 0).moved(-3, -2), 20, weight=Weight.BLACK, align="center"
        )
        if len(self._campaigns) > 1 and self._section in self._campaigns:
            names = {id_: content(campaign.name) for id_, campaign in self._campaigns.items()}
            ui.choice("", rest, self._section, names, self._show, id="Campaigns")

    def _draw_campaign(self, ui: Ui, room: Box, campaign: Campaign) -> None:
        caption, room = room.cut_bottom(46, gap=10)
        box, missions, record = picture.picture_in(room), self._sections[self._section], self._record
        picture.draw_picture(ui, box, campaign)
        by = [msg("By {author}.", author=campaign.author)] if campaign.author else []
        about = joined(" ", [content(campaign.description), *by])
        if campaign.description or by:
            ui.panel(caption, radius=14)
            ui.paragraph(about, caption.inset(14, 2).moved(0, -2), 16, QUIET, align="center", down=0.5)
        centers = [picture.center_of(stop, box) for stop in campaign.stops]
        for stop, center in zip(campaign.stops, centers, strict=True):
            for earlier in stop.after:
                picture.draw_path(
                    ui, centers[earlier], center, SUN if missions[earlier].id in record else CREAM
                )
        for number, (listed, center) in enumerate(zip(missions, centers, strict=True), start=1):
            self._draw_stop(ui, Box.around(center, picture.STOP), number, listed)

    def _draw_stop(self, ui: Ui, box: Box, number: int, listed: Listed) -> None:
        won, closed = self._record.get(listed.id), self._why_closed(listed)
        if listed == self._chosen:
            ui.glow(box, box.h / 2, WHITE, 5)
        choose = partial(self._choose, listed)
        control = Control(listed.id, box, choose, tip=Tip(content(listed.mission.name)))
        fill, lip = (_LOCKED, QUIET) if closed else (SUN, SUN_LIP) if won is None else (CREAM, EDGE)
        face = ui.pad(control, fill, lip, radius=box.h / 2)
        if closed:
            ui.icon("lock", face.center, 18, INK)
        else:
            ui.text(str(number), face, 18, weight=Weight.BLACK, align="center")
        if won is not None:
            draw_medal_row(ui, (box.center[0], box.bottom + 5), 15, len(listed.mission.medals), won)
        if len(listed.mission.players) > 1:
            ui.disc(box.at(0.95, 0.08), 17, PAPER, INK, 1.4)
            ui.icon("person", box.at(0.95, 0.08), 11)

    def _draw_tiles(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        missions, self._may_render = self._sections[self._section], True
        for row, line in ui.listing("Missions", panel.inset(16), -(-len(missions) // _COLUMNS), 138, 10):
            for listed, cell in zip(missions[row * _COLUMNS :], line.columns(_COLUMNS, 10), strict=False):
                self._draw_tile(ui, cell, listed)

    def _draw_tile(self, ui: Ui, cell: Box, listed: Listed) -> None:
        control = Control(listed.id, cell, partial(self._choose, listed))
        face = ui.pad(control, *((SUN, SUN_LIP) if listed == self._chosen else (CREAM, EDGE))).inset(7)
        title, box = face.cut_bottom(38)
        ui.paragraph(content(listed.mission.name), title, 15, weight=Weight.BLACK, align="center", down=0.5)
        if listed.id in self._previewed or self._may_render:
            self._may_render &= listed.id in self._previewed  # a preview is slow: render one a frame
            self._previewed.add(listed.id)
            ui.stamp(preview(listed.mission.ground, ui.rect(box).size), box.center)
        else:
            self.redraw()
        if listed.id in self._record:
            ui.disc(face.place(28, 28, 1, 0).center, 28, GOOD, INK)
            ui.icon("check", face.place(28, 28, 1, 0).center, 18, WHITE)
