"""The sheet that a player keeps open, and plays from."""

from collections.abc import Iterator
from dataclasses import replace

from exrules.characters.at_table import AtTable
from exrules.characters.catalog import learning
from exrules.characters.charms import Charm
from exrules.characters.foes import CIRCLE
from exrules.characters.readers.gear_names import equipped
from exrules.characters.roster import Record
from exrules.characters.samples import SAMPLES
from exrules.characters.sheet import LONGEST_NAME, Sheet
from exrules.characters.traits import Attribute
from exrules.characters.updating import Taken, updated
from exrules.errors import Refusal
from exrules.forms.html import Content, Html, join, tag
from exrules.names import plain, slug
from exrules.screens.characters import handing, history, pages
from exrules.screens.characters.editing import BLANKS
from exrules.screens.characters.experience import experience_part
from exrules.screens.characters.front import front
from exrules.screens.characters.panels import opener
from exrules.screens.characters.playing import Playing
from exrules.screens.characters.resting import rest_part
from exrules.screens.messages import value_in
from exrules.screens.parts import button, buttons, error, fold, heading, note, page_button, stack
from exrules.systems import SYSTEMS

TABS = ("Fight", "Traits", "Charms", "Downtime", "More")


class SheetScreen(Playing):
    """Every tab is drawn each time. A phone shows one, and a wide screen or a printer shows them all."""

    _link_read = False

    def on_show(self) -> None:
        super().on_show()
        if who := value_in(self.request.fragment, "who"):
            self._link_read = True
            if who != self.view.get("who"):
                self.show(who=who, tab=TABS[0])
        try:
            if (content := handing.carried_by(self.request.fragment)) is not None:
                self._link_read = True
                self.offer_link(content)
        except Refusal as refusal:
            self._link_read, self.alert = True, str(refusal)

    def on_play(self, who: str) -> None:
        self.show(tab=TABS[0])
        self.play(who)

    def on_give_effects(self, name: str) -> None:
        """Make a charm that is known by name work. The table may have entered it for someone else."""
        own = (each for each in self.store.roster.of_kind(Charm) if not each.completes)
        if entered := next((each for each in own if plain(each.name) == plain(name)), None):
            self._learn(entered)
        else:
            self.start(replace(BLANKS["charm"], name=name[:LONGEST_NAME]))

    def _learn(self, charm: Charm) -> None:
        sheet = learning(self.table().person, charm)
        history.write(
            self.store, self.store.roster.put(charm).put(sheet), sheet.id, f"Gave {charm.name} effects"
        )

    def on_equip(self, name: str) -> None:
        if self.view.get("offered"):
            super().on_equip(name)
            return
        table = self.table()
        self.take(
            updated(self.store.roster, table.sheet, equipped(table.person, name)), f"Gave {name} figures"
        )

    def on_tab(self, tab: str) -> None:
        self.show(tab=tab)

    def on_file(self) -> None:
        table = self.table()
        self.download(slug(table.sheet.name), [handing.file_of(table.person, table.system)])

    def saved(self, record: Record, words: str) -> None:
        if isinstance(record, Sheet) and record.id != self.view.get("who"):
            self.on_play(record.id)
        else:
            self.show()
            self.play(self.view["who"])
        self.announcement = words

    def keep(self, record: Record) -> None:
        roster = self.store.roster
        if isinstance(record, Charm) and not record.completes and len(self.view["forms"]) == 1:
            self._learn(record)  # It was opened by `on_give_effects`.
        elif (sheet := self.sheet()) and roster.by_id.get(record.id, record) != record:
            history.write(self.store, roster.put(record), sheet.id, f"Edited {record.name}")
        else:
            super().keep(record)

    def take(self, taken: Taken, words: str) -> None:
        if taken.sheet.id in self.store.roster.by_id:
            history.write(self.store, taken.roster, taken.sheet.id, words)
        else:
            super().take(taken, words)

    def html(self) -> Html:
        return join(self.form_or(self._parts()), tag("ex-link-read") if self._link_read else None)

    def _parts(self) -> Iterator[Content]:
        if not (sheet := self.sheet()):
            if "who" in self.view:
                yield tag("p", "That character is not on this device.", class_="ex-warning")
            yield self._choosing(None)
        elif not self.store.system:
            yield heading(f"Which system does {sheet.name} play by?", focus=True), self.system_buttons()
            yield note("You can change it at any time. ", tag("a", "Which one suits us?", href="~/choosing/"))
        else:
            try:
                table = self.table()
                body = self._sheet(table)
            except Refusal as refusal:
                yield heading(sheet.name), error(refusal)
                yield buttons(button("Edit", "change", key=sheet.id)), self._choosing(sheet)
                return
            self.view["who"] = sheet.id  # so that playing someone else in another tab changes nothing here
            panel = self.panel_html(table)
            # By its id the page knows the sheet again, and keeps it, when a panel comes or goes.
            yield panel, tag("div", body, id="ex-character", class_="ex-character", inert=bool(panel))

    def _sheet(self, table: AtTable) -> Html:
        sheet, tab = table.sheet, self.view.get("tab", TABS[0])
        about = (sheet.caste, sheet.being, f"· Essence {sheet.essence} ·", SYSTEMS[table.system].title)
        parts = (
            front(table, self.marking),
            pages.traits(table, self.view.get("picked", "")),
            pages.charms(table),
            join(rest_part(table), experience_part(table)),
            join(
                self._more(sheet),
                pages.belongings(table),
                stack(self._choosing(sheet), printed=False),
            ),
        )
        return join(
            tag(
                "header",
                tag(
                    "div",
                    heading(sheet.name, focus="panel" not in self.view),
                    tag("p", " ".join(filter(None, about))),
                ),
                button("Edit", "change", style="ex-quiet", key=sheet.id),
            ),
            tag(
                "div",
                (
                    tag("section", part, data_tab=name, data_shown=name == tab, aria_label=name)
                    for name, part in zip(TABS, parts, strict=True)
                ),
                class_="ex-tabs",
            ),
            tag(
                "footer",
                self._latest(sheet),
                tag(
                    "div",
                    (button(name, "tab", pressed=name == tab, tab=name) for name in TABS),
                    role="group",
                    aria_label="Parts of the sheet",
                    class_="ex-tab-bar",
                ),
            ),
        )

    def _latest(self, sheet: Sheet) -> Html:
        """What has just happened, with Undo beside it. A trait that waits for its partner comes first."""
        if (picked := self.view.get("picked")) in list(Attribute):
            alone = opener("Roll it alone", "roll", "ex-quiet", attempt={"trait": picked})
            return tag("div", tag("p", f"{picked} + … tap an Ability"), alone, class_="ex-last")
        if picked:
            return tag("div", tag("p", f"{picked} + … tap an Attribute"), class_="ex-last")
        steps = history.steps_of(self.store, sheet.id)
        last = self.undone or (
            steps[0].words if steps else "Tap any figure to roll it, or to see its working."
        )
        words = error(self.trouble) if self.trouble and "panel" not in self.view else tag("p", last)
        return tag("div", words, button("Undo", "undo", style="ex-stay", off=not steps), class_="ex-last")

    def _more(self, sheet: Sheet) -> Html:
        steps = [tag("li", step.words) for step in history.steps_of(self.store, sheet.id)]
        return stack(
            buttons(
                opener("Hand over", "share", root=self.request.root),
                page_button("Print", data_print=True),
                tag("a", "Help", href="~/character/help/", class_="ex-button ex-link"),
            ),
            self.reminder(at_rest=False),
            fold("What has happened", "steps", tag("ol", steps, class_="ex-happened")) if steps else None,
            printed=False,
        )

    def _choosing(self, playing: Sheet | None) -> Iterator[Content]:
        others = [each for each in self.store.roster.of_kind(Sheet) if each != playing]
        if playing:
            yield tag("h3", "Your table's system"), self.system_buttons(), tag("h3", "Another character")
        else:
            yield heading("Who are you playing?")
        yield buttons(button(each.name, "play", who=each.id) for each in others) if others else None
        yield self.ways_in()
        samples = buttons(button(name, "sample", name=name) for name in (*CIRCLE, *SAMPLES))
        yield fold("Or try a sample", "samples", samples, start_open=not playing and not others)
        roster = tag("a", "all your characters", href="~/fights/roster/")
        yield note("Gear, charms and exports are on the page for ", roster, ".")
        yield self.file_buttons() if self.device.installed and not playing else None
