"""Each field of `Situation` and of `Rulings`: its title, and what it means."""

SITUATIONS = {
    "half_range": ("Half range", "The target is within half range, for Melta and Rapid Fire."),
    "cover": ("Cover", "Every model in the target has the benefit of cover."),
    "stationary": ("Stationary", "The attacker kept still, for Heavy and indirect shooting."),
    "charged": ("Charged", "The attacker charged this turn, for Lance and rules that ask."),
    "snap": ("Overwatch", "Snap shooting: only a natural 6 hits."),
    "indirect": ("Indirect", "The target is unseen, so only Indirect Fire weapons can shoot it."),
    "spotter": ("Spotter", "A friendly unit sees the target of indirect shooting."),
    "plunging": ("Plunging Fire", "The attacker shoots down from high ground."),
    "engaged": ("Engaged with target", "Close-quarters shooting at the unit that it is fighting."),
    "engaged_elsewhere": ("Engaged elsewhere", "The attacker is fighting some other unit."),
    "target_engaged": ("Target engaged", "A Monster or Vehicle that is fighting some other unit."),
}
RULINGS = {
    "reduce_devastating": (
        "Damage reduction on Devastating Wounds",
        "In 11th edition, rules that lower Damage when an attack is allocated also lower these.",
    ),
    "snap_criticals": (
        "Overwatch 6s are critical",
        "In 11th edition, a snap shot's natural 6 sets off Lethal Hits and Sustained Hits.",
    ),
    "one_viewpoint": (
        "Fully visible from one point",
        "On the board, one point of the shooter must see all of the target, or it has cover.",
    ),
}
