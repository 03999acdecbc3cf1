"""Quoting a server or a library in a message, without giving away the user's key."""

import os

KEY_VARIABLE = "OPENAI_API_KEY"


def api_key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def brief(said: object) -> str:
    """What was said, on one short line and without the key, which some servers repeat."""
    text = str(said).replace(api_key(), "…") if api_key() else str(said)
    line = " ".join("".join(c if c.isprintable() else " " for c in text[:1000]).split())
    return line.rstrip(".") if len(line) <= 160 else line[:159] + "…"
