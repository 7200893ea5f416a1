"""What release 0.2 (commit 7a54615) was asked. Its files and answers are in 0.2/."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

from tests.compat.doors import PHOTO, invoke, run

MODES = ["junior", "organic", "ion", "biology", "speed", "challenge"]

# What people type themselves. `WRITING` has the release write the rest.
TYPED = {
    "club.yaml": "# Agreed in May\nfull_reaction: 20\ncompounds:\n  - NO   # nitric oxide\n",
    "few.yaml": "tiles:\n  H: {count: 9, points: 1}\n  O: {count: 7, points: 1}\n  C: {count: 2, points: 2}\n"
    "  Cl: {count: 2, points: 3}\n  blank: {count: 1, points: 0}\n",
    "position.txt": "game: elementis\nplayers: Ida, Omar\nturn: Omar\nboard:\nW2 . A2\n.  # E1\n",
    "drawn.txt": "game: molecule\nplayers: red, blue\ndate: 2 May\n"
    "red: 5 at 60,80\nblue: 5 at 140,190\nred: 3 on 1 at 79,80\nblue: 4 on 2 at 140,209\n",
    "kept.csv": "Player;Square;Formula;Score;Total\r\nIda;8G;H2O;6;6\r\nOmar;I7;CO2;5;5\r\n",
}
WRITING = [
    "scrabble add HArF --name 'argon fluorohydride' --inorganic --rules club.yaml",
    "scrabble add NaCl3 --ions 'Na+, Cl3^-' --biological --rules club.yaml",
    "scrabble table kept.txt --players Zoë,José,Cy --mode ion,biology --rules club.yaml"
    " < 8G NaCl3;date: 2 May;exchange 3;exchange H,H,O;G7 Na*NaO;pass;undo;note: Cy left early;end;quit",
    "scrabble table ruled.txt --players Ida,Omar --mode challenge,ion < 8G KCl3;challenge"
    ";add KCl3 potassium trichloride;8G KCl3;challenge;G7 K2N;pass;quit",
    "scrabble table passed.txt --players Ida,Omar < 8G H2O;pass;pass;pass;pass"
    ";Ida: left H,H,O,O,C,Na,K;Omar: left H,H,H,O,O,O,*;quit",
    "scrabble table unseen.txt --players Ida,Omar < result: Ida 40, Omar 31;quit",
    "scrabble new grown.txt --players Ida,Omar --reference card",
    "scrabble add KCl5 --game grown.txt",
    "scrabble play grown.txt 8G KCl5",
    "scrabble play kept.csv 7I CCl4",
    "scrabble play kept.csv exchange 2",
    "scrabble show kept.csv > shown.txt",
    "scrabble try 'I7 COO*' --on '8G H2O' > tried.txt",
    "scrabble table boards.txt --players Ida,Omar < 8G H2O;board;I7 CO2;board;quit > prompts.txt",
    "scrabble table taken.txt --players Ida,Omar --board tried.txt --scores 'Ida 40, Omar 31'"
    " < Omar: 7I CCl4;G8 HCl;quit",
    "scrabble new untold.txt --players Ida,Omar --board shown.txt",
    "elementis play machines.txt --players easy,medium,medium --board steps --seed 3",
    "elementis play mixed.txt --players Ida,hard --board 3x3 --mode aggressive --seed 1 --time 0.1"
    " < b2 fire;note: a first try;end;quit",
    "elementis play people.txt --players Ida,Omar --board ring < a1 f;b1 w;undo;b1 a;quit",
    "elementis play told.txt --players Ida,Omar < result: Ida 20, Omar 16;quit",
    "elementis step position.txt 'b1 fire' --mode aggressive > stepped.txt",
    "elementis step machines.txt --brief > brief.txt",
    "elementis hint position.txt > hinted.txt",
    "molecule score drawn.txt --players Ida=red,Omar=blue --set 3=2 --drop 4 --add 'Omar 3 touching 2'"
    " --save corrected.txt",
    "molecule score blurred.png --no-ask --save doubts.txt",
    "molecule score blurred.png --no-ask --accept --set 2=ok --set 3=1 --drop 5 --save answered.txt",
    "molecule score coin.png --no-ask --save spot.txt",
    "molecule score scan.pdf --page 2 --players Ida=red,Omar=blue --no-ask --save page.txt",
]
# The dealt games, each with its options, and how many turns were played. The small bag runs out.
DEALT = {f"dealt-{mode}": (f"--seed {seed} --mode {mode}", 7) for seed, mode in enumerate(MODES)} | {
    "dealt-out": ("--seed 1 --rules few.yaml", 30),
    "dealt-whole": ("--seed 9 --reference card", 120),
}
WRITTEN = [
    *(f"{name}.txt" for name in DEALT),
    *(
        "kept.txt",
        "kept.csv",
        "ruled.txt",
        "passed.txt",
        "unseen.txt",
        "grown.txt",
        "taken.txt",
        "untold.txt",
    ),
    *("machines.txt", "mixed.txt", "people.txt", "told.txt", "stepped.txt", "brief.txt", "hinted.txt"),
    *("corrected.txt", "doubts.txt", "answered.txt", "spot.txt", "page.txt"),
]
CLUB = (
    "scrabble-reported.txt elementis-record.txt elementis-wrong-result.txt scrabble-passes-racks.txt"
    " molecule-end.txt pad-commas.csv scrabble-claims.txt scrabble-not-joined.txt dealt-whole.txt"
)

# Each case is commands that run in turn on a copy of the files. Their JSON must stay the same.
SAME = [
    *([f"validate {name} --json"] for name in WRITTEN),
    # A dealt game keeps its deal, after its exchanges too.
    *(
        [
            f"scrabble hint dealt-{mode}.txt --top 1 --json",
            f"scrabble play dealt-{mode}.txt pass --json",
            f"scrabble hint dealt-{mode}.txt --json --top 1",
        ]
        for mode in MODES
    ),
    *(
        [f"scrabble try 'G8 HCl' --board {name} --json"]
        for name in ("shown.txt", "tried.txt", "prompts.txt", "kept.csv", "board-blank-cells.csv")
    ),
    [
        "scrabble try 'I7 CO2 4' --on '8G H2O' --on '1A NaCl' --json",
        "scrabble try '8G ClNa' --mode ion --rules loose.yaml --reference card --json",
        "scrabble try '8G NaCl2' --mode challenge --json",
        "scrabble try '8G HCl' --on '8G H2O' --json",
        "scrabble try pass --board scrabble-no-squares.txt --json",
        "scrabble hint kept.csv --json",
    ],
    ["scrabble play kept.csv G8 HCl --json", "scrabble undo kept.csv", "scrabble show kept.csv --json"],
    [
        "scrabble undo scrabble-passes-racks.txt",
        "scrabble show scrabble-passes-racks.txt --json",
        "scrabble undo scrabble-no-turns.txt",
        "scrabble undo position.txt",
    ],
    ["scrabble play ruled.txt 1A H2O --json", "scrabble play kept.txt pass --json"],
    [
        "scrabble new new.txt --players 'Ida, Omar and Cy' --board shown.txt --scores 'Ida 4, Omar 3, Cy 0'",
        "scrabble show new.txt --json",
        "scrabble table more.txt --players Ida,Omar --board shown.txt --scores 'Ida 4, Omar 3' < quit",
    ],
    [
        "scrabble add KCl7 --game taken.txt",
        "scrabble try 'J8 KCl7' --board taken.txt --json",
        "scrabble add KCl --reference own.yaml --rules club.yaml",
        "scrabble check KCl HArF NaCl3 --reference own.yaml --rules club.yaml --mode ion,biology --json",
    ],
    [
        "scrabble check H₂O 'H H O' 'H2O(l)' CO NACL n-C4H10 HOCH3 O=C=O Cl2SO 'Ca2+(OH-)2' Mg²⁺O²⁻ --json",
        "scrabble check H20 NaCI CaOH2 ClNa water C6H12O6 2H2O CuSO4·5H2O SO4^2- Na-Cl+ Na --json",
        "scrabble check cocl2 'H2, O2' Xx2 'Ca(OH' H0 '' --json",
    ],
    [
        "molecule score doubts.txt --accept --set 1=ok --no-ask --json",
        "molecule score drawn.txt --players Ida=red,Omar=blue --set '3=Ida 4 on 1' --json",
        "molecule score page.txt --set 1=Omar --no-ask --save again.txt --json",
        "validate again.txt --json",
    ],
    [
        *(
            f"molecule try drawn.txt '{move}' --json"
            for move in ("red 2 on 1", "red 4 on 3", "red 5", "red 2 at 41,80", "red block", "red pass")
        ),
        "molecule try drawn.txt 'blue 1' --json",
        "molecule try drawn.txt 'red 2 on 9' --json",
        "molecule try molecule-no-positions.txt 'Ida 5' --json",
        "molecule try molecule-sheet-doubt.txt 'Ida 2' --accept --set 3=2 --drop 4"
        " --add 'Omar 3 at 140,171' --rules coin.yaml --json",
        "molecule moves drawn.txt --players Ida=red,Omar=blue --accept --reader network --json",
        "molecule try drawn.txt 'Ida 2' --players Ida=red,Omar=blue --reader network --json",
        "molecule score drawn.txt --reader network --json",
        *(
            f"molecule {command} --page 2 --json"
            for command in ("score a.pdf", "moves a.pdf", "try a.pdf 'red 1'")
        ),
    ],
    [
        "elementis step position.txt 'b1 fire' --turn Ida --json",
        "elementis hint position.txt --turn 1 --json",
        "elementis step stepped.txt 'a2 air' --json",
    ],
    ["elementis play people.txt < c1 e;end;quit", "validate people.txt --json"],
    [f"standings {CLUB} --json", f"standings {CLUB} --csv", "standings absent"],
    [
        "standings kept.txt --output term.csv --page wall.html --title 'Spring term'",
        "standings kept.txt -o term.csv",
        "standings kept.txt -o term.csv --force",
    ],
    [
        "validate kept.txt machines.txt corrected.txt scrabble-wrong-result.txt shopping.txt --csv",
        "validate kept.txt --output all.csv",
        "validate kept.txt -o all.csv",
        "validate kept.txt -o all.csv --force",
        "validate kept.txt -o kept.csv --force",
    ],
    [
        "kit scrabble --page kit.html --mode junior --rules club.yaml",
        "kit molecule --page kit.html",
        "kit elementis --page kit.html --force",
        "kit molecule --page kit.pdf",
    ],
]
SAME_FIELDS = []
CALLS = [
    "api.judge_file('kept.csv')",
    "api.judge_file('spot.txt')",
    "api.judge_text(Path('ruled.txt').read_text())",
    "api.judge_text(Path('pad-semicolons.csv').read_bytes())",
    "api.judge_text(Path('scrabble-own-bag.txt').read_text(), folder='.')",
    "list(api.validate('unseen.txt', 'told.txt', jobs=1))[1]",
    "api.check_formula('HOCH3', modes=('organic', 'biology'))",
    "api.step(Path('hinted.txt').read_text(), 'b1 fire', 'a2 air')",
]


def write_pictures():
    photo = Image.open(PHOTO)
    corner = photo.crop((0, 0, photo.width // 2, photo.height // 3))
    corner.filter(ImageFilter.GaussianBlur(photo.width / 500)).save("blurred.png")
    corner.save("scan.pdf", save_all=True, append_images=[corner])
    atom = run("molecule score scan.pdf --page 1 --json")["reports"][0]["atoms"][8]
    x, y, reach = atom["x"], atom["y"], atom["radius"] * 1.15
    ImageDraw.Draw(corner).ellipse((x - reach, y - reach, x + reach, y + reach), fill=(150, 90, 50))
    corner.save("coin.png")


def write_dealt(name, options, turns):
    """Each plays its best, but for some exchanges and, where they are allowed, challenges."""
    assert run(f"scrabble new {name} --players Ida,Omar {options}")["exit"] == 0
    for turn in range(turns):
        [state] = run(f"scrabble hint {name} --top 1 --json")["reports"]
        if state["finished"] or state["status"] != "valid":
            break
        move = state["hints"][0]["play"] if state["hints"] else "pass"
        if turn % 3 == 2 and turn < 9 and state["bag"] > 2:
            move = "exchange " + ",".join(state["rack"][:3])
        assert run(f"scrabble play {name} '{move}'")["exit"] == 0, move
        if "challenge" in options and turn == 3:
            assert run(f"scrabble play {name} challenge")["exit"] == 0


def write_files():
    for name, text in TYPED.items():
        Path(name).write_bytes(text.encode())
    write_pictures()
    for line in WRITING:
        command, _, printed = line.partition(" > ")
        result = invoke(command)
        assert result.exit_code in (0, 3), (command, result.output)
        if printed:
            Path(printed).write_bytes(result.stdout.encode())
    for name, (options, turns) in DEALT.items():
        write_dealt(f"{name}.txt", options, turns)
    for picture in ("blurred.png", "coin.png", "scan.pdf"):
        Path(picture).unlink()
