"""Every error that Upcard raises on purpose. Each message is one line, fit to show a user."""


class UpcardError(Exception):
    """Base of the errors raised for bad input, or for a question that has no answer."""


class InputError(UpcardError, ValueError):
    """A card, shoe, rule or move that is not valid."""


class NoValueError(UpcardError):
    """The input is valid but has no exact answer, as when the cards could run out."""


class CancelledError(UpcardError):
    """The caller stopped the work before it finished."""
