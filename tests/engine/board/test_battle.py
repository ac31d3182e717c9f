"""Positions answer the rules. Ten Rifles average 10/8 wounds on the Horde, and 10/12 in cover."""

import pytest
from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from engine.attack import best_play
from engine.board.battle.facts import charge_odds, control
from engine.board.battle.moving import move_to, spots
from engine.board.battle.objections import objections
from engine.board.battle.setting_up import deploy, set_up_at, waiting
from engine.effects.attack.proposal import propose
from engine.effects.in_force import InForce
from models.attack.scenario import Situation
from models.base import InputError
from models.battle import actions as do
from models.battle.battle import Battle
from models.board import actions as on_board
from models.board.board import Overrule, Pose
from models.score.actions import ChooseMission
from tests.boards import lay, put, ruin
from tests.packs.kit import THEM, US, Sketch, ability, army_rule

MOVING, CHARGING = (1, US, "movement"), (1, US, "charge")


@pytest.fixture
def sketch(library):
    return Sketch(library)


def rules(table):
    return InForce(table.battle)


def attack(table, unit="Squad", target="Horde", kind="ranged", **said):
    ids = table.id(unit), table.id(target)
    return best_play(propose(rules(table), *ids, kind, Situation(**said))).odds


def move(table, name, *points):
    table.do(on_board.Move({table.id(name): tuple(Pose(*point) for point in points)}))


def test_range_is_model_by_model_and_a_stated_distance_overrules_it(sketch):
    table = lay(sketch())
    put(table, "Horde", 40, 20)
    # Gaps of 21.8", 22.9", 24" and so on.
    put(table, "Squad", 17.2, 20, step=(-1.1, 0), wrap=10)
    assert attack(table).mean_damage == pytest.approx(3 / 8)
    assert attack(table).left_out == ("Rifle: 7 of 10 out of range",)
    table.measure("Squad", "Horde", 12)
    assert attack(table).mean_damage == pytest.approx(10 / 8)
    put(table, "Squad", 16.1, 20, step=(-1.1, 0), wrap=10)
    assert attack(table).mean_damage == pytest.approx(2 / 8)


def test_a_unit_with_no_position_is_as_without_a_board(sketch):
    table = lay(sketch())
    put(table, "Horde", 50, 20)
    assert attack(table).mean_damage == pytest.approx(10 / 8)


def test_sight_and_cover_are_for_each_shooter_and_can_be_overruled(sketch):
    table = lay(sketch(mine=["Brutes"], theirs=["Boss"]), ruin("Ruin", 20, 0, 24, 20))
    move(table, "Boss", (25, 20.2))
    # Wholly behind the ruin, seeing the target's lower half, and with a clear view.
    move(table, "Brutes", (15, 5), (10, 19.6), (25, 30))
    odds = attack(table, "Brutes", "Boss")
    assert odds.mean_damage == pytest.approx(1 / 12 + 1 / 8)
    assert odds.left_out == ("1 of 3 do not see the target on the board: terrain blocks sight",)
    assert attack(table, "Brutes", "Boss", cover=False).mean_damage == pytest.approx(2 / 8)
    said = Overrule(unit=table.id("Brutes"), target=table.id("Boss"), visible=True, cover=True)
    table.do(on_board.SetOverrule(said))
    assert attack(table, "Brutes", "Boss").mean_damage == pytest.approx(3 / 12)
    move(table, "Boss", (25, 10))
    assert attack(table, "Brutes", "Boss").mean_damage == pytest.approx(1 / 8)


def test_a_unit_is_hidden_until_it_shoots_and_again_two_turns_on(sketch):
    table = lay(sketch(theirs=["Boss"], at=(1, THEM, "shooting")), ruin("Ruin", 30, 10, 40, 30))
    move(table, "Boss", (35, 20))
    put(table, "Squad", 15, 18)
    assert (table.has("Boss", "hidden"), attack(table, target="Boss").mean_damage) == (True, 0)
    table.kill("Squad", 1, by="Boss", attack="ranged")
    table.go(2, US, "shooting")
    assert not table.has("Boss", "hidden")
    assert attack(table, target="Boss").mean_damage == pytest.approx(9 / 12, abs=1e-4)
    table.go(2, THEM, "command")
    assert (table.has("Boss", "hidden"), attack(table, target="Boss").mean_damage) == (True, 0)


