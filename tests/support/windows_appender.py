"""Adds to a trace as Windows would, by a seek and then a write: `windows_appender.py TRACE NAME LOCKS`."""

import os
import sys
import time
from io import FileIO
from pathlib import Path

from brownout.core.clock import RealClock
from brownout.traces import appending
from brownout.traces.events import Said
from brownout.traces.store import TraceWriter


class SeekingFile(FileIO):
    def __init__(self, path, _mode):
        super().__init__(path, "r+")

    def write(self, data):
        self.seek(0, os.SEEK_END)
        time.sleep(0.002)  # So that another process is sure to get in between, unless it is kept out.
        return super().write(data)


path, name, locks = sys.argv[1:]
appending.FileIO = SeekingFile
appending._APPENDS_ATOMICALLY = locks == "no"
with TraceWriter(Path(path), RealClock()) as trace:
    print("ready", flush=True)
    sys.stdin.read()
    for number in range(50):
        trace.write(Said(role="user", text=f"{name} {number}"))
