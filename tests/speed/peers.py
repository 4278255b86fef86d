"""Benchmark jobs for the third-party packages that Turnseal is compared with.

Each job imports only its own package, because the benchmarks time the whole process.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

PHASE_COUNT = 100
CHECKERS_GAME_COUNT = 2000


def play_random_phase(game: Any) -> None:
    possible_orders = game.get_all_possible_orders()
    for power in game.powers:
        orders = [
            random.choice(sorted(possible_orders[location]))
            for location in game.get_orderable_locations(power)
            if possible_orders[location]
        ]
        game.set_orders(power, orders)
    game.process()


def create_diplomacy_game(game_path: str) -> None:
    from diplomacy import Game
    from diplomacy.utils.export import to_saved_game_format

    game = Game()
    for _ in range(PHASE_COUNT):
        play_random_phase(game)
    Path(game_path).write_text(json.dumps(to_saved_game_format(game)))


def play_diplomacy_phase(game_path: str) -> None:
    from diplomacy.utils.export import from_saved_game_format, to_saved_game_format

    game = from_saved_game_format(json.loads(Path(game_path).read_text()))
    play_random_phase(game)
    Path(game_path + ".next").write_text(json.dumps(to_saved_game_format(game)))


def audit_diplomacy_game(game_path: str) -> None:
    """Prints the number of phases audited per CPU second."""
    from diplomacy.utils.export import is_valid_saved_game

    start_time = time.process_time()
    if not is_valid_saved_game(json.loads(Path(game_path).read_text())):
        sys.exit("the game fails its own audit")
    print(PHASE_COUNT / (time.process_time() - start_time))


def print_icepool_odds(expression: str) -> None:
    from icepool import d

    distribution_factories: dict[str, Callable[[], Any]] = {
        "2d6+1": lambda: 2 @ d(6) + 1,
        "d%": lambda: d(100),
        "4d6dl1": lambda: d(6).highest(4, 3),
        "10d6>=5": lambda: 10 @ (d(6) >= 5),
        "3d6!": lambda: 3 @ d(6).explode(depth=9),
        "20d6kh10": lambda: d(6).highest(20, 10),
        "30d20": lambda: 30 @ d(20),
        "100d6": lambda: 100 @ d(6),
    }
    print(list(distribution_factories[expression]().items()))


def print_dyce_odds(expression: str) -> None:
    from dyce import H, P, explode_n

    distribution_factories: dict[str, Callable[[], Any]] = {
        "2d6+1": lambda: 2 @ H(6) + 1,
        "d%": lambda: H(100),
        "4d6dl1": lambda: (4 @ P(6)).at(slice(1, None)),
        "10d6>=5": lambda: 10 @ H(6).ge(5),
        "3d6!": lambda: 3 @ explode_n(H(6), n=9),
        "20d6kh10": lambda: (20 @ P(6)).at(slice(10, None)),
        "30d20": lambda: 30 @ H(20),
        "100d6": lambda: 100 @ H(6),
    }
    print(list(distribution_factories[expression]().items()))


def play_checkers() -> None:
    """Prints the number of random moves that OpenSpiel plays per CPU second."""
    import pyspiel

    game, move_count, start_time = pyspiel.load_game("checkers"), 0, time.process_time()
    for _ in range(CHECKERS_GAME_COUNT):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            move_count += 1
    print(move_count / (time.process_time() - start_time))


JOBS_BY_NAME: dict[str, Callable[..., None]] = {
    "start_diplomacy": create_diplomacy_game,
    "play_diplomacy": play_diplomacy_phase,
    "audit_diplomacy": audit_diplomacy_game,
    "icepool_odds": print_icepool_odds,
    "dyce_odds": print_dyce_odds,
    "play_checkers": play_checkers,
}

if __name__ == "__main__":
    random.seed(1)
    JOBS_BY_NAME[sys.argv[1]](*sys.argv[2:])
