"""Exceptions that end a verification."""


class VerificationError(Exception):
    """The game file violates the documented format."""


class UnsupportedError(Exception):
    """An open turn's deals depend on non-card rules that are not implemented."""


def check_condition(condition: bool, message: str) -> None:
    """Raise VerificationError with `message` unless `condition` is true."""
    if not condition:
        raise VerificationError(message)


def check_equal(actual: object, expected: object, name: str) -> None:
    """Raise VerificationError, naming both values, unless they are equal."""
    if actual != expected:
        raise VerificationError(f"{name}: expected {expected!r}, got {actual!r}")
