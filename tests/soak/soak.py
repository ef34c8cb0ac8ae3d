"""Usage: soak.py FOLEYD SECONDS. Plays a busy scene, and fails if the daemon reports an error,
grows, strays from its budget for audio, leaves a play stuck or ends badly."""

import errno
import itertools
import math
import os
import random
import re
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
import wave
from collections import Counter
from pathlib import Path

from clients import Argument, Message, Tcp, Udp, WebSocket

TICKS_PER_SECOND = 30
CARS = 100
OLDEST_PLAY = 120  # The scene replaces each endless play long before this many seconds.
# Memory may grow this much from the run's second quarter to its last.
MOST_GROWTH = 1.1
BUDGET = 16  # This is settings.memory in foley.yaml, in MiB.
# Audio may pass the budget by this much, since what was wanted a moment ago is not dropped.
MOST_EXCESS = 1.25
MOST_EXCESS_WHEN_LAGGING = 2
LINES = 160
BANK_LINES = 12
MOST_LINES_AT_ONCE = 8
ENCODERS = {
    "ogg": "oggenc --quiet {wav} -o {encoded}",
    "opus": "opusenc --quiet {wav} {encoded}",
    "flac": "flac --silent {wav} -o {encoded}",
    "mp3": "lame --quiet {wav} {encoded}",
}
ENDLESS_EVENTS = "rain", "score", "talk", "suite", "flock"
FIRST_PORT = 20000
PORT_COUNT = 5000


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"soak: {fault}")


def write_samples(path: Path, samples: bytes) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes(samples)


def write_tone(path: Path, hertz: int, seconds: float) -> None:
    cycle = [int(3000 * math.sin(math.tau * i * hertz / 44100)) for i in range(4410)]
    write_samples(path, struct.pack("<4410h", *cycle) * round(10 * seconds))


def write_encoded_tones(folder: Path, stem: str, seconds: float) -> None:
    """Writes the same tone in each compressed format."""
    write_tone(folder / "tone.wav", 350, seconds)
    for extension, command in ENCODERS.items():
        words = command.format(wav="tone.wav", encoded=f"{stem}.{extension}").split()
        subprocess.run(words, cwd=folder, check=True)


def copy_lines(folder: Path, subfolder: str, count: int) -> list[str]:
    """Returns the copies' paths from the folder. They take turns among the formats."""
    (folder / subfolder).mkdir()
    paths = []
    for number, extension in zip(range(count), itertools.cycle(ENCODERS)):
        paths.append(f"{subfolder}/{number}.{extension}")
        shutil.copy(folder / f"line.{extension}", folder / paths[-1])
    return paths


def write_tuning(folder: Path) -> None:
    saved = folder / "tuning.new"
    saved.write_text(
        f"events: {{bell: {{clip: short_2.wav, pitch: {random.random()}}}}}"
    )
    saved.replace(folder / "tuning.yaml")


def write_impulse(folder: Path) -> None:
    frames = random.randrange(10000, 60000)
    noise = [
        int(random.uniform(-9000, 9000) * 0.001 ** (i / frames)) for i in range(frames)
    ]
    write_samples(folder / "impulse.new", struct.pack(f"<{frames}h", *noise))
    (folder / "impulse.new").replace(folder / "impulse.wav")


def make_project(folder: Path) -> None:
    for file in Path(__file__).parent.glob("*.yaml"):
        shutil.copy(file, folder)
    for number in 1, 2:
        write_tone(folder / f"short_{number}.wav", 300 * number, 0.4)
        write_tone(folder / f"long_{number}.wav", 220 * number, 30)
    write_tone(folder / "bridge.wav", 500, 0.6)
    write_impulse(folder)
    write_encoded_tones(folder, "track", 25)
    write_encoded_tones(folder, "line", 1.5)
    for bank in "forest", "caves":
        copy_lines(folder, bank, BANK_LINES)
    for language in "en", "de":
        paths = copy_lines(folder, language, BANK_LINES)
        texts = (f"vo/{Path(path).name}: Said in {language}.\n" for path in paths)
        (folder / f"{language}.yaml").write_text("".join(texts))
    lines = enumerate(copy_lines(folder, "lines", LINES))
    events = "".join(f"  line/{number}: {path}\n" for number, path in lines)
    (folder / "lines.yaml").write_text("events:\n" + events)
    write_tuning(folder)


def position(number: int, seconds: float) -> tuple[float, float, float]:
    angle = number + seconds / 5
    return 14 * math.sin(angle), 0.0, (number % 9) * math.cos(angle)


