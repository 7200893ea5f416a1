"""The names by which a compound can be looked up. Each has a key, which sulphate and sulfate share."""

import re
from collections.abc import Iterable, Iterator

from referee.chem.compound import Compound
from referee.chem.elements import ELEMENTS

# Each is a pattern, then what replaces it in a key.
_SAME = """
    sulph=sulf aluminum=aluminium cesium=caesium phosphorous(?!acid)=phosphorus flour=fluor monooxide=monoxide
    tetraoxide=tetroxide pentaoxide=pentoxide hexaoxide=hexoxide heptaoxide=heptoxide decaoxide=decoxide
    ferrous=iron(ii) ferric(?!y)=iron(iii) cuprous=copper(i) cupric=copper(ii) stannous=tin(ii)
    stannic(?!acid)=tin(iv) plumbous=lead(ii) plumbic=lead(iv) mercurous=mercury(i) mercuric=mercury(ii)
    aurous=gold(i) \\bauric=gold(iii) cobaltous=cobalt(ii) cobaltic=cobalt(iii) manganous=manganese(ii)
    manganic(?!acid)=manganese(iii) chromous=chromium(ii) chromic(?!acid)=chromium(iii) nickelous=nickel(ii)
    thallous=thallium(i) cerous=cerium(iii) ceric(?!acid)=cerium(iv)
    bicarbonate=hydrogencarbonate (?<!meta)bisulf(?=[ai]te)=hydrogensulf hydrosulfide=hydrogensulfide
    manganate\\(vii\\)=permanganate chromate\\(vi\\)=chromate sulfate\\(vi\\)=sulfate sulfate\\(iv\\)=sulfite
    nitrate\\(v\\)=nitrate nitrate\\(iii\\)=nitrite chlorate\\(i\\)=hypochlorite chlorate\\(iii\\)=chlorite
    chlorate\\(v\\)=chlorate chlorate\\(vii\\)=perchlorate phosphate\\(v\\)=phosphate iodate\\(v\\)=iodate
    bromate\\(v\\)=bromate sulfuric\\(vi\\)=sulfuric sulfuric\\(iv\\)=sulfurous nitric\\(v\\)=nitric
    nitric\\(iii\\)=nitrous phosphoric\\(v\\)=phosphoric chloric\\(i\\)=hypochlorous
    methanoate=formate methanoic=formic methanamide=formamide ethanoate=acetate ethanoic=acetic
    ethanoyl=acetyl ethanamide=acetamide ethanenitrile=acetonitrile ethanedioate=oxalate ethanedioic=oxalic
    propion(?=ate|ic|yl|amide)=propano butyr(?=ate|ic)=butano ethylene\\b=ethene propylene\\b=propene
"""
_PREFIXES = ("", "mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa", "nona", "deca")
_ENDINGS = {"O": "oxide", "S": "sulfide", "F": "fluoride", "Cl": "chloride", "Br": "bromide", "I": "iodide"}
_ENDINGS |= {"N": "nitride", "C": "carbide", "H": "hydride", "P": "phosphide", "Se": "selenide"}
_NUMERALS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII")


def name_keys(names: Iterable[str]) -> list[str]:
    """Many at once, which is far quicker. Locants go last, so that propan-2-ol is 2-propanol."""
    text = re.sub(r"[^a-z0-9()\n]", "", "\n".join(name.replace("\n", " ") for name in names).casefold())
    for rule in _SAME.split():
        old, _, new = rule.rpartition("=")
        text = re.sub(old, new, text)
    letters, digits = re.sub("[0-9]", "", text), re.sub("[^0-9\n]", "", text)
    return [*map(str.__add__, letters.split("\n"), digits.split("\n"))]


def names_by_key(compounds: Iterable[Compound]) -> dict[str, list[str]]:
    """The formulas under each key, which starts with `name` for a listed name and `derived` for another."""
    compounds = list(compounds)
    # A compound goes by its own name before it goes by an isomer's.
    named = [(c.name, c) for c in compounds] + [(isomer, c) for c in compounds for isomer in c.isomers]
    listed = [(name, c) for names, c in named for name in names.split(" / ") if name]
    derived = [(other, c) for name, c in listed for other in _derived_names(name, c)]
    found: dict[str, dict[object, str]] = {}
    for kind, pairs in (("name", listed), ("derived", derived)):
        for key, (_, c) in zip(name_keys(name for name, _ in pairs), pairs, strict=False):
            # One spelling of the same atoms is enough, as long as the card has its own.
            found.setdefault(f"{kind} {key}", {}).setdefault((*sorted(c.tiles), c.card), c.formula)
    return {key: list(formulas.values()) for key, formulas in found.items()}


def _derived_names(name: str, compound: Compound) -> Iterator[str]:
    """Other names that the rules of naming give: copper oxide, silver(I) oxide, manganese dioxide."""
    tiles, ions = compound.tiles, compound.ions
    element = ELEMENTS[tiles[0]]
    if "(I" in name or "(V" in name:
        yield re.sub(r"\([IV]+\)", "", name)
    if ions and name.startswith(f"{element} ") and ions[0].tiles == tiles[:1]:
        yield name.replace(" ", f"({_NUMERALS[ions[0].charge]}) ", 1)
    first, second = tiles.count(tiles[0]), tiles.count(tiles[-1])
    is_binary = tiles == tiles[:1] * first + tiles[-1:] * second
    if is_binary and tiles[-1] in _ENDINGS and max(first, second) < len(_PREFIXES):
        yield f"{_PREFIXES[first] if first > 1 else ''}{element} {_PREFIXES[second]}{_ENDINGS[tiles[-1]]}"
