import re,tomllib
from pathlib import Path
from tests.packs.kit import *
from msgspec.structs import replace
def txt(path,kind,name):
    s=Path("resources/packs/11/"+path).read_text()
    i=s.index(f'[[{kind}]]\nname = "{name}')+len(kind)+5
    m=re.search(r'\n\[\[(ability|stratagem|enhancement|detachment_rule)\]\]',s[i:])
    t=s[i:i+m.start()] if m else s[i:]
    t=t.replace(f'[[{kind}.','[[')
    return re.sub(r'(?m)^(datasheet|cp|points) = .*\n','',t)
def test_deck(sketch):
    for rule,name,tg in ((enhancement(txt("genestealer-cults/detachments/outlander-claw.toml","enhancement","Cartog")),"Cartographic Data-leech","Wagon"),(stratagem(txt("orks/detachments/wreckas.toml","stratagem","Drive")),"Drive-by Bustin’","Wagon")):
        t=sketch(rule,mine=("Squad+Hero","Wagon"),keywords=("Orks","Genestealer Cults"),abilities={"Wagon":["Firing Deck 12"]},at=(1,US,"shooting"))
        t.put(replace(t.unit("Squad"),transport=t.id("Wagon"),**({"place":"embarked"} if hasattr(t.unit("Squad"),"place") else {})))
        a=t.shots(); t.use(name,tg); print(name,a,t.shots())
def test_rendax(sketch):
    t=sketch(army_rule(txt("adeptus-custodes/detachments/emperors-chosen.toml","detachment_rule","Magna")),faction="Adeptus Custodes",theirs=("Tank",),at=(1,US,"fight"))
    t.mark("Tank","engaged"); t.use("Rendax","Squad"); print(t.waiting())
def test_wurr(sketch):
    t=sketch(army_rule(txt("orks/detachments/wurrband.toml","detachment_rule","Powers")),ability(txt("orks/abilities.toml","ability","Wurrboy"),"Brutes"),mine=("Brutes",),faction="Orks",keywords=("Psyker",),at=(1,US,"fight"))
    a=t.blows("Brutes"); t.use("Warpath",roll=1); print(a,t.blows("Brutes"),t.has("Brutes","battle-shocked"))
def test_scent(sketch):
    t=sketch(ability(txt("orks/abilities.toml","ability","Wurrboy"),"Wagon"),mine=("Squad","Wagon"),faction="Orks",at=(1,US,"movement"))
    t.use("Beastscent","Squad",roll=1,warned=True); print(t.has("Wagon","battle-shocked"),t.has("Squad","battle-shocked"))
def test_button(sketch):
    t=sketch(army_rule(txt("orks/detachments/dread-mob.toml","detachment_rule","Try")),faction="Orks",keywords=("Walker",),at=(1,US,"fight"))
    import inspect; print(inspect.signature(t.use))
    t.use("Try Dat Button!","Squad",options=("1-2: +1 attack",)); print(t.blows(),t.has("Squad","button pressed"))
def test_mow(sketch):
    for ab in ((),("Cleave 1",),("Cleave 2",)):
        t=sketch(stratagem(txt("orks/detachments/war-horde.toml","stratagem","Mow")),faction="Orks",keywords=("Vehicle",),at=(1,US,"fight"))
        from tests.packs.kit import _weapon
        t.amend("Squad",weapons=(_weapon("Rifle",24),_weapon("Knife","melee",*ab)))
        t.mark("Squad","charged"); a=t.blows(); t.use("Mow ’Em Down","Squad"); print(ab,a,t.blows())
