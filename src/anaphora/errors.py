"""The errors that callers can expect. Each message is one line: the place, the cause, the remedy."""


class AnaphoraError(Exception):
    """Anything that goes wrong for a reason that the user can mend."""


class InputError(AnaphoraError, ValueError):
    """A file, a document or a setting can't be used."""


class ModelError(AnaphoraError):
    """A model is missing or damaged, or can't run here."""


class EmptyGraphWarning(UserWarning):
    """A text has no procedure in it, so its process graph is empty."""


class EntityWarning(UserWarning):
    """A text never names an entity that was to be tracked, or has none to track."""


class LanguageWarning(UserWarning):
    """A text is in a language that the model was not trained on."""


class FallbackWarning(UserWarning):
    """A language model gave no usable name for some results, which have PrefixP's instead."""
