"""What a line of a procedure looks like: an instruction, an item of a list, a heading, a note."""

import re
from typing import Literal

from anaphora.text.grammar import listed

Zone = Literal["ingredients", "equipment", "steps", "notes"]

_VERBS = listed(
    """
    add adjust aliquot allow analyse analyze anneal apply arrange aspirate assemble attach autoclave bake
    baste beat begin blanch blend blitz blot boil braise break bring broil brush calculate calibrate cap
    caramelise caramelize carve centrifuge check chill chop churn clean close coat collect combine
    continue cook cool count cover crack crimp crumble crush cut debone decant decorate defrost deglaze
    denature deseed devein dice digest dilute dip discard dispense dissolve distribute divide do don't
    drain dredge dress drizzle drop dump dunk dust elute empty enjoy ensure equilibrate evaporate fill
    finish fix flatten flick flip fluff flush fold form freeze fry garnish gather get give grate grill
    grind grow halve harvest heat hold homogenise homogenize immerse incorporate incubate inject inoculate
    insert invert julienne keep knead label ladle lay layer leave let lift line load lower lyse make
    marinate mash massage measure melt microwave mince mix moisten mount move open pack parboil pass pat
    peel pick pierce pipe pipet pipette place plunge poach pop pound pour pre preheat prepare press prick
    process proceed pull pulse punch puree purée purify push put quantify quarter read record reduce
    refrigerate reheat remove repeat replace reserve rest resuspend return rinse roll rub run saute sauté
    scald scatter scoop score scramble scrape scrub seal sear season separate serve set shake shape shave
    shred sieve sift simmer skim slice slide smash smear snip soak soften sonicate spin split spoon spread
    sprinkle squeeze stack stand start steam steep sterilise sterilize stir store strain streak stretch
    stuff submerge suspend sweat swirl take tap taste tear thaw thicken thread throw tie tip titrate top
    toss transfect transfer trim try turn uncover unmold unmould use visualise visualize vortex wait weigh
    whip whisk whizz wipe work wrap
    """
)
_NOUNS_TOO = listed(
    """
    brown butter core cream culture dry extract filter flour frost glaze grease ice juice oil pellet pepper
    plate roast salt seed spray stain sugar toast warm wash water wet zest
    """
)
"""As likely to open an item ("Brown sugar", "Wash buffer") as an instruction."""
_ADVERBS = listed("and also then now next first second third finally meanwhile just please afterwards again")
_OPENERS = listed("after as at before during for if in into on once over to using when while with without")
_OBJECTS = listed("the a an it them all each your both this these everything together")
_CLAUSAL = listed("is are was were be been will would can should has have had i we you it they he she this")
DANGLING = listed(
    "a about an and at but by for from in into of on onto or over the then to under until with your & +"
)
"""A line that ends in one of these goes on in the next."""

