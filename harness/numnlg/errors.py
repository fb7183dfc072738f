"""Errors that reach the user as a message, with no traceback."""


class NumnlgError(Exception):
    """A failure whose message names the cause and the cure."""

    exit_code = 1


class InputError(NumnlgError, ValueError):
    """A file, name or option that the user has to correct."""

    exit_code = 2


class UnavailableError(NumnlgError):
    """Something that the work needs is missing: a data file, a model, WordNet, an optional package."""
