#!/usr/bin/env python3
"""Plays the games behind `UCI_Elo` and `UCI_ShowWDL`, and prints the tables of src/protocol.

    benches/calibrate.py elo target/release/rutland FAIRY_STOCKFISH
    benches/calibrate.py check target/release/rutland FAIRY_STOCKFISH
    benches/calibrate.py wdl target/release/rutland

No game has a clock, so a busy machine gives the same figures.
"""

import argparse
import json
import math
import os
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

# Each skill level, a first guess at its rating, and its rounds. High levels take far longer.
LEVELS = [(-20, 700, 6), (-10, 900, 6), (-5, 1300, 6), (0, 1600, 6), (5, 2000, 5), (10, 2000, 3)]
# Values of `UCI_Elo` that are no level, and their rounds.
RATINGS = [(500, 6), (750, 6), (1250, 6)]
GAMES_PER_ROUND = 10
PEER_RANGE = range(500, 2851)

KINDS = {
    "mate alone": ["chess", "capablanca", "xiangqi", "shatranj", "grand"],
    "sudden endings": ["3check", "kingofthehill", "atomic", "extinction", "horde"],
    "captures return": ["crazyhouse", "shogi", "minishogi"],
}
GAMES_PER_KIND = 600
# At equal nodes, the second game of each pair would repeat the first.
SIDES = ["--first", "nodes=1950", "--second", "nodes=2050"]
# Scores are counted in steps of this many centipawns, up to the largest.
STEP, LARGEST = 20, 1500


def logistic(x: float) -> float:
    return 1 / (1 + math.exp(-x))


def match(binary: str, *arguments: object) -> float:
    """The first engine's share of the points."""
    command = [binary, "match", *map(str, arguments), "--json"]
    report = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    assert not report["forfeits"], report["forfeits"]
    return float(report["score"])


def peer_depth(elo: int) -> int:
    """The depth at which Fairy-Stockfish has chosen its move, however long it searches on."""
    return 1 + math.ceil(math.pow(max(elo - 1346.6, 0) / 143.4, 1 / 0.806))


def rate(binary: str, peer: str, options: list[str], rating: int, rounds: int) -> None:
    """Each round is against the peer at the rating that the rounds before it suggest."""
    opponents: list[int] = []
    points = 0.0

    def expected(elo: int) -> list[float]:
        return [logistic((elo - opponent) * math.log(10) / 400) for opponent in opponents]

    for _ in range(rounds):
        opponents.append(min(max(rating, PEER_RANGE[0]), PEER_RANGE[-1]))
        ours = [*(f"option.{option}" for option in options), "depth=100"]
        theirs = ["option.UCI_LimitStrength=true", f"option.UCI_Elo={opponents[-1]}"]
        theirs += [f"cmd={peer}", f"depth={peer_depth(opponents[-1])}"]
        settings = ["--games", GAMES_PER_ROUND, "--win-score", 1500, "--max-moves", 150]
        points += match(binary, "chess", *settings, "--first", *ours, "--second", *theirs)
        near = range(opponents[-1] - 400, opponents[-1] + 400)
        rating = min(near, key=lambda elo: abs(sum(expected(elo)) - points))
    information = GAMES_PER_ROUND * sum(p * (1 - p) for p in expected(rating))
    error = 1.96 * 400 / math.log(10) / math.sqrt(information)
    games = rounds * GAMES_PER_ROUND
    print(f"{options[-1]}: {rating} ± {error:.0f} in {games} games against {opponents}", flush=True)


def outcomes(pgn: str) -> Counter[tuple[int, int]]:
    """How often the mover won (1), drew (0) or lost (-1) after each score."""
    counts: Counter[tuple[int, int]] = Counter()
    for game in pgn.split("[Event ")[1:]:
        result = 1 if '[Result "1-0"]' in game else -1 if '[Result "0-1"]' in game else 0
        for dots, score in re.findall(r"\d+(\.+)\s+\S+\s+\{([+-]\d+\.\d+)/", game):
            if abs(centipawns := STEP * round(100 * float(score) / STEP)) <= LARGEST:
                counts[centipawns, result if dots == "." else -result] += 1
    return counts


def fit(counts: Counter[tuple[int, int]]) -> tuple[int, int]:
    """The likeliest `(margin, spread)`, if a score wins with chance σ((score - margin) / spread)."""

    def surprise(model: tuple[int, int]) -> float:
        total = 0.0
        for (score, result), count in counts.items():
            win, loss = (logistic((sign * score - model[0]) / model[1]) for sign in (1, -1))
            total -= count * math.log(max([1 - win - loss, win, loss][result], 1e-9))
        return total

    return min(((a, b) for a in range(0, 500, 5) for b in range(50, 900, 5)), key=surprise)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["elo", "check", "wdl"])
    parser.add_argument("binary")
    parser.add_argument("peer", nargs="?", default="fairy-stockfish")
    args = parser.parse_args()
    if args.table == "elo":
        for level, guess, rounds in LEVELS:
            rate(args.binary, args.peer, [f"Skill Level={level}"], guess, rounds)
        return
    if args.table == "check":
        for elo, rounds in RATINGS:
            rate(args.binary, args.peer, ["UCI_LimitStrength=true", f"UCI_Elo={elo}"], elo, rounds)
        return
    settings = ["--games", GAMES_PER_KIND, "--seed", 1, "--concurrency", os.cpu_count()]
    for kind, names in KINDS.items():
        with tempfile.TemporaryDirectory() as folder:
            pgn = Path(folder, "games.pgn")
            match(args.binary, *names, *settings, *SIDES, "--pgn", pgn)
            counts = outcomes(pgn.read_text())
        print(f"{kind}: {fit(counts)} from {counts.total()} scores", flush=True)


if __name__ == "__main__":
    main()
