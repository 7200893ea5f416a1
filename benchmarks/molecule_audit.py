"""The Molecule audit and its doubts, on generated sheets with simulated noise. No picture is involved.

Speed is given as a ratio to decoding one 12-megapixel JPEG in the same run. An argument sets how many
sheets each row has.
"""

import statistics
import sys
import time
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from benchmarks.molecule_games import finished, game, packed, photographed, with_foul
from referee.core.verdict import Status
from referee.molecule.readings.choice import settle
from referee.molecule.rules.judgement import judge_sheet
from referee.molecule.verdict import verdict_of

SHEETS = int(sys.argv[1]) if sys.argv[1:] else 100
FOULS = ("not-touching", "wrong-owner", "over-capacity", "overlap", "off-paper", "wrong-size")
READERS = {"good reader": (6.0, 0.2, 1.0), "poor reader": (5.0, 0.4, 1.0), "sloppy drawing": (6.0, 0.2, 2.7)}


def timed(work, *arguments):
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def judge(sheet):
    return verdict_of(judge_sheet(settle(sheet)))


def decoding_time():
    cv2.setNumThreads(1)
    grain = np.random.default_rng(0).integers(150, 200, (1000, 750, 3), dtype=np.uint8)
    photo = cv2.imencode(".jpg", cv2.resize(grain, (3000, 4000)))[1]
    return statistics.median(timed(cv2.imdecode, photo, cv2.IMREAD_COLOR)[1] for _ in range(5))


def legal_sheets(peer):
    print("| Legal sheets | Exact unaided | Exact | Sure | Sure but wrong | False fouls | Doubts | Time |")
    print("|---" * 8 + "|")
    for name, (clarity, wobble, sloppiness) in READERS.items():
        tally, times = Counter(), []
        for seed in range(SHEETS):
            truth = finished(game(seed, 2 + seed % 4, sloppiness=sloppiness))
            scores = judge_sheet(truth).scores
            seen = photographed(truth, seed, clarity, wobble)
            verdict, seconds = timed(judge, seen)
            times.append(seconds)
            exact, sure = verdict.scores == scores, verdict.status != Status.UNSURE
            tally.update(unaided=judge_sheet(seen).scores == scores, exact=exact, sure=sure)
            tally.update(wrong=sure and not exact, accused=verdict.status == Status.INVALID)
            tally.update(doubts=sum(bool(atom["doubt"]) for atom in verdict.details["atoms"]) / SHEETS)
        counts = " | ".join(f"{tally[key]:d}" for key in ("unaided", "exact", "sure", "wrong", "accused"))
        print(f"| {name} | {counts} | {tally['doubts']:.2f} | {speed(times, peer)} |")


def fouled_sheets(peer):
    print("\n| One foul | Sheets | Named | Called valid | Time |\n" + "|---" * 5 + "|")
    for kind in FOULS:
        tally, times = Counter(), []
        for seed in range(SHEETS):
            legal = finished(game(seed, 2 + seed % 4, sloppiness=1.0))
            sheet = with_foul(replace(legal, atoms=legal.atoms[: 30 + seed % 80]), kind, seed)
            if sheet:
                verdict, seconds = timed(judge, photographed(sheet, seed))
                times.append(seconds)
                named = any(
                    f.code == kind and f"atom {len(sheet.atoms)} " in f.message for f in verdict.faults
                )
                tally.update(sheets=1, named=named, valid=verdict.status == Status.VALID)
        print(
            f"| {kind} | {tally['sheets']} | {tally['named']:d} | {tally['valid']:d} | {speed(times, peer)} |"
        )


def packed_pages(peer):
    """The worst case: each atom touches six, so the search has the most choices."""
    print(
        "\n| Honeycomb of up to 170 atoms | Sheets | Audited within the bound | Time |\n" + "|---" * 4 + "|"
    )
    for players in (2, 4):
        verdicts, times = zip(
            *(timed(judge, packed(seed, players)) for seed in range(SHEETS // 5)), strict=True
        )
        done = sum(verdict.status == Status.VALID for verdict in verdicts)
        print(f"| {players} players | {len(times)} | {done} | {speed(times, peer)} |")


def speed(times, peer):
    median = statistics.median(times)
    return f"median {median * 1000:.0f} ms, {median / peer:.2f}×; worst {max(times) * 1000:.0f} ms"


if __name__ == "__main__":
    peer = decoding_time()
    print(f"Decoding a 12-megapixel JPEG takes {peer * 1000:.0f} ms (1×). Counts are of {SHEETS} sheets.\n")
    legal_sheets(peer)
    fouled_sheets(peer)
    packed_pages(peer)
