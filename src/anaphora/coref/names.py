"""An entity's name: its best proper name, else its first description, without what is said of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from anaphora.coref.prose import Prose
from anaphora.document import Document, Mention
from anaphora.text.grammar import listed
from anaphora.text.language import grammar_of
from anaphora.text.tokens import Tokens

_BREAKS = listed(", ( [ ; : — –")
_LINKS = listed("of for on de del dels d'")
_JOINERS = _LINKS | listed("- . & 's / van von der den da di du bin al")
HONORIFICS = listed("mr mrs ms miss dr prof sir sr sra don doña señor señora senyor senyora")
OFFICES = listed(
    "president minister senator governor mayor chancellor secretary judge justice professor director "
    "chairman ceo captain officer coach ambassador"
)
_PERSONAL_ARTICLES = listed("en na n'")
_LOOSE_ENDS = ("ADP", "DET", "PART", "SCONJ", "CCONJ", "ADV", "PRON")
_COMPARED = 20


class Name(NamedTuple):
    """What one mention calls its entity: the tokens `first` to before `end`."""

    mention: Mention
    first: int
    head: int
    end: int
    text: str
    words: frozenset[str]
    """Its proper nouns. A description has none."""


def named(doc: Document, tokens: Tokens, tags: Sequence[str]) -> Document:
    """The document with its entities named."""
    prose = Prose(doc, tokens, tags)
    entities = (
        replace(entity, name=best.text if (best := best_name(names)) else _stand_in(prose, chain))
        for entity, chain, names in zip(doc.entities, doc.chains(), names_of(prose), strict=True)
    )
    return replace(doc, entities=tuple(entities))


def names_of(prose: Prose) -> Iterator[list[Name]]:
    """For each entity, a name from each of its mentions that is neither hidden nor a pronoun."""
    apposed = _apposed_names(prose.doc)
    for chain in prose.doc.chains():
        names = []
        for mention in chain:
            if mention.kind in ("name", "nominal") and not mention.hidden:
                beside = _name(prose, apposed[mention.id]) if mention.id in apposed else None
                # "la señora Gil" is not called "Gil".
                titled = beside and len(beside.words) == 1 and prose.word(beside.first, -1) in HONORIFICS
                names.append(
                    beside._replace(mention=mention) if beside and not titled else _name(prose, mention)
                )
        yield names


def best_name(names: Sequence[Name]) -> Name | None:
    """The proper name that most others are short for, so "Ada Byron" over "Ada" and a stray "Babbage"."""
    proper = [name for name in names if name.words]
    if not proper:
        return min(names, key=lambda name: name.mention.role == "predicate", default=None)
    firsts = {name.text: name for name in reversed(proper)}
    counts = Counter(name.text for name in proper)
    common = [firsts[text] for text, _ in counts.most_common(_COMPARED)]
    best = max(common, key=lambda full: sum(counts[name.text] for name in common if short_for(name, full)))
    # What comes before a whole name is a title: "Prime Minister Ada Byron".
    bare = (
        name for name in common if 1 < len(name.words) < len(best.words) and best.text.endswith(name.text)
    )
    return next(bare, best) if best.mention.gender != "neuter" else best


def short_for(name: Name, full: Name) -> bool:
    """Whether a proper name is the full one, a part of it or its initials."""
    if name.words <= full.words:
        return bool(name.words)
    return name.words == {"".join(word[0] for word in full.text.lower().split() if word in full.words)}


def joined(prose: Prose, name: Name) -> bool:
    """Whether it is a coordination."""
    return prose.forms[name.head] in prose.grammar.conjunctions or prose.forms[name.head] == ","


def _stand_in(prose: Prose, chain: Sequence[Mention]) -> str:
    """For an entity that has only pronouns: who says "I", else the first of them."""
    for mention in chain:
        speaker = prose.doc.sentences[prose.tokens.sentence[prose.places[mention.id].head]].speaker
        if speaker and (mention.person, mention.number) == (1, "singular"):
            return speaker
    if written := [mention for mention in chain if not mention.hidden]:
        first, head, end = prose.places[min(written, key=lambda mention: mention.possessive).id]
        return prose.shown(first, _core_end(prose, first, head, end))
    return "Ø " + prose.doc.text[slice(*chain[0].head)]


def _apposed_names(doc: Document) -> dict[int, Mention]:
    """For a description, the name set beside it within its span: "la alcaldesa, Eva Roig"."""
    found: dict[int, Mention] = {}
    around: list[Mention] = []
    conjunctions = grammar_of(doc.lang).conjunctions
    for mention in doc.mentions:
        while around and around[-1].end < mention.end:
            around.pop()
        if around and around[-1].kind == "nominal" and (mention.role, mention.kind) == ("apposition", "name"):
            # In "my aunt and my friend Eva" the name is one member's, and not the group's.
            group = doc.text[slice(*around[-1].head)].lower() in conjunctions
            if not group or mention.number == "plural":
                found.setdefault(around[-1].id, mention)
        around.append(mention)
    return found


def _name(prose: Prose, mention: Mention) -> Name:
    first, head, limit = prose.places[mention.id]
    head = _conjunction(prose, mention, head, limit)
    end = _core_end(prose, first, head, limit)
    while first < head and prose.forms[first] in (*_BREAKS, "."):
        first += 1
    description = Name(mention, first, head, end, prose.shown(first, end), frozenset())
    if joined(prose, description):
        members = [token for token in range(first, end) if _proper(prose, token)]
        common = any(
            prose.tags[token] in ("NOUN", "PRON") and not prose.capital(token) for token in range(first, end)
        )
        if members and members[0] < head < members[-1] and not common:
            return description._replace(words=frozenset(prose.forms[token] for token in members))
        return description
    if prose.forms[head].isdigit() and _proper(prose, first):
        head = first
    # The capital of "Users can export" is only the sentence's.
    generic = prose.tags[head] == "NOUN" and prose.opens(head) and mention.number == "plural"
    if not _proper(prose, head) and (generic or not (mention.kind == "name" and prose.capital(head))):
        head += 1
        if head == end or not _proper(prose, head):
            return description
    person = prose.doc.lang == "en" and mention.gender in ("masculine", "feminine")
    left, right = _run(prose, head, first - 1, -1, person), _run(prose, head, end, 1, person) + 1
    if person:
        titles = (token for token in range(left, right - 2) if prose.forms[token] in OFFICES)
        left = max((token + 1 for token in titles if _proper(prose, token + 1)), default=left)
        head = max(head, left)
    words = {prose.forms[token] for token in range(left, right) if _proper(prose, token) or token == head}
    if right < end and prose.forms[right] == "." and len(prose.forms[right - 1]) <= 4:
        right += 1
    shop = mention.gender == "neuter" and not mention.possessive and right + 1 == limit
    if shop and prose.forms[right] == "'s" and prose.near(right, 1)[1] not in ("NOUN", "PROPN", "ADJ", "NUM"):
        right += 1  # "Macy's" owns nothing
    if (
        prose.grammar.head_first
        and left > first
        and prose.forms[left - 1] in HONORIFICS
        and right == left + 1
    ):
        left -= 1
    article = prose.forms[first] in prose.grammar.determiners
    if left == first + 1 and (
        article or (prose.doc.lang == "ca" and prose.forms[first] in _PERSONAL_ARTICLES)
    ):
        left = first
        if prose.grammar.head_first and right + 1 == end and prose.tags[right] == "ADJ":
            right += 1  # "el Gobierno vasco" is not any Gobierno
    words -= prose.grammar.determiners
    return Name(mention, left, head, right, prose.shown(left, right), frozenset(words - HONORIFICS or words))


def _conjunction(prose: Prose, mention: Mention, head: int, end: int) -> int:
    """The conjunction of a coordination that is headed by its first member, else the head."""
    if prose.forms[head] in prose.grammar.conjunctions or mention.number == "singular":
        return head
    for token in range(head + 1, end - 1):
        if prose.forms[token] in prose.grammar.conjunctions:
            return token if prose.tags[token + 1] != "ADJ" and prose.tags[token - 1] != "ADJ" else head
        if not _proper(prose, token) and not (prose.forms[token] == "," and _proper(prose, head)):
            break
    return head


def _core_end(prose: Prose, first: int, head: int, end: int) -> int:
    """The mention up to an apposition or a relative clause, and without a possessive's ending."""
    tags = prose.tags
    for token in range(head + 1, end):
        form, tag = prose.forms[token], tags[token]
        if form in _BREAKS and prose.forms[head] == ",":
            continue
        relative = form in prose.grammar.relatives and (tag != "DET" or tags[token - 1] != "ADP")
        # "the book she wrote", "the man sitting there": a clause needs no relative pronoun.
        clause = tag in ("VERB", "AUX") or (tag == "PRON" and tags[token - 1] in ("NOUN", "PROPN"))
        clause &= (token > head + 1 or tags[head] != "CCONJ") and tags[head] not in ("VERB", "AUX")
        if form in _BREAKS or relative or clause or (form == "-" and prose.tokens.spaced[token]):
            end = token
            while end > head + 1 and (tags[end - 1] in _LOOSE_ENDS or prose.forms[end - 1] == "-"):
                end -= 1
            break
    if end > head + 1 and prose.forms[end - 1] in ("'s", "'") and prose.forms[first] != "'":
        end -= 1
    if end > head + 1 and prose.forms[first:end].count('"') % 2 and prose.forms[end - 1] == '"':
        end -= 1
    return end


