"""Reviews kept in the browser, each until its game is played on or deleted."""

from pydantic import BaseModel, ConfigDict, ValidationError

from clinicplay.core.moves import Move
from clinicplay.public.game import Game
from clinicplay.reviews.findings import Account, Mistake, Outlook, Review
from clinicplay_widgets.app.saved_games import SavedGame
from clinicplay_widgets.app.shell import Shell

_KEY = "review:"


class _Kept(BaseModel):
    model_config = ConfigDict(arbitrary_types_allowed=True, ser_json_inf_nan="strings")

    stamp: str
    effort: int
    seed: int
    outlooks: list[Outlook]
    mistakes: list[Mistake]
    better_moves: list[list[str]]
    accounts: list[Account]


def keep(app: Shell, saved: SavedGame, review: Review, effort: int) -> None:
    for key in app.storage.keys(_KEY):
        if app.games.label(key.removeprefix(_KEY)) is None:
            app.storage.remove(key)
    kept = _Kept(
        stamp=saved.stamp,
        effort=effort,
        seed=review.seed,
        outlooks=list(review.outlooks),
        mistakes=[mistake._replace(better_moves=()) for mistake in review.errors],
        better_moves=[list(map(str, mistake.better_moves)) for mistake in review.errors],
        accounts=list(review.accounts),
    )
    app.storage.set_text(_KEY + saved.id, kept.model_dump_json())


def kept_review(app: Shell, saved: SavedGame, game: Game) -> tuple[Review, int] | None:
    """With its effort. One that can't be read is simply made again."""
    try:
        kept = _Kept.model_validate(app.storage.get(_KEY + saved.id))
    except ValidationError:
        return None
    if kept.stamp != saved.stamp or not (kept.outlooks and kept.accounts):
        return None
    pairs = zip(kept.mistakes, kept.better_moves, strict=False)
    mistakes = [mistake._replace(better_moves=tuple(map(Move.parse, moves))) for mistake, moves in pairs]
    return Review(game, kept.seed, kept.outlooks, mistakes, kept.accounts), kept.effort