def any_line() -> str:
    return f"line/{random.randrange(LINES)}"


class Scene:
    def __init__(self, port: int, tcp_port: int, folder: Path) -> None:
        self.port, self.tcp_port, self.folder = port, tcp_port, folder
        self.game, self.controller = Udp(port), Udp(port)
        self.page, self.editor = WebSocket(port), Tcp(tcp_port)
        self.observer = Tcp(tcp_port)
        self.observer.ask("/subscribe", "/on/{started,ended}")
        self.started: set[Argument] = (
            set()
        )  # The observer has not heard these plays end.
        self.heard: Counter[str] = Counter()
        self.banks = {"caves"}  # The game has these banks loaded.
        self.lines: list[str] = []
        self.audio_sizes: list[float] = []
        self.subscribe()

    def subscribe(self) -> None:
        self.controller.send("/subscribe", "/on/*")
        self.controller.send("/subscribe", "/fader/bus//*")
        self.page.send("/subscribe", "/bus/*/meter")
        self.editor.send("/subscribe", "/trace")

    def check_replies(self, messages: list[Message]) -> list[Message]:
        for address, arguments in messages:
            require(address != "/error", f"the daemon answered /error {arguments}")
            self.heard[address] += 1
            if address == "/on/subtitle":
                self.heard[str(arguments[2])] += 1
            if address == "/on/clip" and arguments[1] == "bridge.wav":
                self.heard["bridge.wav"] += 1
        return messages

    def follow_plays(self) -> None:
        """TCP loses no notice, so each play that starts must be heard to end."""
        for address, arguments in self.observer.ask("/stat/plays"):
            if address == "/on/started":
                self.started.add(arguments[0])
            elif address == "/on/ended":
                self.started.discard(arguments[0])

    def statistics(self) -> dict[str, Argument]:
        answers = self.check_replies(self.page.ask("/stat/*"))
        return {at[6:]: values[0] for at, values in answers if at.startswith("/stat/")}

    def play_frame(self, tick: int) -> None:
        send, seconds, car = self.game.send, tick / TICKS_PER_SECOND, tick % CARS
        send("/listener/0/position", *position(3, -seconds))
        for number in range(tick % 5, CARS, 5):
            send(f"/emitter/car{number}/position", *position(number, seconds))
        send(f"/emitter/car{car}/param/rpm", random.uniform(800, 7000))
        if tick % 7 == 0:
            send(f"/emitter/car{car}/remove")
            send("/post", "engine", "as", f"car{tick}", "emitter", f"car{car}")
        for event in "step", random.choice(["step", "shot", "bell", "speech"]):
            send("/post", event, "position", *position(tick, 0))
        if tick % 8 == 0:
            self.post_line(tick)
        if tick % 20 == 0:
            line = any_line()
            send(f"/event/preload/{line}")
            send(f"/event/ready/{line}")
        if tick % 25 == 0 and self.banks:
            send("/post", "creature", "position", *position(tick, 0))
        if tick % 31 == 0:
            self.speak()
        if tick % 47 == 0:
            self.toggle_bank(random.choice(["forest", "caves"]))

    def post_line(self, tick: int) -> None:
        """Old lines are stopped, or a daemon that lags would play more than its budget."""
        self.lines.append(any_line())
        self.game.send("/post", self.lines[-1], "position", *position(tick, 0))
        if len(self.lines) > MOST_LINES_AT_ONCE:
            self.game.send(f"/stop/{self.lines.pop(0)}")

    def speak(self) -> None:
        """More is said than there is time for, so lines queue, expire and interrupt."""
        number = random.randrange(BANK_LINES)
        line = f"vo/{number}.{list(ENCODERS)[number % len(ENCODERS)]}"
        self.game.send("/post", line, "priority", random.choice([64, 64, 64, 128]))
        if random.random() < 0.2:
            self.game.send("/selector/language", random.choice(["en", "de"]))
        if random.random() < 0.1:
            self.game.send("/group/speech/skip")

    def toggle_bank(self, bank: str) -> None:
        """Only the unloading of a bank ends its endless play."""
        self.banks ^= {bank}
        if bank in self.banks:
            self.game.send(f"/bank/{bank}/load")
            self.game.send(f"/post/{bank}/air")
        else:
            self.game.send(f"/bank/{bank}/unload")

    def play_second(self, second: int) -> None:
        send = self.game.send
        send("/portal/door/open", random.random(), 0.5)
        send("/selector/floor", random.choice(["dirt", "dirt", "wood"]))
        send("/hear", 3, 0, 3)
        self.controller.send("/fader/bus/sfx/volume", random.uniform(0.5, 1))
        self.check_replies(self.page.ask("/voices"))
        self.audio_sizes.append(float(self.statistics()["memory"]))
        self.check_replies(self.editor.ask("/scene"))
        self.follow_plays()
        if random.random() < 0.5:
            send("/selector/mood", random.choice(["calm", "fight", "won"]))
            send("/post/stinger")
        if random.random() < 0.2:
            self.editor.send("/headphones", random.randrange(2))
        if second % 2 == 0:
            layers = ", ".join(["short_1.wav"] * random.randint(1, 3))
            send("/define", f"events: {{bird: {{layers: [{layers}], loop: 9}}}}")
            send("/post/bird")
        if second % 3 == 0:
            self.crash_a_game(second)
        if second % 4 == 1:
            send("/define", f"events: {{quote: {{event: {any_line()}, loop: 2}}}}")
            send("/post/quote")
            send("/post", "radio", "time", random.uniform(0, 20))
        if second % 5 == 0:
            write_tuning(self.folder)
        if second % 7 == 0:
            for address in "/mix/cave/save/1", "/mix/cave/load/1", "/reload":
                self.controller.send(address)
        if second % 9 == 4:
            self.save_mix(-1.0 - second % 20)
        if second % 13 == 6:
            write_impulse(self.folder)
        if second % 40 == 0:
            for event in ENDLESS_EVENTS:
                send(f"/stop/{event}")
                send(f"/post/{event}")
            self.page.close()
            self.editor.close()
            self.page, self.editor = WebSocket(self.port), Tcp(self.tcp_port)
            self.subscribe()

    def save_mix(self, volume: float) -> None:
        """Saves the faders of a bus, of an event and of a family's member."""
        self.editor.send("/bus/voice/volume", volume)
        for event in "stinger", "vo/0.ogg":
            self.editor.send(f"/event/volume/{event}", volume)
        self.check_replies(self.editor.ask("/save"))
        text = (self.folder / "foley.yaml").read_text()
        saved = re.findall(
            rf"^  (?:voice|stinger|vo/0.ogg): .*volume: {volume:g}\b",
            text,
            re.MULTILINE,
        )
        require(len(saved) == 3, f"{volume} dB was not saved in:\n{text}")

    def crash_a_game(self, number: int) -> None:
        game = Udp(self.port)
        game.send("/lease", 2)
        game.send(f"/emitter/crashed{number}/post/engine")
        game.send("/mix/cave/activate")
        game.send("/bank/leased/load")
        game.socket.close()

    def check_ages(self) -> None:
        for address, pairs in self.check_replies(self.page.ask("/plays")):
            if address == "/playing":
                play = dict(zip(pairs[::2], pairs[1::2]))
                require(float(play["age"]) < OLDEST_PLAY, f"a play is stuck: {play}")

    def wind_down(self) -> None:
        """The crashed games' emitters and bank are left for their leases to remove."""
        self.game.send("/emitter/car*/remove")
        for event in *ENDLESS_EVENTS, "radio":
            self.game.send(f"/stop/{event}")
        for bank in sorted(self.banks):
            self.toggle_bank(bank)
        # Plays end by the engine's clock, which lags under a sanitizer.
        deadline = float(self.statistics()["time"]) + 30
        while (now := self.statistics())["plays"] or now["emitters"]:
            require(float(now["time"]) < deadline, f"something is stuck: {now}")
            self.check_replies(self.controller.received())
            time.sleep(0.1)
        require(now["free"] == now["pool"], f"voices are missing: {now}")
        self.follow_plays()
        require(not self.started, f"these plays had no /on/ended: {self.started}")
        self.check_replies(self.controller.received())
        print(now, dict(self.heard.most_common(24)), sep="\n")
        for address, values in self.check_replies(self.page.ask("/bank/*/state")):
            if address.startswith("/bank/"):
                require(values == ["unloaded"], f"{address} is {values}")

    def check_features(self) -> None:
        """A scene that had lost its subtitles, transitions or trace would pass all else."""
        for sign in "Said in en.", "Said in de.", "bridge.wav", "/on/beat", "/trace":
            require(self.heard[sign] > 0, f"no client heard of {sign}")

    def check_budget(self) -> None:
        now, seconds = self.statistics(), len(self.audio_sizes)
        most, waits = max(self.audio_sizes), int(now["waits"])
        print(f"audio: at most {most:.1f} MiB of {BUDGET}, and {waits} waits")
        # Audio is kept for a time by the engine's clock, which lags under a sanitizer.
        has_kept_up = float(now["time"]) >= seconds * 0.9
        allowed = BUDGET * (MOST_EXCESS if has_kept_up else MOST_EXCESS_WHEN_LAGGING)
        require(most <= allowed, "audio has passed its budget")
        require(most >= BUDGET * 0.9, "audio never filled its budget")
        # Unless clips are dropped, waits end once each line has been played.
        require(waits >= seconds, "less than one play a second waited")


