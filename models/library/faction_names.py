"""What players call the factions."""

OTHER_NAMES: dict[str, tuple[str, ...]] = {
    "Adepta Sororitas": ("Sisters of Battle", "Sisters"),
    "Adeptus Astartes": ("Space Marines", "Marines"),
    "Adeptus Custodes": ("Custodes",),
    "Adeptus Mechanicus": ("AdMech",),
    "Aeldari": ("Asuryani", "Craftworlds", "Harlequins", "Ynnari", "Eldar"),
    "Agents of the Imperium": ("Imperial Agents",),
    "Astra Militarum": ("Imperial Guard", "Guard"),
    "Chaos Daemons": ("Legiones Daemonica", "Daemons"),
    "Chaos Space Marines": ("Heretic Astartes", "CSM"),
    "Drukhari": ("Dark Eldar",),
    "Genestealer Cults": ("GSC",),
    "Leagues of Votann": ("Votann",),
    "T’au Empire": ("T’au",),
    "Tyranids": ("Nids",),
}