def _proper(prose: Prose, token: int) -> bool:
    form = prose.tokens.forms[token]
    small = form in _JOINERS or form in prose.grammar.determiners or form in prose.grammar.conjunctions
    return prose.tags[token] == "PROPN" and form[0].isalnum() and not small


def _owner_ends(prose: Prose, first: int, ending: int) -> bool:
    """Whether this "'s" ends a mention, as in "Borg's Atlas", and isn't within a name, "King's College"."""
    inner = (mention for token in range(first, ending) for mention in prose.opening.get(token, ()))
    return any(prose.places[mention.id].end in (ending, ending + 1) for mention in inner)


def _run(prose: Prose, head: int, limit: int, step: int, person: bool) -> int:
    """The farthest token of the name from `head` on, short of `limit`."""
    reached, linked = head, False
    for token in range(head + step, limit, step):
        form, tag = prose.tokens.forms[token], prose.tags[token]
        titled = form[0].isupper() and tag in ("ADJ", "NOUN", "VERB") and not prose.opens(token)
        if _proper(prose, token) or titled or (step > 0 and form[0].isdigit() and token - reached <= 2):
            reached = token
            continue
        # A whole name ends before "of", as in "Mara Lind of Acme"; "Joan of Arc" doesn't.
        whole = person and form in ("of", "for", "on") and token > 1 and _proper(prose, token - 2)
        joins = form in _JOINERS and not whole and not (step < 0 and form in ("'s", "on"))
        joins |= step < 0 and form == "'s" and not person and not _owner_ends(prose, limit + 1, token)
        joins |= form in prose.grammar.conjunctions and (linked or step < 0 or prose.doc.lang != "en")
        joins |= step > 0 and form in prose.grammar.determiners and token > reached + 1
        if not joins or abs(token - reached) > 2:
            break
        linked |= form in _LINKS
    return reached
