"""Drives a car past the listener in foleyd's demo, then posts a line and prints its subtitle.

python3 drive.py [PORT]            uses a daemon that is running
python3 drive.py foleyd --child    starts one of its own, as a released game does
"""

from __future__ import annotations

import socket
import struct
import subprocess
import sys
import time


def pad(text: str) -> bytes:
    """End a string with zeroes, up to a multiple of four bytes."""
    data = text.encode()
    return data + bytes(4 - len(data) % 4)


def unpad(data: bytes) -> tuple[str, bytes]:
    """Return the first string, and what follows it."""
    end = data.index(0)
    return data[:end].decode(), data[end + 4 - end % 4 :]


class Foley:
    """A connection to foleyd, which takes a float wherever it takes a number."""

    def __init__(self, port: int) -> None:
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.connect(("127.0.0.1", port))
        self.socket.settimeout(5)

    def send(self, address: str, *values: str | float) -> None:
        types = "".join("s" if isinstance(v, str) else "f" for v in values)
        data = [pad(v) if isinstance(v, str) else struct.pack(">f", v) for v in values]
        self.socket.send(pad(address) + pad("," + types) + b"".join(data))

    def receive(self) -> tuple[str, list[str | float]]:
        """Wait for a reply. They hold i, f and s only, and are never bundled."""
        address, data = unpad(self.socket.recv(1400))
        types, data = unpad(data)
        values: list[str | float] = []
        for kind in types[1:]:
            if kind == "s":
                value, data = unpad(data)
            else:
                value, data = struct.unpack_from(">" + kind, data)[0], data[4:]
            values.append(value)
        return address, values


def drive(foley: Foley) -> None:
    foley.send("/lease", 5)  # if we crash, the engine stops 5 s later
    foley.send("/subscribe", "/on/ended")
    foley.send("/subscribe", "/on/subtitle")  # play, event, text, seconds
    foley.send("/emitter/car/position", -15, 0, 3)
    foley.send("/emitter/car/post/engine")
    for x in range(-15, 16):
        foley.send("/emitter/car/position", x, 0, 3)
        foley.send("/emitter/car/param/rpm", 4000 + 100 * x)
        time.sleep(0.05)
    foley.send("/emitter/car/param/rpm")  # with no value, it asks
    foley.send("/emitter/car/remove")
    foley.send("/post/vo/bark/morning")

    playing = 2  # the engine and the line
    while playing > 0:
        address, values = foley.receive()
        print(address, *values)
        if address == "/on/ended":
            playing -= 1


def drive_with_child(command: list[str]) -> None:
    """foleyd ends when its input is closed: after this block, or if we crash."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as child:
        line = child.stdout.readline()  # b"port 40123\n", once it can play
        if not line:
            sys.exit("foleyd did not start")  # it has said why on standard error
        drive(Foley(int(line.split()[1])))


if __name__ == "__main__":
    words = sys.argv[1:] or ["17770"]
    try:
        if words[0].isdigit():
            drive(Foley(int(words[0])))
        else:
            drive_with_child(words)
    except OSError as error:
        sys.exit(f"no answer from foleyd: {error}")
