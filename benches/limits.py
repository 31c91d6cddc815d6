"""Measures time and memory below and past each limit on input. It needs GNU time."""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from string import ascii_uppercase
from subprocess import DEVNULL, PIPE
from typing import NamedTuple

from measures import ROOT, table

CHESS = 'format = 1\nextends = "chess"\n'
LARGE = 'format = 1\nboard = "16x16"\nstart = "k15/{}15K"\n'.format("16/" * 14)
KING = 'pieces.K = { moves = "K", royal = true }\n'
SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]
DUCK_SHUFFLE = ["Nf3,a4", "Nf6,a5", "Ng1,a4", "Ng8,a5"]


class Limit(NamedTuple):
    name: str
    suffix: str
    # The input of a size, and a size that is just allowed.
    text: Callable[[int], str]
    most: int


def cycle(words: list[str], count: int) -> str:
    return "\n".join(words[index % len(words)] for index in range(count))


def kinds(count: int, moves: str) -> str:
    letters = ascii_uppercase.replace("K", "")
    symbols = [a + b + c for a in letters for b in letters for c in letters][:count]
    return LARGE + KING + "".join(f'pieces.{symbol}.moves = "{moves}"\n' for symbol in symbols)


def script(statements: str, name: str = "Test") -> str:
    return f"Game {name} : Chess {{ SetGameVariables {{ {statements} }} }}\n"


def doubling_script(levels: int) -> str:
    """Each piece type includes the one before it twice."""
    types = "PieceType T0 { AddMoves { var x = 1; } }\n" + "".join(
        f"PieceType T{n + 1} {{ AddMoves {{ AddMovesOf(T{n}); AddMovesOf(T{n}); }} }}\n"
        for n in range(levels)
    )
    hook = f'AddPieceTypes {{ AddPieceType(T{levels}, "T", "T", 100, 100); }}'
    return f"{types}Game Test : Chess {{ {hook} }}"


def lineage(count: int) -> str:
    return "[g0:chess]\n" + "".join(f"[g{n + 1}:g{n}]\nnMoveRule = 9\n" for n in range(count))


LIMITS = [
    Limit("TOML size", "toml", lambda n: f'{CHESS}pieces.Q.region = "{"a1, " * n}all"', 130_000),
    Limit("TOML nesting", "toml", lambda n: f"{CHESS}pieces.Q.moves = {'[' * n}'Q'{']' * n}", 1),
    Limit("Kinds", "toml", lambda n: kinds(n, "Q"), 63),
    Limit("Betza length", "toml", lambda n: f'{CHESS}pieces.Q.moves = "W{" " * n}F"', 19_000),
    Limit("Betza legs", "toml", lambda n: kinds(1, "a" * n + "K"), 2),
    Limit("Routes", "toml", lambda n: kinds(n, "FyafsFWyafsW"), 8),
    Limit("Script size", "cvc", lambda n: script("var x = 1;" * n), 52_000),
    Limit("Script nesting", "cvc", lambda n: script(f"var x = {'(' * n}1{')' * n};"), 60),
    Limit("Script games", "cvc", lambda n: "".join(script("", f"G{i}") for i in range(n)), 128),
    Limit("Script steps", "cvc", lambda n: doubling_script(n.bit_length()), 60_000),
    Limit(".ini size", "ini", lambda n: "[g0:chess]\n" + "# a\n" * n, 1_000_000),
    Limit(".ini games", "ini", lambda n: "".join(f"[g{i}:chess]\n" for i in range(n)), 10_000),
    Limit(".ini ancestors", "ini", lineage, 200),
    Limit("PGN half-moves", "pgn", lambda n: cycle(SHUFFLE, n), 20_000),
    Limit("...with a duck", "pgn", lambda n: f'[Variant "duck"]\n{cycle(DUCK_SHUFFLE, n)}', 20_000),
    Limit("PGN nesting", "pgn", lambda n: f"e4 {'(d4 ' * n}{')' * n}", 200),
    Limit("PGN tags", "pgn", lambda n: "".join(f'[T{i} "x"]\n' for i in range(n)), 10_000),
    Limit("PGN comment", "pgn", lambda n: "e4 {" + "a\n" * n + "}", 500_000),
    Limit("PGN line", "pgn", lambda n: "e4 " + "$1 " * n, 1_300_000),
    Limit("PGN game", "pgn", lambda n: "e4\n" + "{a comment}\n" * n, 900_000),
    Limit("UCI line", "uci", lambda n: "position startpos moves" + " Nf3 Nf6 Ng1 Ng8" * n, 260_000),
]


def measure(rutland: str, limit: Limit, size: int, folder: Path) -> str:
    path, figures = folder / f"input.{limit.suffix}", folder / "figures"
    path.write_text(limit.text(size) + "\n")
    arguments = {
        "toml": ["show", str(path)],
        "cvc": ["games", "--rules", str(path)] if "games" in limit.name else ["show", str(path)],
        "ini": ["show", f"g{size}" if "ancestors" in limit.name else "g0", "--rules", str(path)],
        "pgn": ["pgn", str(path)],
        "uci": [],
    }[limit.suffix]
    timed = ["time", "--quiet", "--format=%M", f"--output={figures}", rutland, *arguments]
    with path.open() as file:
        started = time.perf_counter()
        process = subprocess.Popen(timed, stdin=file, stdout=DEVNULL, stderr=PIPE)
        assert process.stderr
        # After a refusal, a PGN file is still searched for other games.
        process.stderr.read(1)
        seconds = time.perf_counter() - started
        process.communicate()
    verdict = {0: "", 1: "refused, "}[process.returncode]
    return f"{verdict}{seconds:.2f} s, {int(figures.read_text()) / 1024:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rutland", default=str(ROOT / "target/release/rutland"))
    rutland = parser.parse_args().rutland
    with tempfile.TemporaryDirectory() as scratch:
        rows = []
        for limit in LIMITS:
            sizes = [max(limit.most // 4, 1), limit.most, 2 * limit.most + 2, 16 * limit.most + 99]
            rows.append([limit.name, *(measure(rutland, limit, n, Path(scratch)) for n in sizes)])
    table(["Input", "A quarter", "Near the limit", "Twice that", "Far past"], rows)


if __name__ == "__main__":
    main()
