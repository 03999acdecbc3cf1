"""English nouns, matched whatever their number and letter case."""

from functools import lru_cache

from anaphora.text.grammar import listed
from anaphora.text.words import find_words, plain

ARTICLES = listed("a an the")
_IRREGULAR = dict(
    pair.split(">")
    for pair in listed(
        "men>man women>woman children>child people>person feet>foot teeth>tooth geese>goose mice>mouse "
        "lice>louse oxen>ox leaves>leaf loaves>loaf halves>half calves>calf knives>knife lives>life "
        "wives>wife wolves>wolf shelves>shelf hooves>hoof thieves>thief scarves>scarf fungi>fungus "
        "nuclei>nucleus cacti>cactus stimuli>stimulus alveoli>alveolus bronchi>bronchus villi>villus "
        "bacteria>bacterium mitochondria>mitochondrion ova>ovum strata>stratum atria>atrium "
        "stomata>stoma cilia>cilium media>medium phenomena>phenomenon matrices>matrix"
    )
)


@lru_cache(maxsize=50_000)
def noun_key(form: str) -> str:
    """What a noun's singular and plural share: "berry" and "Berries" have one key. It need not be a word."""
    word = plain(form).casefold()
    word = _IRREGULAR.get(word, word)
    if len(word) > 3 and word.endswith("ae"):
        return word[:-1]
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    # Spelling doesn't tell whether the e of "gases" or "bases" belongs to the singular, so both lose it.
    if len(word) > 3 and word.endswith(("se", "xe", "ze", "che", "she", "oe", "ie")):
        word = word[:-1]
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    return word[:-1] + "i" if len(word) > 2 and word.endswith("y") else word


def keys_of(phrase: str) -> tuple[str, ...]:
    """The keys of a phrase's words, without articles and hyphens."""
    words = [plain(phrase[start:end]).casefold() for start, end in find_words(phrase)]
    return tuple(map(noun_key, [w for w in words if w not in ARTICLES and w != "-"] or words))
