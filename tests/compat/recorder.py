"""Records what a release does, for test_release.py to hold later ones to.

Each release has its questions in a module, and its files and answers in a folder. To add a case, run this
again with that release's code, whose commit the module names:

    git worktree add ../release 7a54615
    PYTHONPATH=../release:. python tests/compat/recorder.py 0.2
"""

import json
import re
import shutil
import sys
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
# The older release has a package called `tests` too.
if __name__ == "__main__":
    sys.modules["tests"] = type(sys)("tests")
    sys.modules["tests"].__path__ = [str(HERE.parent)]

from tests.compat import doors  # noqa: E402


def forms(release):
    """What that release's manual lets people write, by file name. Each starts at a line `== name`."""
    path = HERE / release / "forms.txt"
    parts = re.split(r"(?m)^== (.+)\n", path.read_text("utf-8")) if path.exists() else []
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def lay_out(release, folder, commands):
    """Puts a release's files in the folder. Of its forms, only the house rules and those named."""
    shutil.copytree(HERE / release / "files", folder, dirs_exist_ok=True)
    shutil.copy(doors.PHOTO, Path(folder, "photo.jpg"))
    for name, text in forms(release).items():
        if name.endswith(".yaml") or name in str(commands):
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(text.encode())


def first_items(value):
    """One item of a list is enough to show its fields."""
    if isinstance(value, dict):
        return {key: first_items(part) for key, part in value.items()}
    return [*map(first_items, value[:1])] if isinstance(value, list) else value


def record(release):
    def in_a_copy(function, steps):
        with TemporaryDirectory() as folder, chdir(folder):
            lay_out(release, folder, steps)
            return {step: function(step) for step in steps}

    asked, files = (
        import_module(f"tests.compat.release_{release.replace('.', '_')}"),
        HERE / release / "files",
    )
    shutil.rmtree(files, ignore_errors=True)
    files.mkdir()
    with chdir(files):
        asked.write_files()
    typed = [f"validate {name} --json" for name in forms(release) if not name.endswith(".yaml")]
    answers = {
        "flags": doors.flags(),
        "names": doors.names(),
        "forms": [{command: seen} for command, seen in in_a_copy(doors.run, typed).items()],
        "same": [in_a_copy(doors.run, case) for case in asked.SAME],
        "same_fields": [first_items(in_a_copy(doors.run, case)) for case in asked.SAME_FIELDS],
        "calls": in_a_copy(doors.call, asked.CALLS),
    }
    parts = (
        f'"{key}": '
        + ("[\n" + ",\n".join(map(json.dumps, part)) + "\n]" if isinstance(part, list) else json.dumps(part))
        for key, part in answers.items()
    )
    (HERE / release / "answers.json").write_text("{\n" + ",\n".join(parts) + "\n}\n")


if __name__ == "__main__":
    record(sys.argv[1])