def test_indirect_fire_is_used_where_nothing_is_seen(sketch):
    table = lay(sketch(theirs=["Tank"]), ruin("Ruin", 20, 0, 24, 44))
    put(table, "Squad", 15, 18)
    put(table, "Tank", 30, 20)
    assert attack(table, target="Tank").mean_damage == 0
    key = table.unit("Squad").parts[0].datasheet
    sheet = table.battle.datasheets[key]
    rifle = sheet.weapons[0]
    mortar = replace(rifle, profiles=(replace(rifle.profiles[0], abilities=("Indirect Fire",)),))
    sheets = table.battle.datasheets | {key: replace(sheet, weapons=(mortar,))}
    armed = InForce(replace(table.battle, datasheets=sheets))
    play = best_play(propose(armed, table.id("Squad"), table.id("Tank"), "ranged"))
    assert play.odds.mean_damage == pytest.approx(10 / 6 / 6 / 2)


def test_an_aura_is_measured_from_the_leader_that_has_it(sketch):
    aura = ability('effect = [{ to = "enemies", if = { within = 6 }, states = ["sick"] }]', "Hero")
    table = lay(sketch(aura, mine=["Squad+Hero"], theirs=["Boss"]))
    move(table, "Boss", (30, 20))
    troopers = [(26, 16 + n) for n in range(10)]
    move(table, "Squad", *troopers, (22.9, 20))
    assert not table.has("Boss", "sick")
    move(table, "Squad", *troopers, (23, 20))
    assert table.has("Boss", "sick")
    table.mark("Boss", f'within 6" of {table.id("Squad")}', on=False)
    assert not table.has("Boss", "sick")
    move(table, "Boss", (29.9, 20))
    assert table.has("Boss", "sick")


@pytest.mark.parametrize(
    ("asked", "near", "far"),
    [
        ("within = 6, wholly = true", (26, 30), (26.1, 30)),
        ("within = 12, visible = true", (30, 30), (20, 19)),
    ],
)
def test_wholly_within_and_visible(sketch, asked, near, far):
    aura = f'effect = [{{ to = "enemies", if = {{ {asked}, of = "Hero" }}, states = ["sick"] }}]'
    table = lay(sketch(army_rule(aura), mine=["Hero"], theirs=["Boss"]), ruin("R", 10, 22, 24, 24))
    move(table, "Hero", (20, 30))
    move(table, "Boss", near)
    assert table.has("Boss", "sick")
    move(table, "Boss", far)
    assert not table.has("Boss", "sick")


def test_the_closest_target_is_the_closest_that_can_be_seen(sketch):
    rule = ability("effect = [{ if = { closest = true }, attacking = { hit = 1 } }]")
    table = lay(sketch(rule, theirs=["Horde", "Tank"]), ruin("Ruin", 0, 10, 26, 12))
    put(table, "Squad", 15, 18)
    put(table, "Horde", 35, 18)
    put(table, "Tank", 15, 7)
    assert attack(table).mean_damage == pytest.approx(10 / 6)
    put(table, "Tank", 15, 36)
    assert attack(table).mean_damage == pytest.approx(10 / 8)


def test_a_charge_engages_and_only_models_in_range_fight(sketch):
    table = lay(sketch(theirs=["Boss"], at=MOVING))
    move(table, "Boss", (30, 20))
    put(table, "Squad", 21.5, 20, step=(-1.1, 0), wrap=10)
    table.go(*CHARGING)
    odds = charge_odds(rules(table), table.id("Squad"), table.id("Boss"))
    assert (odds.dice, odds.chance) == (8, pytest.approx(15 / 36))
    put(table, "Squad", 28.5, 20, step=(-1.1, 0), wrap=10)
    assert table.has("Squad", "charged")
    assert rules(table).engaged_with(table.id("Boss")) == (table.id("Squad"),)
    assert attack(table, target="Boss", kind="melee").mean_damage == pytest.approx(2 / 8)
    table.do(do.SetWounds(table.id("Squad"), 0, 0))
    assert table.has("Boss", "engaged")
    table.do(do.SetWounds(table.id("Squad"), 1, 0))
    assert not table.has("Boss", "engaged")


def test_leaving_a_fight_is_falling_back(sketch):
    table = lay(sketch(mine=["Hero"], theirs=["Boss"]))
    move(table, "Boss", (30, 20))
    move(table, "Hero", (28, 20))
    table.go(*MOVING)
    move(table, "Hero", (24, 20))
    assert (table.has("Hero", "fell back"), table.has("Boss", "engaged")) == (True, False)


