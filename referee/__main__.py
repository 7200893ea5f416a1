import sys


def main() -> None:
    # The import is inside, because Ctrl-C may come while it is under way.
    try:
        from referee.cli import app

        app.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
