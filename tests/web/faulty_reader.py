"""Stands in for a decoder that crashes or stalls. A worker process imports it by name."""

import os
import time


def decode(photo):
    if photo == b"crash":
        os._exit(139)
    if photo == b"stall":
        time.sleep(600)
    return len(photo)
