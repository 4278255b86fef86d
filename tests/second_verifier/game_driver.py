"""Plays test games through the binary that the TURNSEAL environment variable names."""

import json
import os
import subprocess
from pathlib import Path

from game_file import Json, read_records

COMMAND_TIMEOUT_SECONDS = 60
MAX_APPLY_COUNT = 60
GAME_FILE = "game.turnseal"
# No card has a second copy, so two slots of one shuffle never contain the same card.
DECKS = {"events": [f"Event{letter}" for letter in "ABCDEFGHIJ"], "late": ["X", "Y"]}


class GameDriver:
    """One game in a new `directory`, with a separate store for each keyholder."""

    def __init__(
        self, directory: Path, sides: list[str], *, has_referee: bool = False
    ) -> None:
        directory.mkdir()
        self.binary = Path(os.environ["TURNSEAL"]).resolve()
        self.path = directory / GAME_FILE
        self.sides = sides
        self.has_referee = has_referee
        self.order_count = 0
        scenario = {"rules": "free", "options": {"sides": sides}, "decks": DECKS}
        self.write_yaml("scenario.yaml", scenario)
        if has_referee:
            guests = [f"--guest={side}" for side in sides]
            self.run_command("referee", "new", "--scenario=scenario.yaml", *guests)
            for side in sides:
                self.submit_orders(side)
        else:
            founder, *others = sides
            self.run_command(
                founder, "new", "--scenario=scenario.yaml", "--as", founder
            )
            for side in others:
                self.run_command(side, "join", "--as", side)
            self.apply_until_closed()

    def write_yaml(self, name: str, fields: Json) -> None:
        lines = [f"{key}: {json.dumps(value)}\n" for key, value in fields.items()]
        self.path.with_name(name).write_text("".join(lines), encoding="utf-8")

    def run_command(self, seat: str, command: str, *arguments: str) -> str:
        store = self.path.with_name("referee" if self.has_referee else seat)
        process = subprocess.run(
            [self.binary, command, GAME_FILE, *arguments],
            cwd=self.path.parent,
            env=os.environ | {"TURNSEAL_HOME": str(store)},
            capture_output=True,
            encoding="utf-8",
            timeout=COMMAND_TIMEOUT_SECONDS,
            check=False,
        )
        if process.returncode != 0:
            raise RuntimeError(f"{command} failed for {seat}: {process.stderr}")
        return process.stdout

    def get_turn_number(self) -> int:
        """Return the number of the open or next turn."""
        return 1 + sum("result" in r["act"] for r in read_records(self.path)[1:])

    def apply_until_closed(self) -> None:
        """Run `apply` for each peer in rotation until the turn has its result."""
        for index in range(MAX_APPLY_COUNT):
            if "result" in read_records(self.path)[-1]["act"]:
                return
            self.run_command(self.sides[index % len(self.sides)], "apply")
        raise RuntimeError(f"turn is still open after {MAX_APPLY_COUNT} applies")

    def submit_orders(self, side: str, *actions: str, **fields: str | bool) -> None:
        orders: Json = {"turn": self.get_turn_number(), "side": side, **fields}
        if actions:
            orders["actions"] = actions
        if self.has_referee:
            self.order_count += 1
            orders["luck"] = f"test luck number {self.order_count}"
        self.write_yaml("orders.yaml", orders)
        self.run_command(side, "apply", "orders.yaml")

    def play_turn(self, side: str, *actions: str, **fields: str | bool) -> None:
        """Submit the turn's last orders, and close the turn."""
        self.submit_orders(side, *actions, **fields)
        self.apply_until_closed()

    def make_ruling(self, *arguments: str) -> None:
        self.run_command("referee", "ruling", *arguments, "--why=test")

    def read_hand(self, side: str) -> list[str]:
        """Return the cards that `side` holds from the deck `events`."""
        view = self.run_command(side, "show", "--side", side, "--format=json")
        return list(json.loads(view)["hand"]["events"])
