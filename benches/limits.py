"""Measures time and memory around each limit on input, and on large jobs. It needs GNU time."""

import argparse
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from string import ascii_uppercase
from subprocess import DEVNULL, PIPE
from typing import NamedTuple

from measures import ROOT, peak_megabytes, table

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
    Limit("PGN game", "pgn", lambda n: "e4\n" + "{a comment}\n" * n, 830_000),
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


def large_game(base: str, army: list[str], lines: str = "") -> str:
    """A 16x16 game in which each side starts with the ranks `army`, from its own edge."""
    ranks = [*map(str.lower, army), *["16"] * (16 - 2 * len(army)), *reversed(army)]
    start = "/".join(ranks)
    return f'format = 1\nextends = "{base}"\nboard = "16x16"\nstart = "{start}"\ncastling = []\n{lines}'


def queens(count: int) -> list[str]:
    """A king and `count` queens, packed into ranks."""
    pieces = "K" + "Q" * count
    ranks = [pieces[at : at + 16] for at in range(0, len(pieces), 16)]
    return [rank + str(16 - len(rank) or "") for rank in ranks]


def timed(rutland: str, arguments: list[str], folder: Path) -> tuple[str, str]:
    """The time and memory that a command takes, and its output."""
    figures = folder / "figures"
    command = ["time", "--quiet", "--format=%M", f"--output={figures}", rutland, *arguments]
    started = time.perf_counter()
    output = subprocess.run(command, stdout=PIPE, text=True, check=True).stdout
    seconds = time.perf_counter() - started
    return f"{seconds:.2f} s, {int(figures.read_text()) / 1024:.0f} MB", output


def saved(text: str, path: Path) -> str:
    path.write_text(text + "\n")
    return str(path)


def duck_record(rutland: str, plies: int, folder: Path) -> str:
    game = large_game("duck", ["K15", "16", "4Q2Q2Q2Q2"])
    record = saved(cycle(["Ka2,c5", "Ka15,c6", "Ka1,c5", "Ka16,c6"], plies), folder / "game.pgn")
    cost, _ = timed(rutland, ["pgn", record, "--rules", saved(game, folder / "game.toml")], folder)
    return f"{plies:,} half-moves: {cost}"


def leapers(count: int) -> str:
    """Duck chess with queens that also go to any empty square."""
    return large_game("duck", queens(count), 'pieces.Q.moves = "QmU"')


def listing(rutland: str, count: int, folder: Path) -> str:
    game = saved(leapers(count), folder / "game.toml")
    cost, output = timed(rutland, ["show", game, "--json"], folder)
    return f"{len(json.loads(output)['legal']):,} moves: {cost}"


def analysis(game: Callable[[int], str], *limit: str) -> Callable[[str, int, Path], str]:
    def job(rutland: str, count: int, folder: Path) -> str:
        path = saved(game(count), folder / "game.toml")
        cost, output = timed(rutland, ["analyze", path, "--json", *limit], folder)
        return f"{2 * count} queens: depth {json.loads(output)['depth']} in {cost}"

    return job


def first_search(rutland: str, count: int, folder: Path) -> str:
    """How long two searches of 10 ms take once the engine has said that it is ready."""
    symbols = re.findall(r"pieces\.(\w+)\.moves", kinds(count, "NW"))
    home, results = f"K{symbols[0]}14", " ".join(symbols)
    promotion = f'pieces.{symbols[0]}.promotion = {{ zone = "last rank", to = "{results}" }}'
    start = "/".join([home.lower(), *["16"] * 14, home])
    game = re.sub("start = .*", f'start = "{start}"', kinds(count, "NW")) + promotion
    with subprocess.Popen([rutland], stdin=PIPE, stdout=PIPE, text=True) as engine:

        def ask(commands: str, answer: str) -> float:
            assert engine.stdin and engine.stdout
            started = time.perf_counter()
            print(commands, file=engine.stdin, flush=True)
            next(line for line in engine.stdout if line.startswith(answer))
            return 1000 * (time.perf_counter() - started)

        path = saved(game, folder / "game.toml")
        options = f"setoption name VariantPath value {path}\nsetoption name UCI_Variant value game"
        ready = ask(f"uci\n{options}\nisready", "readyok")
        first, second = (ask("position startpos\ngo movetime 10", "bestmove") for _ in range(2))
        megabytes = peak_megabytes(engine.pid)
    return f"{count} kinds: ready in {ready:.0f} ms, then {first:.0f} and {second:.0f} ms, {megabytes:.0f} MB"


def writing_back(rutland: str, count: int, folder: Path) -> str:
    game = kinds(count, "U").replace(LARGE, 'format = 1\nboard = "5x5"\nstart = "k4/5/5/5/4K"\n')
    cost, text = timed(rutland, ["convert", saved(game, folder / "game.toml")], folder)
    _, again = timed(rutland, ["convert", saved(text, folder / "again.toml")], folder)
    assert again == text
    return f"{count} kinds: {cost}"


class Job(NamedTuple):
    name: str
    # Describes the cost of a size, and the usual size.
    run: Callable[[str, int, Path], str]
    usual: int


def crowd(count: int) -> str:
    """Chess with `count` queens a side, which fill the board from its middle."""
    sizes = [min(max(count - 16 * rank, 0), 16) for rank in range(7, -1, -1)]
    ranks = [queens(sizes[0])[0], *("Q" * size + str(16 - size or "") for size in sizes[1:])]
    return large_game("chess", ranks)


JOBS = [
    Job("A record of 16x16 duck chess", duck_record, 2_000),
    Job("Listing moves with SAN", listing, 1),
    Job("Depth 1 among queens", analysis(crowd, "--depth", "1"), 12),
    Job("100 ms among queens", analysis(crowd, "--movetime", "100"), 12),
    Job("20 ms among up to a million moves", analysis(leapers, "--movetime", "20"), 3),
    Job("10 ms after `readyok`", first_search, 6),
    Job("Writing back pieces of 960 leaps", writing_back, 6),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rutland", default=str(ROOT / "target/release/rutland"))
    parser.add_argument("--only", choices=["limits", "jobs"], help="make one of the two tables")
    arguments = parser.parse_args()
    rutland = arguments.rutland
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if arguments.only != "jobs":
            rows = []
            for limit in LIMITS:
                sizes = [
                    max(limit.most // 4, 1),
                    limit.most,
                    2 * limit.most + 2,
                    16 * limit.most + 99,
                ]
                rows.append([limit.name, *(measure(rutland, limit, n, folder) for n in sizes)])
            table(["Input", "A quarter", "Near the limit", "Twice that", "Far past"], rows)
        if arguments.only != "limits":
            rows = [
                [job.name, *(job.run(rutland, n, folder) for n in [job.usual, 10 * job.usual])]
                for job in JOBS
            ]
            table(["Job", "The usual size", "Ten times that"], rows)


if __name__ == "__main__":
    main()
