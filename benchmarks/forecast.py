"""How far the Clinic expert's forecast is from the score that it goes on to get.

python benchmarks/forecast.py [--players N] [--games N] [--seed S]

On seeds below 1000 it gives the numbers in clinicplay/bots/clinic/expert/forecast.py; on others it judges them.
"""

import argparse
from collections import defaultdict
from statistics import fmean, stdev

import clinicplay
from clinicplay.bots.clinic.expert.forecast import forecast
from clinicplay.simulation.intervals import Z

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", type=int, default=10_000)
    arguments = parser.parse_args()
    misses, within = defaultdict(list), []
    for number in range(arguments.games):
        game, foreseen = clinicplay.new_game("clinic", players=arguments.players, seed=arguments.seed + number), {}
        while not game.is_over:
            state = game.state
            if state.phase in ("Actions", "Move") and (state.round, state.phase, "p1") not in foreseen:
                foreseen |= {(state.round, state.phase, seat): forecast(state, seat) for seat in game.seats}
            game.step("expert")
        for (*moment, seat), (score, error, _, luck) in foreseen.items():
            misses[tuple(moment)].append(miss := game.scores[seat] - score)
            within.append(abs(miss) <= Z * (error**2 + luck**2) ** 0.5)
    for (round, phase), found in misses.items():
        print(f"Round {round}, {phase}: the score is {fmean(found):+.1f} from the forecast, sd {stdev(found):.1f}")
    print(f"{fmean(within):.0%} of the scores were within the 95% that the forecast allows for luck and error")
