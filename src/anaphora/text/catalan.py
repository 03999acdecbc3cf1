"""Catalan. A possessive's number is its owner's, which "seu" leaves open."""

import re

from anaphora.text.grammar import Grammar, Pronoun, listed, paradigm

GRAMMAR = Grammar(
    pronouns=paradigm(
        {
            "jo mi em me m' 'm": Pronoun(1, "singular"),
            "meu meva meus meves": Pronoun(1, "singular", possessive=True),
            "nosaltres ens nos 'ns": Pronoun(1, "plural"),
            "nostre nostra nostres": Pronoun(1, "plural", possessive=True),
            "tu et te t' 't vostè": Pronoun(2, "singular"),
            "teu teva teus teves": Pronoun(2, "singular", possessive=True),
            "vosaltres us vos vostès": Pronoun(2, "plural"),
            "vostre vostra vostres": Pronoun(2, "plural", possessive=True),
            "ell el lo 'l": Pronoun(3, "singular", "masculine"),
            "ella la": Pronoun(3, "singular", "feminine"),
            "li l'": Pronoun(3, "singular"),
            "ells": Pronoun(3, "plural", "masculine"),
            "elles les": Pronoun(3, "plural", "feminine"),
            "els los 'ls": Pronoun(3, "plural"),
            "seu seva seus seves": Pronoun(3, possessive=True),
            "llur llurs": Pronoun(3, "plural", possessive=True),
        }
    ),
    determiners=listed("el la l' els les un una uns unes aquest aquesta aquests aquestes"),
    prepositions=listed("de d' del dels a al als en amb per pel pels sense sobre entre des fins contra"),
    conjunctions=listed("i o ni"),
    relatives=listed("que qui què qual quals on"),
    when=listed("quan"),
    duals=frozenset({"ambdós", "ambdues", "tots dos", "totes dues", "els dos", "les dues"}),
    subjectless=re.compile(
        r"\S* (cal|calia|caldrà|caldria|calgui|plou|plovia|plourà|neva|nevava|nevarà) "
        r"|hi (ha|havia|haurà|hauria|hagi) (?!\S*[aiu]t$)|hi va haver$"
    ),
    head_first=True,
)
