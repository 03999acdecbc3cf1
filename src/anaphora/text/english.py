"""English."""

from anaphora.text.grammar import Grammar, Pronoun, listed, paradigm

GRAMMAR = Grammar(
    pronouns=paradigm(
        {
            "i me myself": Pronoun(1, "singular"),
            "my mine": Pronoun(1, "singular", possessive=True),
            "we us ourselves": Pronoun(1, "plural"),
            "our ours": Pronoun(1, "plural", possessive=True),
            "you": Pronoun(2),
            "your yours": Pronoun(2, possessive=True),
            "yourself thou thee": Pronoun(2, "singular"),
            "yourselves": Pronoun(2, "plural"),
            "he him himself": Pronoun(3, "singular", "masculine"),
            "his": Pronoun(3, "singular", "masculine", True),
            "she herself": Pronoun(3, "singular", "feminine"),
            "her": Pronoun(3, "singular", "feminine", None),
            "hers": Pronoun(3, "singular", "feminine", True),
            "it itself": Pronoun(3, "singular", "neuter"),
            "its": Pronoun(3, "singular", "neuter", True),
            "they them themselves": Pronoun(3, "plural"),
            "their theirs": Pronoun(3, "plural", possessive=True),
        }
    ),
    determiners=listed("the a an this that these those"),
    prepositions=listed(
        "of in on at to for from with by about as into over under between among without near like "
        "against through after before behind upon within around during"
    ),
    conjunctions=listed("and or nor &"),
    relatives=listed("who whom whose which that where when"),
    when=listed("when whenever once"),
    duals=frozenset({"both", "the two"}),
    subjectless=None,
    head_first=False,
)
