"""Who works on a project: their roles, passwords and logins."""

import hashlib
import hmac
import secrets
import unicodedata
from datetime import timedelta
from typing import NamedTuple

from anaphora.errors import InputError
from anaphora.web.annotate.store import Db, Missing, now

LOGIN_LASTS = timedelta(days=30)
_SHORTEST_PASSWORD, _LONGEST_NAME = 8, 60
_COST = (2**14, 8, 5)
"""scrypt's n, r and p. Each hash records its own, so they can be raised."""
_COLUMNS = "people.id, name, annotates, manages"


class Person(NamedTuple):
    """Someone with neither role has left: their finished work stays, and they can't log in."""

    id: int
    name: str
    annotates: bool
    manages: bool


def everyone(db: Db) -> list[Person]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM people ORDER BY id")
    return [Person(id, name, bool(annotates), bool(manages)) for id, name, annotates, manages in rows]


def find(db: Db, name: str) -> Person | None:
    wanted = _tidy(name).casefold()
    return next((person for person in everyone(db) if person.name.casefold() == wanted), None)


def named(db: Db, name: str) -> Person:
    if (person := find(db, name)) is None:
        raise Missing(f"nobody is called {name!r}; use one of {', '.join(p.name for p in everyone(db))}")
    return person


def logins_are_on(db: Db) -> bool:
    return db.execute("SELECT 1 FROM people WHERE password IS NOT NULL").fetchone() is not None


def add(db: Db, name: str, password_hash: str, *, annotates: bool = True, manages: bool = False) -> Person:
    """The first person turns logins on, manages the project, and takes over the work done so far."""
    name = _tidy(name)
    if not name or len(name) > _LONGEST_NAME or not name.isprintable():
        raise InputError(f"a name has 1 to {_LONGEST_NAME} printable characters; give another")
    if not logins_are_on(db):
        db.execute(
            "UPDATE people SET name = ?, password = ?, annotates = ?", (name, password_hash, annotates)
        )
    elif find(db, name):
        raise InputError(f"there is already someone called {name}; give another name")
    else:
        db.execute("INSERT INTO people VALUES (NULL, ?, ?, ?, ?)", (name, annotates, manages, password_hash))
    return named(db, name)


def set_roles(db: Db, person: Person, *, annotates: bool, manages: bool) -> None:
    db.execute("UPDATE people SET annotates = ?, manages = ? WHERE id = ?", (annotates, manages, person.id))
    if not any(other.manages for other in everyone(db)):
        raise InputError(f"{person.name} is the only manager; make someone else one first")


def set_password(db: Db, person: Person, password_hash: str) -> None:
    """This ends the person's logins."""
    db.execute("UPDATE people SET password = ? WHERE id = ?", (password_hash, person.id))
    db.execute("DELETE FROM logins WHERE person = ?", (person.id,))


def hashed(password: str) -> str:
    """Slow on purpose, so call it outside a transaction."""
    if len(password) < _SHORTEST_PASSWORD:
        raise InputError(f"a password has at least {_SHORTEST_PASSWORD} characters; give a longer one")
    salt = secrets.token_hex(16)
    return "$".join(["scrypt", *map(str, _COST), salt, _scrypt(password, salt, *_COST)])


def hash_of(db: Db, person: Person | None) -> str | None:
    if person is None or not (person.annotates or person.manages):
        return None
    stored: str | None = db.execute("SELECT password FROM people WHERE id = ?", (person.id,)).fetchone()[0]
    return stored


def matches(password: str, stored: str | None) -> bool:
    """It takes as long without a hash, so that the time doesn't tell which names exist."""
    _, n, r, p, salt, expected = stored.split("$") if stored else ("", *map(str, _COST), "00", "")
    return hmac.compare_digest(_scrypt(password, salt, int(n), int(r), int(p)), expected)


def log_in(db: Db, person: Person) -> str:
    """A new token for the person's cookie."""
    token = secrets.token_urlsafe(32)
    db.execute("DELETE FROM logins WHERE expires < ?", (now(),))
    db.execute("INSERT INTO logins VALUES (?, ?, ?)", (_digest(token), person.id, now(LOGIN_LASTS)))
    return token


def log_out(db: Db, token: str) -> None:
    db.execute("DELETE FROM logins WHERE token = ?", (_digest(token),))


def holder(db: Db, token: str) -> Person | None:
    """Who is asking. Without logins that is the one person there is."""
    if not logins_are_on(db):
        return everyone(db)[0]
    query = "SELECT person FROM logins WHERE token = ? AND expires > ?"
    row = db.execute(query, (_digest(token), now())).fetchone()
    return next((p for p in everyone(db) if row and p.id == row[0] and (p.annotates or p.manages)), None)


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _scrypt(password: str, salt: str, n: int, r: int, p: int) -> str:
    typed = unicodedata.normalize("NFKC", password).encode("utf-8", "surrogatepass")
    return hashlib.scrypt(typed, salt=bytes.fromhex(salt), n=n, r=r, p=p, maxmem=2**28).hex()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode("utf-8", "surrogatepass")).hexdigest()
