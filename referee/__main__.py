import gc
import os
import sys

# Imports make many objects and no garbage. At the usual 700, looking for it takes a tenth of a photo's time.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Our matrices are small. Idle threads of NumPy's would spin, and take a core from OpenCV.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The import is inside, because Ctrl-C may come while it is under way.
    try:
        from referee.cli import app

        app.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