FRACTIONS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
NUMBER_WORDS = (
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_QUANTITY = re.compile(
    rf"(?:about |approx\.? |~ ?)?(?:\.?[\d{FRACTIONS}]|(?:{'|'.join(NUMBER_WORDS)}|half|a few|(?:an? )?"
    r"(?:pinch|dash|handful|splash|knob|bunch|sprig|couple|dozen|little))\b(?!-[a-z]))",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+(?:'t)?|\d+|,")
_MANNER = re.compile(r"\b(?:until|till|minutes?|mins?|hours?|seconds?|twice|overnight|well|with|in|at)\b")

_ZONES: dict[Zone, str] = {
    "ingredients": r"(?:\w+ ){0,2}ingredients?(?: list| needed| checklist)?(?: for(?: \w+){1,4})?"
    r"|(?:materials?|reagents?|supplies)(?: (?:and|&) (?!method|proc)\w+| needed| required| list)?"
    r"|equipment (?:and|&) (?:materials|reagents)"
    r"|(?:what |things )?you(?:'ll|’ll| will)? need|shopping list",
    "equipment": r"(?:special )?(?:equipment|tools|utensils|apparatus)(?: needed| required)?",
    "steps": r"(?:cooking |baking |recipe |step.by.step |experimental )?"
    r"(?:directions?|instructions?|methods?|procedures?|preparation|steps|protocol)"
    r"|(?:materials (?:and|&) methods)|how to (?:make|cook|do|prepare)(?: \w+){0,4}|what to do",
    "notes": r"(?:(?:recipe|cook.?s|chef.?s|top|pro|safety|serving) )?"
    r"(?:notes?|tips?(?: (?:and|&) \w+)?|suggestions|variations?|substitutions|warnings?)"
    r"|nutrition(?:al)?(?: facts| info(?:rmation)?)?(?: \(?per serving\)?)?|references|troubleshooting"
    r"|comments|reviews|safety|abstract|introduction|description|background|storage|(?:expected )?results",
}
_HEADINGS = {
    zone: re.compile(rf"(?:{names})(?: ?\([^()]{{0,40}}\))?", re.IGNORECASE) for zone, names in _ZONES.items()
}
_ASIDE = re.compile(
    r"""\(?(?:
      (?:(?:cook.?s|chef.?s|top|pro)\ )?(?:notes?|tips?|hint|n\.?b\.?|caution|warning|critical(?:\ step)?
        |source|author|course|cuisine|category|difficulty|calories|keywords?|variation)\ ?\d?\s*(?::|[-–—]\s)
    | (?:serves|makes|yields?|servings?|portions?|feeds)\b(?:\s*:|\s+(?:about\ |approx\.?\ |up\ to\ )?
        (?:\d|(?:one|two|three|four|six|eight|ten|twelve|a\ dozen|enough)\b))
    | \d+(?:\s?(?:-|–|to)\s?\d+)?\ (?:servings|portions)\b
    | (?:prep(?:aration)?|cook(?:ing)?|bak(?:e|ing)|total|active|chill(?:ing)?|rest(?:ing)?|additional)
        \ time\b(?!\ (?:is|will|may|depends))
    | (?:prep|total|time|duration)\s*:?\s*\d | cook\s*:\s*\d | ready\ in\b\s*:?\s*\d
    | (?:adapted\ from|recipe\ (?:by|from)|jump\ to\ recipe|print\ recipe|advertisement)\b
    | (?:[\d/.½]+\ ?x\s*)+$ | \d+(?:\ (?:mins?|minutes|hrs?|hours?)(?:\ \d+\ min\w*)?)?$
    | (?:https?://|www\.)\S+$
    )""",
    re.IGNORECASE | re.VERBOSE,
)
ANNOUNCES = re.compile(r"(?:make|prepare|assemble|gather)\b", re.IGNORECASE)
"""Opens a heading that reads like a command: "Make the dough"."""
_PART = re.compile(r"(?:for|to)(?: [\w'’&-]+){1,5}", re.IGNORECASE)
_LONGEST_HEADING, _LONGEST_ITEM = 70, 200


def zone_of(line: str) -> Zone | None:
    """What a heading announces, if it is one of the usual ones."""
    if len(line) > _LONGEST_HEADING:
        return None
    name = " ".join(re.sub(r"^[^\w(]+|[^\w)]+$", "", line).split())
    zone = next((zone for zone, heading in _HEADINGS.items() if heading.fullmatch(name)), None)
    return None if zone == "ingredients" and _opens_with_verb(_words(name)) else zone


def is_aside(line: str) -> bool:
    """A note, a yield, a preparation time or a credit."""
    return _ASIDE.match(line) is not None


def names_part(line: str) -> bool:
    """A sub-heading that needs no markup to be known: "For the sauce", "Dough:"."""
    if len(line) > _LONGEST_HEADING:
        return False
    if line.endswith(":"):
        return len(line.split()) <= 6 and not is_instruction(line) and not has_quantity(line)
    return _PART.fullmatch(line) is not None and line[0].isupper() and not is_instruction(line)


def has_quantity(line: str) -> bool:
    return _QUANTITY.match(line) is not None


def is_finished(line: str) -> bool:
    return line[-8:].rstrip(")\"'”’ ").endswith((".", "!", "?", "…"))


def is_verb(word: str) -> bool:
    return word.lower() in _VERBS


def is_instruction(line: str) -> bool:
    """Whether it opens as a command does."""
    words = _words(line)
    if (
        words[:1] in (["cup"], ["pound"])
        and not is_finished(line)
        and _OBJECTS.isdisjoint(words[2:] if words[0] == "cup" else words)
    ):
        return False
    if len(words) > 1 and words[0] in _NOUNS_TOO and words[1] not in _OBJECTS:
        if words[1] in ("and", "or", "of", "for", "from", "to", ","):
            return any(word in ("the", "it", "them") for word in words) and words[1] == "and"
        rest = " ".join(words[1:])
        if len(words) > 7 and "," in words[4:] and any(word in _VERBS for word in words[4:]):
            return True
        return is_finished(line) or _MANNER.search(rest) is not None or "and" in words[2:-1]
    if _opens_with_verb(words):
        return True
    if words and (words[0] in _OPENERS or words[1:2] in (["minutes"], ["hours"])):
        # "In a large bowl, whisk", but not "For the sauce" or "To serve".
        return any(word in _VERBS for word in words[2:-1]) or ("," in words and is_finished(line))
    return False


def is_item(line: str) -> bool:
    """Whether it could be a line of a list of things."""
    if len(line) > _LONGEST_ITEM or is_instruction(line):
        return False
    words = _words(re.sub(r"\([^()]*\)", "", line))
    clausal = any(word in _CLAUSAL for word in words if word != "can")
    if has_quantity(line):
        return not (clausal and is_finished(line))
    return len(words) <= 12 and not clausal and not (is_finished(line) and len(words) > 5)


def _words(line: str) -> list[str]:
    return _WORD.findall(line[:_LONGEST_ITEM].lower().replace("’", "'"))


def _opens_with_verb(words: list[str]) -> bool:
    at = 0
    while at < len(words) - 1 and (words[at] in _ADVERBS or words[at] == "," or words[at].endswith("ly")):
        at += 1
    first, second = [*words[at : at + 2], "", ""][:2]
    if first in _VERBS:
        return second != "of"
    if first in _NOUNS_TOO and at:
        return True
    # Whatever word takes an object at the start of a line is a verb that we don't list.
    closed = first in _OPENERS or first in _CLAUSAL or first in _OBJECTS or first in ("half", "about", "of")
    return first.isalpha() and not closed and not first.endswith("s") and second in _OBJECTS - {"all"}
