"""Plausible and implausible actions, drawn at random, for tests and benchmarks."""

from msgspec.structs import replace

from engine.battle.now.offers import available, offers
from engine.battle.uses.questions import questions
from engine.battle.uses.use_rule import use_of
from engine.effects.switches import rule_switches
from models.battle import actions as do
from models.battle.battle import Note
from models.battle.moment import LAST_MOMENT
from models.rules.states import CORE_SWITCHES
from models.rules.stock_effects import STOCK_EFFECTS
from models.score.actions import SetTotal


def random_action(rules, rng, pace=0.15):
    """`pace` is the share of actions that move the battle on."""
    battle = rules.battle
    unit = rng.choice(list(battle.units.values()))
    enemy = rng.choice(battle.army(1 - unit.side))
    if rng.random() < pace:
        return do.GoTo(min(LAST_MOMENT, max(0, battle.moment + rng.choice((1, 1, 1, 1, 5, -1)))))
    if rng.random() < 0.35:
        return _random_use(rules, rng)
    switch = rng.choice((*rule_switches(rules, unit.id), *CORE_SWITCHES))
    credit = rng.choice((None, do.Credit(enemy.id, "melee"), do.Credit(enemy.id, "ranged")))
    return rng.choice(
        (
            do.SetState(unit.id, switch.name, switch.name not in unit.states),
            do.SetState(unit.id, switch.name, switch.name not in unit.states),
            do.Casualties(unit.id, rng.randrange(4), rng.choice(("dead", "lost", "left")), credit),
            do.SetWounds(unit.id, rng.randrange(len(unit.models)), rng.randrange(2)),
            do.Heal(unit.id, 2),
            do.ReturnModels(unit.id, 2),
            do.BattleShockResult(unit.id, rng.random() < 0.5),
            do.Relocate(
                unit.id, rng.choice(("battlefield", "battlefield", "reserves", "embarked"))
            ),
            do.SetCounter(unit.side, "CP", rng.randrange(6)),
            SetTotal(unit.side, rng.randrange(60)),
            do.PinNote(Note(text="Déjà “vu”", phase=battle.phase), rng.random() < 0.5),
            do.SetObjectives(("Home", "Centre")[: rng.randrange(3)]),
            do.CorrectNumber(
                unit.parts[0].datasheet, battle.profile(unit, unit.models[0]).name, "T", 5
            ),
            do.AddEffect(unit.id, rng.choice(STOCK_EFFECTS), "end of turn"),
        )
    )


def _random_use(rules, rng):
    """Mostly what is on offer, and sometimes anything at all, on any unit."""
    battle = rules.battle
    offer = rng.choice((available(rules) if rng.random() < 0.8 else ()) or offers(rules))
    clause, side = rules.clause(offer.ref), offer.ref.side
    own = offer.targets or [unit.id for unit in battle.army(side)]
    enemies = offer.enemies or [unit.id for unit in battle.army(1 - side)]
    wanted = bool(clause.targets) + bool(clause.partner)
    options = rules.options(offer.ref)
    action = do.UseRule(
        offer.ref,
        targets=tuple(rng.sample(own, min(wanted, len(own)))),
        enemies=(rng.choice(enemies),) if clause.enemies else (),
        options=(rng.choice(options).name,) if options else (),
        waiting=offer.waiting,
    )
    asked = questions(rules, use_of(battle, action))
    return replace(action, answers={each.id: rng.randint(0, each.most) for each in asked})
