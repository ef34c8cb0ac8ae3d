"""Just enough OSC, over UDP and over a WebSocket, to drive a daemon on loopback."""

import socket
import struct

Argument = int | float | str
Message = tuple[str, list[Argument]]


def padded(text: str) -> bytes:
    raw = text.encode()
    return raw + bytes(4 - len(raw) % 4)


def encode(address: str, *arguments: Argument) -> bytes:
    tags = "".join({int: "i", float: "f", str: "s"}[type(each)] for each in arguments)
    values = (
        padded(str(each)) if tag == "s" else struct.pack(">" + tag, each)
        for tag, each in zip(tags, arguments)
    )
    return padded(address) + padded("," + tags) + b"".join(values)


def take_text(packet: bytes) -> tuple[str, bytes]:
    end = packet.index(0)
    return packet[:end].decode(), packet[end // 4 * 4 + 4 :]


def decode(packet: bytes) -> Message:
    address, packet = take_text(packet)
    tags, packet = take_text(packet)
    arguments = []
    for tag in tags[1:]:
        if tag == "s":
            value, packet = take_text(packet)
        else:
            value, packet = struct.unpack(">" + tag, packet[:4])[0], packet[4:]
        arguments.append(value)
    return address, arguments


class Udp:
    def __init__(self, port: int) -> None:
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.connect(("127.0.0.1", port))

    def send(self, address: str, *arguments: Argument) -> None:
        self.socket.send(encode(address, *arguments))

    def received(self) -> list[Message]:
        messages = []
        try:
            while True:
                messages.append(decode(self.socket.recv(1400, socket.MSG_DONTWAIT)))
        except BlockingIOError:
            return messages


class WebSocket:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.socket.sendall(
            f"GET / HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        self.stream = self.socket.makefile("rb")
        if b" 101 " not in self.stream.readline():
            raise ConnectionError("the WebSocket was refused")
        while self.stream.readline().strip():
            pass

    def send(self, address: str, *arguments: Argument) -> None:
        """Sends one short binary frame, with a mask of zeroes."""
        packet = encode(address, *arguments)
        self.socket.sendall(bytes([0x82, 0x80 | len(packet), 0, 0, 0, 0]) + packet)

    def ask(self, address: str) -> list[Message]:
        """Returns all that has come by the time that it has been answered."""
        self.send(address)
        self.send("/sync")
        messages = []
        while not messages or messages[-1][0] != "/synced":
            kind, size = struct.unpack("BB", self.stream.read(2))
            if size == 126:
                (size,) = struct.unpack(">H", self.stream.read(2))
            payload = self.stream.read(size)
            if kind == 0x82:
                messages.append(decode(payload))
        return messages

    def close(self) -> None:
        self.stream.close()
        self.socket.close()
