"""Five rounds between two 2,000-point armies, by clicks and keys, with every word readable."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from tests.cut_text import cut_texts

MOST_TO_DEPLOY, MOST_IN_ALL = 25, 400

ARCHON, LELITH, DRAZHAR = "Kabalite Warriors + Archon", "Wyches + Lelith", "Incubi + Drazhar"
LANCES, HAYWIRE = "Dark lance", "Haywire blaster"
DANTE, LEMARTES, PRIEST, CAPTAIN = "Dante", "Lemartes", "Sanguinary Priest", "Captain"
JUMP_PACKS = "Assault Intercessors with Jump Packs"
KABALITES, INTERCESSORS = "Kabalite Warriors", "Intercessor Squad"
PROPOSED = "Score the VP proposed"
CENTRE = "Centre Ground: A unit within 3″ of the centre, and no enemy within 3″"
BEACON = "Beacon: The beacon is on the table, outside your deployment zone"
ON_AN_OBJECTIVE = "Each unit killed that began the turn on an objective"


class Game:
    """The two players' habits. A result is the button for it, or D for destroyed."""

    def __init__(self, player):
        self.player = player
        self.cut, self._sound = {}, set()

    @property
    def battle(self):
        return self.player.view.recorder.battle

    def look(self):
        assert self.player.window.size().toTuple() == (1366, 768)
        if cut_texts(self.player.view, self._sound):
            # A scroll bar that comes or goes takes Qt one more pass.
            self.player.settle()
            self.cut |= dict.fromkeys(cut_texts(self.player.view, self._sound))

    def phase(self, name):
        self.player.click(name, self.player.view.phases)

    def command(self, *cards, doctrine=None, beacon=None, primary=0):
        player = self.player
        if doctrine:
            player.answer("Combat Doctrines", doctrine)
        self.deal_with_what_is_due()
        player.answer("Draw 2 secondaries", "Pick")
        for name in (*cards, *filter(None, [beacon])):
            player.click(name, player.view.centre)
        assert player.view.centre.page is None
        if primary:
            player.answer("Score", f"+{primary} VP")

    def deal_with_what_is_due(self):
        """Tests are passed, and rules that hang on a die come to nothing."""
        while due := [row for row in self.player.view.centre.now.rows if is_a_die_roll(row)]:
            if due[0].title.text().startswith("Battle-shock"):
                self.player.key("P")
            else:
                self.player.click("×", due[0])

    def arrive(self, *units):
        self.phase("Movement")
        for unit in units:
            self.player.answer("Reserves may arrive", unit)

    def unload(self, *transports):
        for transport in transports:
            self.player.select(transport)
            self.player.key("U")

    def shoot(self, *attacks):
        self.phase("Shooting")
        for attacker, target, result, *distance in attacks:
            self.player.select(attacker, target)
            for step in distance:
                self.player.click(step, self.player.view.centre.focus.odds.range)
            self.roll(result)

    def charge(self, *charges):
        self.phase("Charge")
        for charger, target in charges:
            self.player.select(charger, target)
            self.player.key("G")

    def fight(self, *fights):
        """Each unit has to be on offer when its turn comes."""
        self.phase("Fight")
        for unit, result in fights:
            (line,) = (r for r in self.player.view.centre.now.rows if standing(r) == "FIGHT")
            self.player.click(unit, line)
            self.roll(result)

    def roll(self, result):
        player = self.player
        assert player.rolls, "nothing says what to roll"
        if result == "D":
            player.key("D")
        else:
            player.click(result, player.view.centre.focus.casualties)
        self.deal_with_what_is_due()

    def end_turn(self, *clicks):
        """On the score page: objectives that changed hands, and then the cards."""
        if self.battle.phase != "fight":
            self.phase("Fight")
        self.player.key("V")
        for name in clicks:
            self.player.click(name, self.player.view.centre)
        self.player.key("Space")


def standing(row):
    return row.standing.text() if row.isVisible() else ""


def is_a_die_roll(row):
    others = ("Draw", "Score", "Still", "Combat Doctrines")
    return standing(row) == "DUE" and not row.title.text().startswith(others)


