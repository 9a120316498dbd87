"""What each game calls its rounds."""

from clinicplay.core.game import Game


def round_title(game: Game, number: int) -> str:
    """`Round 2` in Clinic, and `Turn 2` in the Doctor Who games."""
    return f"{'Round' if game.kind.name == 'clinic' else 'Turn'} {number}" if number else "Setup"
