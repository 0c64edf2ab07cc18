"""What a solver raises when it has no proof."""


class Unproved(ValueError):
    """The budget ran out before a proof was found. The message says how far it got and what to try."""


def proof_failed() -> RuntimeError:
    return RuntimeError(
        "the solver's answer failed its proof. This is a bug in derivations: please report the game"
    )