def footprint(process: int) -> tuple[float, int]:
    """Returns the process's resident MiB, and its count of open files."""
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGESIZE") / 2**20, len(
        os.listdir(f"/proc/{process}/fd")
    )


def play(scene: Scene, process: int, seconds: int) -> list[float]:
    sizes, start = [], time.monotonic()
    for tick in range(seconds * TICKS_PER_SECOND):
        time.sleep(max(start + tick / TICKS_PER_SECOND - time.monotonic(), 0))
        scene.play_frame(tick)
        scene.check_replies(scene.game.received() + scene.controller.received())
        if tick % TICKS_PER_SECOND == 0:
            scene.play_second(tick // TICKS_PER_SECOND)
            sizes.append(footprint(process)[0])
        if tick % (30 * TICKS_PER_SECOND) == 0:
            scene.check_ages()
            now, (size, files) = scene.statistics(), footprint(process)
            counts = (
                f"{now[name]} {name}"
                for name in ("plays", "real", "virtual", "waits", "lost")
            )
            print(
                f"{tick // TICKS_PER_SECOND} s: {size:.1f} MiB, {files} files",
                *counts,
                sep=", ",
            )
    return sizes


def check_growth(sizes: list[float]) -> None:
    quarter = len(sizes) // 4
    early, late = (
        sum(part) / quarter for part in (sizes[quarter : 2 * quarter], sizes[-quarter:])
    )
    print(
        f"mean memory: {early:.1f} MiB in the second quarter, {late:.1f} MiB in the last"
    )
    require(late <= early * MOST_GROWTH, "memory has grown")


def is_free(port: int) -> bool:
    for family, host in (socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::1"):
        for kind in socket.SOCK_DGRAM, socket.SOCK_STREAM:
            try:
                with socket.socket(family, kind) as probe:
                    probe.bind((host, port))
            except OSError as error:
                # Any other failure means that the machine lacks this loopback.
                if error.errno == errno.EADDRINUSE:
                    return False
    return True


def reserve_port() -> int:
    """Reserves a port until this process ends, by the rule of tests/support/ports.c."""
    for i in range(PORT_COUNT):
        port = FIRST_PORT + (os.getpid() + i) % PORT_COUNT
        with socket.socket(type=socket.SOCK_DGRAM) as reservation:
            try:
                reservation.bind(("127.0.0.1", port + PORT_COUNT))
            except OSError:
                continue
            if is_free(port):
                reservation.detach()
                return port
    sys.exit("no port is free")


def start_daemon(
    program: str, folder: Path, port: int, tcp_port: int
) -> subprocess.Popen[bytes]:
    ports = "--port", str(port), "--tcp", str(tcp_port)
    with open("soak.log", "wb") as log:
        daemon = subprocess.Popen(
            [program, folder, "--device", "null", *ports],
            stderr=log,
            env=os.environ | {"XDG_CONFIG_HOME": str(folder)},
        )
    while "listening" not in Path("soak.log").read_text():
        require(daemon.poll() is None, "the daemon did not start; see soak.log")
        time.sleep(0.1)
    return daemon


def main(program: str, seconds: str) -> None:
    random.seed(1)
    with tempfile.TemporaryDirectory() as name:
        make_project(Path(name))
        port, tcp_port = reserve_port(), reserve_port()
        daemon = start_daemon(program, Path(name), port, tcp_port)
        try:
            scene = Scene(port, tcp_port, Path(name))
            sizes = play(scene, daemon.pid, int(seconds))
            scene.wind_down()
            scene.check_features()
            scene.check_budget()
            scene.game.send("/quit")
            require(daemon.wait(30) == 0, "the daemon ended badly; see soak.log")
            check_growth(sizes)
        finally:
            daemon.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
