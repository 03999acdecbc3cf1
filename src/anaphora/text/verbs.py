"""English verbs: their lemmas, their participles, and which of them only move a thing."""

import re
from functools import cache
from pathlib import Path

from anaphora.text.grammar import listed

_PRINCIPAL_PARTS = """
arise arose arisen, awake awoke awoken, be was been, bear bore borne, beat beat beaten, become became become,
begin began begun, bend bent, bind bound, bite bit bitten, bleed bled, blow blew blown, break broke broken,
breed bred, bring brought, build built, burst burst, buy bought, cast cast, catch caught, choose chose chosen,
cling clung, come came come, cost cost, creep crept, cut cut, deal dealt, dig dug, do did done,
draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt,
fight fought, find found, flee fled, fling flung, fly flew flown, forget forgot forgotten,
forgive forgave forgiven, sling slung, swear swore sworn,
freeze froze frozen, get got, give gave given, go went gone, grind ground, grow grew grown, hang hung,
have had, hear heard, hide hid hidden, hit hit, hold held, hurt hurt, keep kept, know knew known, lay laid,
lead led, leave left, lend lent, let let, lie lay lain, light lit, lose lost, make made, mean meant, meet met,
pay paid, put put, quit quit, read read, rid rid, ride rode ridden, ring rang rung, rise rose risen,
run ran run, say said, see saw seen, seek sought, sell sold, send sent, set set, sew sewed sewn,
shake shook shaken, shed shed, shine shone, shoot shot, show showed shown, shrink shrank shrunk, shut shut,
sing sang sung, sink sank sunk, sit sat, sleep slept, slide slid, slit slit, sow sowed sown,
speak spoke spoken, speed sped, spend spent, spin spun, spit spat, split split, spread spread,
spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting stung, strew strewed strewn,
strike struck, string strung, sweep swept, swell swelled swollen, swim swam swum, swing swung,
take took taken, teach taught, tear tore torn, tell told, think thought, throw threw thrown, thrust thrust,
wake woke woken, wear wore worn, weave wove woven, win won, wind wound, wring wrung, write wrote written
"""
_ROWS = [row.split() for row in _PRINCIPAL_PARTS.split(",")]
_PARTICIPLES = {row[0]: row[-1] for row in _ROWS}
_LEMMAS = (
    {form: row[0] for row in _ROWS for form in row[1:]}
    | dict.fromkeys(listed("am is are were being 's 're 'm"), "be")
    | {"has": "have", "gotten": "get", "born": "bear", "burnt": "burn", "spilt": "spill", "sauteed": "saute"}
    | {"dying": "die", "lying": "lie", "tying": "tie", "singing": "sing", "swinging": "swing"}
    | {"bathing": "bathe", "bathed": "bathe", "putting": "put", "sauteing": "saute", "pureed": "puree"}
    | {verb: verb for verb in _PARTICIPLES}
)
_UNLISTED = listed("centrifuge distill embed julienne pipette puree purée sauté source")
"""Verbs that the lexicons lack, or spell otherwise, and whose stems can't be guessed."""
_PREFIXES = ("", "re", "un", "over", "under", "pre", "with", "out", "up", "mis")
_STRESSED_LAST = re.compile(r"(fer|mit|cur|pel|trol|quip|gret|bed|gram|nap|wrap|zip|plug|cap|stir|trim)$")
_UNSTRESSED = listed("offer differ suffer buffer limit vomit")
_SHORT = re.compile(r"(qu|[^aeiou])*[aeiou][^aeiouwxy]")
"""One syllable that ends in one vowel and one consonant, which doubles: "chop", "stir"."""


@cache
def _verbs() -> dict[str, bool]:
    """The lemmas that we know, and whether each is a change of location."""
    lines = Path(__file__).with_name("verbs.txt").read_text(encoding="utf-8").splitlines()
    table = {line.rstrip("*"): line.endswith("*") for line in lines if not line.startswith("#")}
    return dict.fromkeys(_UNLISTED, False) | table


def lemma(form: str) -> str:
    """The dictionary form, in lower case, of a word that is known to be a verb.

    A particle stays ("Poured off" gives "pour off"), and so does what comes before a hyphen.
    """
    before, word, after = _parts(form)
    return before + _lemma(word) + after


def is_verb(form: str) -> bool:
    """Whether the word can be a form of a verb that we know."""
    return lemma(form) in _verbs()


def participle(verb: str) -> str:
    """The past participle of a verb in any form: "Chop" gives "chopped", "stir-frying" "stir-fried"."""
    before, word, after = _parts(verb)
    return before + _participle(_lemma(word)) + after if word else before + after


def changes_location(verb: str) -> bool:
    """Whether, in a recipe or a protocol, the verb moves a thing and leaves it as it was."""
    before, word, _ = _parts(verb)
    return before in ("", "re-") and _verbs().get(_lemma(word), False)


def _parts(form: str) -> tuple[str, str, str]:
    first, space, rest = form.strip().lower().replace("’", "'").partition(" ")
    before, hyphen, word = first.rpartition("-")
    return before + hyphen, word, space + rest


def _lemma(word: str) -> str:
    known = _verbs()
    for prefix in _PREFIXES:
        stem = _LEMMAS.get(word[len(prefix) :]) if word.startswith(prefix) else None
        if stem and (not prefix or (prefix + stem in known and word not in known)):
            return prefix + stem
    stems = _stems(word)
    # The lexicons list a few inflected forms as verbs, but "seed" and "sting" are no such forms.
    if word in known and (len(word) < 6 or word.endswith("eed") or word in _UNLISTED):
        return word
    likeliest = (*(stem for stem in stems if stem in _UNLISTED), *stems, word)
    return next((stem for stem in likeliest if stem in known), stems[0] if stems else word)


def _stems(word: str) -> list[str]:
    """What a regular form may come from, the likeliest first."""
    if match := re.fullmatch(r"(..+)ie[sd]", word):
        return [match[1] + "y", match[1] + "ie"]
    if re.fullmatch(r".+(ss|zz|sh|ch|x|o)es", word):
        return [word[:-2], word[:-1]]
    if re.fullmatch(r".+[^su]s", word):
        return [word[:-1], *([word[:-2]] if word.endswith("ses") else [])]
    if not (match := re.fullmatch(r"(.*[aeiouyé].*)(ed|ing)", word)):
        return []
    stem = match[1]
    if re.search(r"([bdgmnprt])\1$", stem):
        return [stem[:-1], stem, stem + "e"] if len(stem) > 3 else [stem]
    if _SHORT.fullmatch(stem) or re.search(r"([cvu]|[^s]s|[^z]z|[^aeiou]at|[^aeioulr]l|[dr]g)$", stem):
        return [stem + "e", stem]
    return [stem, stem + "e", *([stem[:-1]] if stem.endswith(("ll", "ck", "ss", "zz")) else [])]


def _participle(verb: str) -> str:
    for prefix in _PREFIXES:
        stem = verb[len(prefix) :]
        if verb.startswith(prefix) and stem in _PARTICIPLES and verb != "relay":
            return prefix + _PARTICIPLES[stem]
    if verb == "saute":
        return "sauteed"
    if verb.endswith("e"):
        return verb + "d"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    if _SHORT.fullmatch(verb) or (_STRESSED_LAST.search(verb) and verb not in _UNSTRESSED):
        return verb + verb[-1] + "ed"
    return verb + ("ked" if verb.endswith("ic") else "ed")
