"""Just enough OSC, over UDP, TCP and a WebSocket, to drive a daemon on loopback."""

import socket
import struct
from abc import ABC, abstractmethod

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


class Connection(ABC):
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.stream = self.socket.makefile("rb")

    @abstractmethod
    def frame(self, packet: bytes) -> bytes: ...

    @abstractmethod
    def read_packet(self) -> bytes: ...

    def send(self, address: str, *arguments: Argument) -> None:
        self.socket.sendall(self.frame(encode(address, *arguments)))

    def ask(self, address: str, *arguments: Argument) -> list[Message]:
        """Returns all that has come by the time that it has been answered."""
        self.send(address, *arguments)
        self.send("/sync")
        messages = []
        while not messages or messages[-1][0] != "/synced":
            messages.append(decode(self.read_packet()))
        return messages

    def close(self) -> None:
        self.stream.close()
        self.socket.close()


class Tcp(Connection):
    def frame(self, packet: bytes) -> bytes:
        return struct.pack(">I", len(packet)) + packet

    def read_packet(self) -> bytes:
        (size,) = struct.unpack(">I", self.stream.read(4))
        return self.stream.read(size)


class WebSocket(Connection):
    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.socket.sendall(
            f"GET / HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        if b" 101 " not in self.stream.readline():
            raise ConnectionError("the WebSocket was refused")
        while self.stream.readline().strip():
            pass

    def frame(self, packet: bytes) -> bytes:
        """Makes one short binary frame, with a mask of zeroes."""
        return bytes([0x82, 0x80 | len(packet), 0, 0, 0, 0]) + packet

    def read_packet(self) -> bytes:
        while True:
            kind, size = struct.unpack("BB", self.stream.read(2))
            if size == 126:
                (size,) = struct.unpack(">H", self.stream.read(2))
            payload = self.stream.read(size)
            if kind == 0x82:
                return payload
