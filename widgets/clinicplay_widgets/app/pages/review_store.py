"""Reviews kept in the browser, each until its game is played on or deleted."""

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError, field_validator

from clinicplay.core.moves import Move
from clinicplay.public.game import Game
from clinicplay.reviews.findings import Account, Checkpoint, Mistake, Review
from clinicplay_widgets.app.saved_games import SavedGame
from clinicplay_widgets.app.shell import Shell

_KEY = "review:"


class _Kept(BaseModel):
    model_config = ConfigDict(arbitrary_types_allowed=True, ser_json_inf_nan="strings")

    stamp: str
    effort: int
    seed: int
    checkpoints: list[Checkpoint] = Field(validation_alias=AliasChoices("checkpoints", "outlooks"))
    mistakes: list[Mistake]
    better_moves: list[list[str]]
    accounts: list[Account]

    @field_validator("checkpoints", mode="before")
    @classmethod
    def _without_further_items(cls, rows: object) -> object:
        """Release 2 called them outlooks, and kept one more figure with each."""
        size = len(Checkpoint._fields)
        return [row[:size] if isinstance(row, list) else row for row in rows] if isinstance(rows, list) else rows


def keep(app: Shell, saved: SavedGame, review: Review, effort: int) -> None:
    for key in app.storage.keys(_KEY):
        if app.games.label(key.removeprefix(_KEY)) is None:
            app.storage.remove(key)
    kept = _Kept(
        stamp=saved.stamp,
        effort=effort,
        seed=review.seed,
        checkpoints=list(review.checkpoints),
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
    if kept.stamp != saved.stamp or not (kept.checkpoints and kept.accounts):
        return None
    pairs = zip(kept.mistakes, kept.better_moves, strict=False)
    mistakes = [mistake._replace(better_moves=tuple(map(Move.parse, moves))) for mistake, moves in pairs]
    return Review(game, kept.seed, kept.checkpoints, mistakes, kept.accounts), kept.effort
