"""From a lesson or a problem to the table."""

from clinicplay.bots.guides import GUIDES
from clinicplay.public.game import Game
from clinicplay_widgets.app.shell import Shell


def open_at_the_table(app: Shell, game: Game, seat: str) -> None:
    rivals = {other: GUIDES[game.kind.name].usual_bot(other) for other in game.seats if other != seat}
    app.open_game(game, bots=rivals)
