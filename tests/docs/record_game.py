"""Runs the tutorial's game without waiting, and prints its messages and sleeps, one on each line.

python3 record_game.py GAME PORT

Each packet also goes to the daemon on that loopback port, in place of the usual one.
"""

import runpy
import socket
import struct
import sys
import time

# No more than this wait in the daemon's socket, so none is lost.
PACKETS_PER_SYNC = 100
PATIENCE = 120

daemon = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
daemon.connect(("127.0.0.1", int(sys.argv[2])))
daemon.settimeout(PATIENCE)


def take_text(data: bytes) -> tuple[str, bytes]:
    end = data.index(0)
    return data[:end].decode(), data[end + 4 - end % 4 :]


def words_of(packet: bytes) -> list[object]:
    address, data = take_text(packet)
    types, data = take_text(data)
    words: list[object] = [address]
    for kind in types[1:]:
        if kind == "s":
            value, data = take_text(data)
        else:
            value, data = struct.unpack_from(">" + kind, data)[0], data[4:]
        words.append(value)
    return words


def sync() -> None:
    daemon.send(b"/sync\0\0\0,\0\0\0")
    reply = words_of(daemon.recv(1400))
    assert reply[0] == "/synced", reply


class RecordingSocket:
    def __init__(self, family: int, kind: int) -> None:
        assert (family, kind) == (socket.AF_INET, socket.SOCK_DGRAM)
        self.count = 0

    def sendto(self, packet: bytes, target: tuple[str, int]) -> None:
        assert target == ("127.0.0.1", 17770), target
        print(*words_of(packet))
        daemon.send(packet)
        self.count += 1
        if self.count % PACKETS_PER_SYNC == 0:
            sync()


socket.socket = RecordingSocket
time.sleep = lambda seconds: print("sleep", seconds)
runpy.run_path(sys.argv[1])
sync()
