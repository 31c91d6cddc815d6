#!/usr/bin/env python3
"""Draws playable games at random, to fit the engine on some and measure it on others.

It prints a `variants.ini` that Fairy-Stockfish plays too. With `--families FOLDER` it writes TOML
files there instead, each with one more rule that only Rutland plays.
"""

import argparse
import json
import random
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

USUAL_PIECES = {"n": "knight", "b": "bishop", "r": "rook", "q": "queen"}
LETTERS = "acdefghijlmostuvwxyz"
LEAPS = ["W", "F", "N", "N", "A", "D", "C", "Z", "G", "H", "nN", "nN", "nA", "nD", "nZ"]
RIDES = ["R", "B", "NN", "R2", "R3", "R4", "B2", "B3", "N2", "pR", "pB", "gR", "gB"]
WAYS = ["f", "b", "v", "s", "l", "r"]
FAMILIES = [
    "[turns]\nmoves = 2\nfirst = 1",
    '[captures]\nwithout_moving = "*"',
    '[captures]\nchanging_side = "*"',
    '[captures]\nof_own = "*"',
    '[captures]\ncustodian = "P"',
    '[captures]\nleaping = "{piece}"',
    '[captures]\nwithdrawing = "{piece}"',
    '[captures]\ncoordinating = "{piece}"',
    "[rebirth]",
    '[paralysis]\nby = "same kind"\ncontact = "attack"',
    '[paralysis]\nby = "{piece}"\ncontact = "adjacent"',
    '[lending]\ncontact = "behind"\nreplaces = true',
    '[lending]\nby = "{piece}"\ncontact = "attack"',
]
# A game is thrown away if a search to this depth finds its start this lopsided.
DEPTH = 7
LOPSIDED = 300


@dataclass
class Draft:
    """The keys of one game, and the letters of its pieces other than king and pawn."""

    files: int
    ranks: int
    keys: dict[str, str] = field(default_factory=dict)
    letters: list[str] = field(default_factory=list)

    def ranks_for_both(self, key: str, ranks: range) -> None:
        """Sets `key` for each side to `ranks`, as White counts them."""
        self.keys[f"{key}White"] = " ".join(f"*{rank}" for rank in ranks)
        self.keys[f"{key}Black"] = " ".join(f"*{self.ranks + 1 - rank}" for rank in ranks)


def betza(dice: random.Random) -> str:
    # No two atoms share a letter, since programs differ on what an overlap means.
    unused = LEAPS + RIDES

    def atom() -> str:
        chosen = dice.choice(unused)
        letter = chosen.strip("ngp234")[0]
        unused[:] = [other for other in unused if letter not in other]
        return chosen

    parts = [f"m{atom()}c{atom()}" if dice.random() < 0.3 else atom()]
    for _ in range(dice.choice([0, 1, 1, 1, 2, 2])):
        way = dice.choice(WAYS) if dice.random() < 0.5 else ""
        parts.append(dice.choice(["", "", "m", "c"]) + way + atom())
    return "".join(parts)


def add_pieces(draft: Draft, dice: random.Random) -> None:
    draft.keys["pawn"] = "p"
    for letter, name in USUAL_PIECES.items():
        if dice.random() < 0.45:
            draft.keys[name] = letter
            draft.letters.append(letter)
    for number, letter in enumerate(dice.sample(LETTERS, dice.randint(2, 5)), 1):
        draft.keys[f"customPiece{number}"] = f"{letter}:{betza(dice)}"
        draft.letters.append(letter)
    choices = dice.sample(draft.letters, min(dice.randint(1, 3), len(draft.letters)))
    draft.keys["promotionPieceTypes"] = "".join(choices)
    depth = dice.choice([1, 1, 2, 3]) if draft.ranks >= 8 else 1
    draft.ranks_for_both("promotionRegion", range(draft.ranks + 1 - depth, draft.ranks + 1))