def deploy(player):
    player.click("Deploy…")
    player.click("Layout A")
    player.click("Venom 1:")
    for unit in (ARCHON, "Kabalite Warriors 2", DRAZHAR, "Wracks 1", LELITH):
        player.press_on(player.row(unit))
    player.click("Choose the halves")
    leaving, joining = player.view.centre.page.models
    player.click("Kabalite Warrior with Dark lance", leaving)
    player.press_on(joining.findChild(QAbstractButton))
    player.key("Esc")
    player.click("Impulsor:")
    player.press_on(player.row(CAPTAIN))
    player.press_on(player.view.centre.before.places[0].findChild(QAbstractButton))
    for unit in ("Mandrakes 2", "Hellions", HAYWIRE, DANTE, "Inceptor"):
        player.press_on(player.row(unit))
    for total in ("Reserves: 280 of 1,000 points", "Reserves: 545 of 1,000 points"):
        assert total in player.text()
    player.click("Blood Angels first")
    player.click("90 min each")
    player.key("Space")


def round_one(game):
    game.command("No Prisoners", "Cleanse", doctrine="Devastator")
    game.shoot(
        ("Baal Predator", "Reavers 1", "D", '24"'),
        ("Ballistus", "Ravager", "−4"),
        ("Scout Squad", "Mandrakes 1", "−2"),
        (INTERCESSORS, "Mandrakes 1", "−1"),
        ("Impulsor", "Mandrakes 1", "None"),
    )
    game.end_turn("Expansion 2: Blood Angels", PROPOSED, "Cleanse: Cleansed 1")
    # A kill is 2 on the primary and 2 on No Prisoners, and one objective cleansed is 2.
    assert game.player.vp == (0, 6)

    game.command("Bring It Down", "Beacon", beacon="Reavers 2")
    assert "Beacon" in game.player.badges("Reavers 2")
    game.shoot(
        (LANCES, "Baal Predator", "−4", '36"'),
        ("Ravager", "Baal Predator", "D"),
        ("Venom 1", "Scout Squad", "−2"),
        (ARCHON, "Scout Squad", "−1"),
        (KABALITES, "Scout Squad", "D", '18"'),
    )
    game.end_turn("Expansion 1: Drukhari", "Central: Drukhari", PROPOSED)
    assert game.player.vp == (3 + 5, 6)


def round_two(game):
    game.command("Assassination", "Centre Ground", doctrine="Assault", primary=4)
    game.arrive("Sanguinary Guard", "Inceptor Squad")
    game.unload("Impulsor")
    game.shoot(
        ("Inceptor", "Mandrakes 1", "D"),
        ("Ballistus", "Ravager", "D"),
        (DANTE, "Venom 1", "−3"),
    )
    game.charge((LEMARTES, KABALITES), (JUMP_PACKS, "Haemonculus"))
    game.fight(("Death Company", "D"), (JUMP_PACKS, "D"))
    game.end_turn("Central: Blood Angels", PROPOSED, CENTRE, "Drukhari: ", BEACON)
    assert game.player.vp == (8 + 3, 6 + 4 + 2 + 5 + 3)

    game.command("Engage on All Fronts", "Secure No Man", primary=4)
    game.arrive("Hellions", "Scourges", "Mandrakes 2")
    game.unload("Raider", "Venom 3")
    game.shoot(
        (HAYWIRE, "Ballistus", "−4"),
        (LANCES, "Ballistus", "D"),
        ("Venom 2", "Inceptor", "−1"),
        ("Mandrakes 2", INTERCESSORS, "−1"),
    )
    game.charge((LELITH, LEMARTES), (DRAZHAR, JUMP_PACKS))
    game.fight(("Wyches", "−4"), ("Incubi", "D"), ("Death Company", "−2"))
    assert "Fighting Wyches" in game.player.badges(LEMARTES)
    game.end_turn("Central: Drukhari", PROPOSED, "Engage on All Fronts: Units wholly in 3")
    assert game.player.vp == (11 + 4 + 3 + 5 + 3, 20)


