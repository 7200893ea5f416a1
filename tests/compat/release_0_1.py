"""What release 0.1 (commit 1913751) was asked. Its files and answers are in 0.1/."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageFilter

from tests.compat.doors import PHOTO, run

# What people type themselves. `WRITING` has the release write the rest.
TYPED = {
    "club.yaml": "Club rules\n\nFull reaction: 20 // agreed in May\nany_order:true\ncompounds:\n\t- NO\n",
    "own.yaml": "- H2O\n- {formula: NaCl, name: salt}\n",
    "pennies.yaml": "coin: 21 mm\ntouch_tolerance: 25%\n",
    "position.txt": "game: elementis\nplayers: Ida, Omar\nboard:\nW2 . A2\n.  # E1\n",
    "drawn.txt": "Results of week 3\ngame: molecule\nplayers: Ida, Omar\n"
    "Ida: 5 at 60,80\nOmar: 5 at 140,190\nIda: 3 on 1 at 79,80\nOmar: 4 on 2 at 140,209\n",
    "wrong.txt": "game: scrabble\nplayers: Ida, Omar\nIda: 8G H2O +7 total 7\nOmar: 1A NaCl\n",
}
WRITING = [
    "scrabble add HArF --name 'argon fluorohydride' --inorganic --rules added.yaml",
    "scrabble add NaCl3 --ions 'Na+, Cl3^-' --rules added.yaml",
    "scrabble new scrabble.txt --players Zoë,José --mode ion --rules added.yaml --reference card",
    "scrabble play scrabble.txt 8G H2O",
    "scrabble play scrabble.txt 'I7 COO* // a blank'",
    "scrabble play scrabble.txt exchange 2",
    "scrabble table challenged.txt --players Ida,Omar --mode challenge < 8G NaCl2;challenge;8H KCl;quit",
    "scrabble table dealt.txt --players Ida,Omar --seed 11 --reference card < pass;quit",
    "elementis play elementis.txt --players easy,medium --board 4x4 --mode aggressive --seed 3",
    "molecule score drawn.txt --rules pennies.yaml --save molecule.txt",
]
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
RECORDS = ["scrabble", "challenged", "dealt", "elementis", "molecule", "doubts", "drawn", "position", "wrong"]

# Each case is commands that run in turn on a copy of files/. Their JSON must stay the same.
SAME = [
    *([f"validate {name}.txt --json"] for name in (*RECORDS, *ENCODINGS, "absent")),
    ["validate wrong.txt elementis.txt --csv --jobs 2", "validate position.txt -j 1 --annotate look"],
    ["--version"],
    ["scrabble check H2O nacl Na+ H --mode ion --json"],
    [
        "scrabble check OH2 NO --rules club.yaml --json",
        "scrabble check NaCl3 --rules added.yaml --mode ion --json",
    ],
    ["scrabble check NaCl KCl --reference own.yaml --json", "scrabble check H2O --rules pennies.yaml --json"],
    ["scrabble check H2O --reference none --json", "scrabble check H2O --mode chess --json"],
    [
        "scrabble show scrabble.txt --turns",
        "scrabble show wrong.txt --json",
        "scrabble show drawn.txt --json",
    ],
    ["scrabble play scrabble.txt 1A NaCl --json", "scrabble play cp1252.txt 'josé: pass' --json"],
    ["scrabble undo utf-16.txt", "scrabble show utf-16.txt --json"],
    ["scrabble hint dealt.txt --top 1 --json", "scrabble play dealt.txt pass --json"],
    ["scrabble hint scrabble.txt --rack Pb,O --top 1 --json"],
    ["scrabble new wrong.txt --players A,B", "scrabble new wrong.txt --players A,B --deal --force"],
    [
        "scrabble new new.txt --players A,B --seed 5 --mode junior --rules club.yaml --reference card",
        "scrabble show new.txt --json",
    ],
    [
        "scrabble table new.txt --players A,B --mode ion --rules club.yaml --reference card < 8H ClNa;quit",
        "scrabble show new.txt --json",
        "scrabble table a.txt --players A,B --deal < quit",
        "scrabble table b.txt --players A,B --seed 2 < quit",
    ],
    ["scrabble card --mode junior --rules club.yaml --page own.yaml", "scrabble card --page a.html --force"],
    [
        "scrabble add CH3Ne --name oddity --organic --biological --rules club.yaml",
        "scrabble add KCl3 --inorganic --ions 'K+, Cl3^-' --rules club.yaml",
        "scrabble check CH3Ne KCl3 --rules club.yaml --mode organic --mode biology --json",
    ],
    ["molecule score doubts.txt molecule.txt --no-ask --json", "molecule score drawn.txt --ask"],
    [
        "molecule score drawn.txt --set 3=2 --drop 4 --add 'Omar 3 at 140,171' --save new.txt --json",
        "molecule score new.txt --rules pennies.yaml --annotate a.png --save new.txt --force --json",
        "molecule score new.txt --annotate a.png --json",
    ],
    [
        "molecule moves drawn.txt --set 3=2 --drop 4 --add 'Omar 3 at 140,171' --json",
        "molecule moves drawn.txt --rules pennies.yaml --annotate a.png --force",
    ],
    [
        "elementis step position.txt 'b1 fire' --mode aggressive --json",
        "elementis step position.txt a1 f --json",
    ],
    ["elementis step elementis.txt --brief", "elementis step elementis.txt --walk < q"],
    ["elementis step - 'b1 fire' --json < F1 . A2"],
    ["elementis hint position.txt 'a2 air' --mode normal --top 1 --time 5 --json"],
    [
        "elementis play new.txt --players Ida,Omar --board 3x3 --mode normal --seed 1 --time 1"
        " < a1 f;b1 w;undo;quit",
        "validate new.txt --json",
    ],
    ["elementis learn < quit", "elementis boards", "elementis boards ring --page a.html --force"],
]
# Photos may be read better, and the reference may grow, so here only the fields and their types must stay.
SAME_FIELDS = [
    ["molecule score photo.jpg --players red,blue,green,black --json"],
    ["molecule moves photo.jpg --players red,blue,green,black --json"],
    ["validate photo.jpg --json"],
    ["scrabble check NaCl2 --json"],
]
CALLS = [
    "api.judge_file('doubts.txt')",
    "api.judge_file(path=Path('absent.txt'))",
    "api.judge_text(Path('cp1252.txt').read_bytes(), folder=Path('.'))",
    "api.judge_text(text='Buy milk')",
    "api.judge_text('game: scrabble\\nplayers: A, B\\nrules: pennies.yaml')",
    "list(api.validate('wrong.txt', Path('elementis.txt'), jobs=1))[1]",
    "api.check_formula('clna', modes=['ion'], rules='club.yaml', reference='card')",
    "api.check_formula(formula='H2O', rules=Path('absent.yaml'))",
    "api.step('W2 . A2', 'b1 fire', mode='aggressive')",
    "api.step(position='no board')",
]


def write_files():
    with TemporaryDirectory() as scratch:
        for name, text in TYPED.items():
            Path(name).write_bytes(text.encode())
        for command in WRITING:
            assert run(command)["exit"] == 0, command
        [best] = run("scrabble hint dealt.txt --top 1 --json")["reports"][0]["hints"]
        assert run(f"scrabble play dealt.txt '{best['play']}'")["exit"] == 0
        photo = Image.open(PHOTO)
        corner = photo.crop((0, 0, photo.width // 2, photo.height // 3))
        corner.filter(ImageFilter.GaussianBlur(photo.width / 500)).save(f"{scratch}/blurred.png")
        assert run(f"molecule score {scratch}/blurred.png --no-ask --save doubts.txt")["exit"] == 3
        record = Path("scrabble.txt").read_text("utf-8").replace("\n", "\r\n")
        for encoding in ENCODINGS:
            Path(f"{encoding}.txt").write_bytes(record.encode(encoding))