def add_ending(draft: Draft, dice: random.Random, army: list[str]) -> str:
    """Returns the FEN's field for the checks, if they are counted."""
    keys, roll = draft.keys, dice.random()
    if roll < 0.68:
        keys["king"] = dice.choice(["k"] * 6 + ["k:W", "k:FfW", "k:WFN"])
    else:
        keys |= {"commoner": "k", "extinctionValue": "loss", "extinctionPieceTypes": "k"}
    if roll < 0.14:
        keys["checkCounting"] = "true"
        checks = dice.randint(2, 5)
        return f" {checks}+{checks}"
    if roll < 0.24:
        middle = f"{chr(ord('a') + draft.files // 2)}{(draft.ranks + 1) // 2}"
        goals = dice.choice([(f"*{draft.ranks}", "*1"), (middle, middle)])
        keys |= {"flagPiece": "k", "flagRegionWhite": goals[0], "flagRegionBlack": goals[1]}
    elif 0.68 <= roll < 0.76:
        keys["blastOnCapture"] = "true"
    elif 0.76 <= roll < 0.93:
        kinds = dice.sample(sorted({*army, "p"}), dice.randint(1, 2))
        keys["extinctionPieceTypes"] = "".join(kinds)
    elif roll >= 0.93:
        keys |= {"extinctionValue": "win", "extinctionPieceTypes": "*"}
        keys |= {"mustCapture": "true", "stalemateValue": "win"}
    return ""


def add_drops(draft: Draft, dice: random.Random) -> None:
    draft.keys |= {"pieceDrops": "true", "capturesToHand": "true"}
    if dice.random() < 0.4:
        draft.keys["firstRankPawnDrops"] = "true"
    if dice.random() < 0.4:
        draft.ranks_for_both("dropRegion", range(1, dice.randint(3, draft.ranks - 1) + 1))


def draw_ini(name: str, dice: random.Random) -> tuple[str, str]:
    """A game as a section of `variants.ini`, and the symbol of one of its pieces."""
    draft = Draft(files=dice.randint(5, 12), ranks=dice.randint(5, 10))
    draft.keys = {"maxFile": str(draft.files), "maxRank": str(draft.ranks), "castling": "false"}
    add_pieces(draft, dice)
    army = dice.choices(draft.letters, k=draft.files)
    army[draft.files // 2] = "k"
    checks = add_ending(draft, dice, army)
    pawn_rank = 3 if draft.ranks >= 9 and dice.random() < 0.35 else 2
    if draft.ranks >= 7 and dice.random() < 0.8:
        draft.ranks_for_both("doubleStepRegion", range(pawn_rank, pawn_rank + 1))
    else:
        draft.keys["doubleStep"] = "false"
    is_usual = "blastOnCapture" not in draft.keys and "stalemateValue" not in draft.keys
    has_drops = is_usual and dice.random() < 0.45
    if has_drops:
        add_drops(draft, dice)
    if is_usual and dice.random() < 0.22:
        draft.keys["mustCapture"] = "true"
    if dice.random() < 0.25:
        draft.keys.setdefault("stalemateValue", "loss")
    empty = [str(draft.files)]
    black = ["".join(army), *empty * (pawn_rank - 2), "p" * draft.files]
    rows = black + empty * (draft.ranks - 2 * pawn_rank) + [row.upper() for row in black[::-1]]
    draft.keys["startFen"] = f"{'/'.join(rows)}{'[]' * has_drops} w - -{checks} 0 1"
    lines = "".join(f"{key} = {value}\n" for key, value in draft.keys.items())
    return f"[{name}]\n{lines}", army[0].upper()


def run(rutland: str, *words: str | Path) -> str | None:
    done = subprocess.run([rutland, *words], capture_output=True, text=True, check=False)
    return None if done.returncode else done.stdout


def is_playable(rutland: str, path: Path) -> bool:
    found = run(rutland, "analyze", path, "--depth", str(DEPTH), "--json")
    lead = json.loads(found)["score"].get("cp") if found else None
    return lead is not None and abs(lead) < LOPSIDED


def draw(rutland: str, name: str, dice: random.Random, has_family: bool) -> str:
    """The text of a playable game: TOML if it `has_family`, and else a section of an `.ini`."""
    with tempfile.TemporaryDirectory() as folder:
        while True:
            text, piece = draw_ini(name, dice)
            path = Path(folder, f"{name}.ini")
            path.write_text(text)
            if has_family:
                family = dice.choice(FAMILIES).format(piece=piece)
                text = f"{run(rutland, 'convert', path)}\n{family}\n"
                path = path.with_suffix(".toml")
                path.write_text(text)
            if is_playable(rutland, path):
                return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rutland", help="the binary, which throws away what is not worth playing")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--families", type=Path, metavar="FOLDER")
    args = parser.parse_args()
    dice = random.Random(args.seed)
    for number in range(args.count):
        name = f"drawn{args.seed}n{number}"
        text = draw(args.rutland, name, dice, args.families is not None)
        if args.families is None:
            print(text)
        else:
            args.families.mkdir(exist_ok=True)
            (args.families / f"{name}.toml").write_text(text)


if __name__ == "__main__":
    main()