def test_objectives_change_hands_as_a_phase_ends_and_the_players_word_lasts(sketch):
    table = lay(
        sketch(mine=["Brutes"], theirs=["Boss"]), ruin("Hill", 25, 15, 35, 25), objectives=["Hill"]
    )
    move(table, "Boss", (33, 20))
    put(table, "Brutes", 22, 20, step=(-1.1, 0))
    assert (table.battle.objectives[0].holder, table.has("Boss", "on own objective")) == (
        THEM,
        True,
    )
    table.go(*MOVING)
    put(table, "Brutes", 26, 20, step=(-1.1, 0))
    assert (control(rules(table)), table.battle.objectives[0].holder) == ({"Hill": (2, 1)}, THEM)
    table.next()
    assert table.battle.objectives[0].holder == US
    table.do(do.ChangeObjective(replace(table.battle.objectives[0], holder=None)))
    table.next()
    assert table.battle.objectives[0].holder is None
    table.mark("Brutes", "battle-shocked")
    table.next()
    assert table.battle.objectives[0].holder == THEM


def test_zones_follow_the_models(sketch):
    table = lay(sketch(mine=["Hero"]))
    for x, expected in (
        (5, {"in own deployment zone", "wholly in own deployment zone"}),
        (47.8, {"in no man's land", "in enemy deployment zone"}),
    ):
        move(table, "Hero", (x, 20))
        assert set(table.unit("Hero").states) == expected


def test_a_move_is_measured_from_the_phases_start_and_round_walls(sketch):
    wall = ruin("Ruin", 19, 0, 21, 20, wall=(19.9, 0, 20.1, 20))
    table = lay(sketch(mine=["Wagon", "Hero"]), wall)
    move(table, "Wagon", (17, 10))
    move(table, "Hero", (17, 5))
    table.go(*MOVING)
    move(table, "Hero", (22, 5))
    assert objections(rules(table), table.id("Hero")) == []
    move(table, "Hero", (25, 5))
    said = objections(rules(table), table.id("Hero"))
    assert said == ['moved 8.0", over its Move of 6": it must advance 2"']
    move(table, "Wagon", (23, 10))
    # Two tangents of 10.22", two arcs of 3.01" and the wall's 0.2" end.
    said = objections(rules(table), table.id("Wagon"))
    assert said[0].startswith('moved 26.6", over its Move of 12"')


def test_arrivals_and_coherency_warn(sketch):
    table = lay(sketch(mine=["Brutes"], theirs=["Boss"]))
    move(table, "Boss", (50, 20))
    table.move("Brutes", "reserves")
    table.go(2, US, "movement")
    move(table, "Brutes", (44, 20), (43, 20), (39, 20))
    assert table.unit("Brutes").location == "battlefield"
    assert objections(rules(table), table.id("Brutes")) == [
        "is out of coherency",
        'is not wholly within 6" of an edge, outside the enemy’s zone',
        'is 5.0" from the enemy, and must be set up over 8" away',
    ]
    table.do(set_up_at(rules(table), table.id("Brutes"), (30, 6)))
    assert objections(rules(table), table.id("Brutes")) == []


def test_passengers_leave_the_board_and_disembark_beside_their_transport(sketch):
    table = lay(sketch(mine=["Squad", "Wagon"]))
    put(table, "Squad", 5, 20)
    put(table, "Wagon", 9, 10)
    table.move("Squad", "embarked", "Wagon")
    assert table.id("Squad") not in table.battle.board.places
    table.go(*MOVING)
    table.do(set_up_at(rules(table), table.id("Squad"), (12, 10)))
    assert table.has("Squad", "disembarked")
    assert objections(rules(table), table.id("Squad")) == []


def test_places_stay_with_their_models(sketch):
    table = lay(sketch(mine=["Squad", "Hero"]))
    put(table, "Squad", 5, 20)
    move(table, "Hero", (4, 20))
    table.do(do.Attach(table.id("Hero"), table.id("Squad")))
    assert table.battle.board.places[table.id("Squad")][10] == Pose(4, 20)
    table.kill("Squad", 3)
    living = [m.wounds > 0 for m in table.unit("Squad").models]
    places = table.battle.board.places[table.id("Squad")]
    shifted = [
        Pose(p.x + 2, p.y) if alive else None for p, alive in zip(places, living, strict=True)
    ]
    table.do(on_board.Move({table.id("Squad"): tuple(shifted)}))
    table.do(do.ReturnModels(table.id("Squad"), 2))
    assert len(rules(table).measures.bases(table.id("Squad"))) == 10
    assert objections(rules(table), table.id("Squad")) == []


