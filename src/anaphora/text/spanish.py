"""Spanish. A possessive's number is its owner's, which "su" leaves open."""

import re

from anaphora.text.grammar import Grammar, Pronoun, listed, paradigm

GRAMMAR = Grammar(
    pronouns=paradigm(
        {
            "yo me mí conmigo": Pronoun(1, "singular"),
            "mi mis mío mía míos mías": Pronoun(1, "singular", possessive=True),
            "nosotros nosotras nos": Pronoun(1, "plural"),
            "nuestro nuestra nuestros nuestras": Pronoun(1, "plural", possessive=True),
            "tú te ti contigo vos usted": Pronoun(2, "singular"),
            "tu tus tuyo tuya tuyos tuyas": Pronoun(2, "singular", possessive=True),
            "vosotros vosotras os ustedes": Pronoun(2, "plural"),
            "vuestro vuestra vuestros vuestras": Pronoun(2, "plural", possessive=True),
            "él": Pronoun(3, "singular", "masculine"),
            "ella la": Pronoun(3, "singular", "feminine"),
            "le lo": Pronoun(3, "singular"),
            "ellos los": Pronoun(3, "plural", "masculine"),
            "ellas las": Pronoun(3, "plural", "feminine"),
            "les": Pronoun(3, "plural"),
            "su sus suyo suya suyos suyas cuyo cuya cuyos cuyas": Pronoun(3, possessive=True),
        }
    ),
    determiners=listed("el la los las un una unos unas este esta estos estas ese esa esos esas"),
    prepositions=listed("de del a al en con por para sin sobre entre desde hasta contra hacia ante"),
    conjunctions=listed("y e o u ni"),
    relatives=listed("que quien quienes cual cuales cuyo cuya cuyos cuyas donde"),
    when=listed("cuando"),
    duals=frozenset({"ambos", "ambas", "los dos", "las dos"}),
    subjectless=re.compile(
        r"\S* (hay|llueve|llovía|llovió|lloverá|nieva|nevaba|nevó|nevará) "
        # "Haber" with no participle after it says that something exists.
        r"|\S* (hubo|había|habrá|habría|haya|hubiera) (?!\S*(ad|id|íd|ech|ich|ert|uest|uelt|rit|ist|ot)o$)"
    ),
    head_first=True,
)
