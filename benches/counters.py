"""Programs that count moves, driven over UCI and timed against each other."""

import os
import random
import re
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

FEWEST_LEAVES = 200_000


@dataclass(frozen=True)
class Task:
    """One count: `position` is what follows that word in UCI."""

    game: str
    position: str
    depth: int


class Counter:
    """A running program that understands `position` and `go perft`."""

    def __init__(
        self, *command: str, rules: Sequence[str] = (), env: Mapping[str, str] | None = None
    ) -> None:
        self.name = " ".join(command)
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, **(env or {})},
        )
        options = [f"setoption name VariantPath value {path}" for path in rules]
        self.greeting = self.ask(["uci", *options, "isready"], "readyok")

    def ask(self, commands: Sequence[str], last: str) -> list[str]:
        """Sends `commands`, and returns the lines up to the one that starts with `last`."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write("".join(f"{command}\n" for command in commands))
        self.process.stdin.flush()
        lines = []
        for line in self.process.stdout:
            lines.append(line.strip())
            if line.startswith(last):
                return lines
        raise SystemExit(f"{self.name} ended after {commands}")

    def games(self) -> list[str]:
        option = next(line for line in self.greeting if "UCI_Variant" in line)
        return re.findall(r" var (\S+)", option)

    def select(self, game: str) -> None:
        self.ask([f"setoption name UCI_Variant value {game}", "isready"], "readyok")

    def moves(self, position: str) -> list[str]:
        lines = self.ask([f"position {position}", "go perft 1"], "Nodes searched")
        return sorted(match[1] for line in lines if (match := re.fullmatch(r"(\S+): 1", line)))

    def count(self, task: Task) -> tuple[int, float]:
        """The leaves, and the seconds that they took. The game must have been selected."""
        self.ask([f"position {task.position}", "isready"], "readyok")
        started = time.perf_counter()
        last = self.ask([f"go perft {task.depth}"], "Nodes searched")[-1]
        return int(last.split()[-1]), time.perf_counter() - started


def race(task: Task, counters: Sequence[Counter], rounds: int) -> list[float]:
    """Each counter's best rate in millions of leaves a second. They take turns, and must agree."""
    for counter in counters:
        counter.select(task.game)
    results = [[counter.count(task) for counter in counters] for _ in range(rounds)]
    counts = {leaves for result in results for leaves, _ in result}
    if len(counts) != 1:
        raise SystemExit(f"the counts differ on {task}: {sorted(counts)}")
    leaves = counts.pop()
    return [
        leaves / min(seconds for _, seconds in runs) / 1e6 for runs in zip(*results, strict=True)
    ]


def sample_tasks(counter: Counter, game: str, most_leaves: float) -> list[Task]:
    """The start, and a position 30 random half-moves later, each as deep as `most_leaves` allows."""
    counter.select(game)
    return [
        deepest(counter, game, position, most_leaves)
        for position in ("startpos", middlegame(counter, game))
    ]


def middlegame(counter: Counter, game: str) -> str:
    """A game that ends sooner is taken at a third of its length."""
    chance = random.Random(game)
    played: list[str] = []
    while len(played) < 45:
        moves = counter.moves(" ".join(["startpos moves", *played]))
        if not moves:
            return " ".join(["startpos moves", *played[: len(played) // 3]])
        played.append(chance.choice(moves))
    return " ".join(["startpos moves", *played[:30]])


def deepest(counter: Counter, game: str, position: str, most_leaves: float) -> Task:
    before, depth = counter.count(Task(game, position, 1))[0], 2
    while depth < 20:
        leaves = counter.count(Task(game, position, depth))[0]
        if leaves == 0:
            return Task(game, position, depth - 1)
        # The time of a smaller count would be that of printing and reading its lines.
        if leaves * leaves / before > most_leaves and leaves >= FEWEST_LEAVES:
            break
        before, depth = leaves, depth + 1
    return Task(game, position, depth)
