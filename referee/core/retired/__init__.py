"""The record reader that the games are leaving for `core.record` and `core.game`."""