def test_every_spot_is_a_legal_move(sketch):
    wall = ruin("Ruin", 19, 10, 23, 30, wall=(19.5, 12, 20, 28))
    table = lay(sketch(mine=["Brutes"], theirs=["Boss"]), wall)
    put(table, "Brutes", 17, 20, step=(-1.1, 0))
    move(table, "Boss", (17, 26))
    table.go(*MOVING)
    start, unit = rules(table), table.id("Brutes")
    found = spots(start, unit, step=2)
    shifts = set(map(tuple, found.shifts.tolist()))
    assert {(0, 0), (6, 0), (0, -6)} <= shifts
    assert shifts.isdisjoint({(0, 4), (6, 2)})
    for action in filter(None, (move_to(start, found, spot) for spot in range(len(found)))):
        table.do(action)
        assert objections(rules(table), unit) == []


def test_armies_deploy_legally_on_every_kind_of_deployment(sketch, library):
    for layout in {each.deployment: each for each in library.layouts()}.values():
        table = sketch(mine=["Squad+Hero", "Wagon", "Wagon", "Brutes"], theirs=["Tank", "Squad"])
        table.do(on_board.SetLayout(layout, defender=THEM))
        table.do(deploy(rules(table), US, THEM))
        now = rules(table)
        assert waiting(now, US) == waiting(now, THEM) == []
        assert [why for unit in table.battle.units for why in objections(now, unit)] == []


def test_what_cannot_be_done_is_refused(sketch):
    table = sketch(mine=["Hero"])
    with pytest.raises(InputError, match="has no board"):
        move(table, "Hero", (5, 5))
    with pytest.raises(InputError, match="would be off the table"):
        move(lay(table), "Hero", (61, 5))


def test_the_board_and_the_mission_agree(sketch, library):
    table, layout = sketch(), library.layouts()[0]
    table.do(on_board.SetLayout(layout, defender=THEM))
    table.do(deploy(rules(table), US))
    table.do(deploy(rules(table), THEM))
    homes = {
        each.name: (each.home, each.holder)
        for each in table.battle.objectives
        if each.role == "home"
    }
    assert homes == {"Defender’s home": (THEM, THEM), "Attacker’s home": (US, US)}
    assert (table.battle.mission.layout, table.has("Squad", "in own deployment zone")) == (
        layout.name,
        True,
    )
    table.do(ChooseMission(replace(table.battle.mission, defender=US), sites=layout.objectives))
    assert table.has("Squad", "in enemy deployment zone")
    assert [each.holder for each in table.battle.objectives if each.home == US] == [THEM]


def test_a_battle_file_with_an_unusable_board_is_refused(sketch):
    document = to_builtins(lay(sketch(), ruin("Hill", 5, 5, 9, 9), objectives=["Hill"]).battle)
    del document["board"]["layout"]["areas"]
    with pytest.raises(ValidationError, match="which is not there"):
        convert(document, Battle)


def test_two_friends_in_separate_fights_keep_their_aura(sketch):
    aura = ability('effect = [{ to = "army", if = { within = 6 }, states = ["bold"] }]', "Hero")
    table = lay(sketch(aura, mine=["Hero", "Brutes"], theirs=["Boss"]))
    put(table, "Hero", 20, 20)
    put(table, "Brutes", 25, 20)
    table.mark("Hero", "engaged")
    table.mark("Brutes", "engaged")
    assert table.has("Brutes", "bold")


def test_a_unit_that_a_leader_joins_keeps_the_name_that_its_player_gave_it(sketch):
    table = sketch(mine=["Squad", "Hero"])
    squad = table.id("Squad")
    table.do(do.RenameUnit(squad, "Reds"))
    table.do(do.Attach(table.id("Hero"), squad))
    assert table.battle.units[squad].name == "Reds + Hero"


def test_a_unit_that_arrives_does_not_take_the_id_of_a_leader_who_has_joined_another(sketch):
    table = sketch(mine=["Squad", "Hero"])
    used = set(table.battle.units)
    table.do(do.Attach(table.id("Hero"), table.id("Squad")))
    table.do(do.AddUnits(0, sketch.muster(units=["Tank"])))
    assert table.id("Tank") not in used