def round_three(game):
    game.command("Overwhelming Force", "Outflank", doctrine="Tactical", primary=4)
    game.shoot(("Inceptor", "Reavers 2", "D"), (DANTE, "Venom 1", "D"))
    game.charge((DANTE, ARCHON), (CAPTAIN, DRAZHAR))
    game.fight(
        ("Sanguinary Guard", "D"),
        ("Wyches", "−3"),
        ("Bladeguard", "−1"),
        ("Incubi", "−1"),
        ("Death Company", "−1"),
    )
    game.end_turn(PROPOSED, f"Overwhelming Force: {ON_AN_OBJECTIVE}: 1", "Outflank: discard")
    assert game.player.vp == (26, 20 + 4 + 2 + 3)

    game.command("Assassination", "No Prisoners", primary=8)
    game.shoot((LANCES, DANTE, "−2"), (HAYWIRE, "Impulsor", "D"), ("Talos", PRIEST, "−2"))
    game.fight(("Wyches", "D"), ("Bladeguard", "−1"), ("Incubi", "D"))
    game.end_turn(PROPOSED)
    # Three units died, and No Prisoners stops at 5.
    assert game.player.vp == (26 + 8 + 3 + 5 + 5, 29)


def round_four(game):
    game.command("Behind Enemy Lines", "Bring It Down", primary=4)
    game.shoot(
        ("Inceptor", "Raider", "−4"), (DANTE, "Raider", "D"), (INTERCESSORS, "Mandrakes 2", "−2")
    )
    game.end_turn(
        PROPOSED, "Behind Enemy Lines: Each unit wholly in the enemy’s deployment zone: 1"
    )
    assert game.player.vp == (47, 29 + 4 + 2 + 5 + 3)

    game.command("Plunder", "Display of Might", primary=8)
    game.shoot((LANCES, DANTE, "−1"), ("Venom 2", "Inceptor", "D"), ("Venom 4", PRIEST, "−2"))
    game.charge((LELITH, PRIEST))
    game.fight(("Wyches", "−1"), ("Assault Intercessor Squad", "−1"))
    game.end_turn(PROPOSED, "Plunder: Plundered", "Display of Might: discard")
    assert game.player.vp == (47 + 8 + 3 + 5, 43)


def round_five(game):
    game.command("Forward Position", "Plunder")
    game.shoot((DANTE, LANCES, "−2"), (INTERCESSORS, "Mandrakes 2", "D"))
    game.charge((DANTE, LANCES))
    game.fight(("Sanguinary Guard", "D"), ("Wyches", "−2"), ("Assault Intercessor Squad", "−1"))
    game.end_turn("Defender’s home: Blood Angels", PROPOSED, "Plunder: discard")
    assert game.player.vp == (63, 43 + 2 + 4 + 5)

    game.command("Outflank", "Centre Ground")
    game.shoot((HAYWIRE, DANTE, "−1"), ("Venom 3", INTERCESSORS, "D"))
    game.fight(("Wyches", "−1"), ("Assault Intercessor Squad", "−1"))
    unscored = "Outflank: no VP", "Search and Scour (End of the battle): no VP"
    game.end_turn(PROPOSED, CENTRE, *unscored, "Blood Angels: ", PROPOSED)
    assert game.player.vp == (63 + 3 + 8 + 3, 54 + 10)


@pytest.mark.parametrize("text_size", ["100%", "130%"])
def test_a_tournament_game(player, text_size, record_property):
    player.menu("Settings", f"Text at {text_size}")
    player.inputs = 0
    player.paste_armies("drukhari", "blood-angels")
    game = Game(player)
    player.after_each_input = game.look
    deploy(player)
    to_deploy = player.inputs
    for play in (round_one, round_two, round_three, round_four, round_five):
        play(game)
    player.type("Sam", into="Opponent")
    player.key("Return")

    attacks = [step for step in player.view.recorder.live.log if step.action == "Casualties"]
    record_property("inputs", player.inputs)
    print(f"{to_deploy} inputs to deploy, {player.inputs} in all, {len(attacks)} attacks")
    assert "Victory for Drukhari, 77–64" in player.text()
    assert "Still to score" not in player.text()
    assert len(game.battle.army(0)) >= 20
    assert len(attacks) >= 50
    assert not list(game.cut)
    assert to_deploy <= MOST_TO_DEPLOY
    assert player.inputs <= MOST_IN_ALL
    player.after_each_input = lambda: None
    player.tab("History")
    record = player.window.history_tab.view.record.by_faction.topLevelItem(0)
    assert [record.text(n) for n in range(3)] == ["Blood Angels", "1–0–0", "77.0–64.0"]
