"""Where a workload gets its input, and where it puts its output."""

import base64
import io


class Input:
    def __init__(self) -> None:
        self.encoded: dict[str, list[bytes]] = {}
        self.numbers: dict[str, list[int]] = {}

    def texts(self, name: str) -> list[str]:
        return [each.decode() for each in self.encoded[name]]

    def text(self, name: str) -> str:
        return self.texts(name)[0]

    def number(self, name: str) -> int:
        return self.numbers[name][0]


class Sink:
    def __init__(self) -> None:
        # Rewinding it keeps its storage.
        self.stream = io.BytesIO()
        self._numbers: list[int] = []

    def write(self, text: str) -> None:
        self.stream.write(text.encode())

    def count(self, number: int) -> None:
        self._numbers.append(number)

    def clear(self) -> None:
        self.stream.seek(0)
        self._numbers.clear()

    def output(self) -> str:
        written = self.stream.getvalue()[: self.stream.tell()]
        return " ".join([base64.b64encode(written).decode(), *map(str, self._numbers)])


class Work:
    def __init__(self, source: Input) -> None:
        pass

    def run(self, sink: Sink) -> object:
        """One iteration. It returns what the workload holds."""
        raise NotImplementedError

    def bare(self, sink: Sink) -> None:
        """The loop of `run`, with numbers in the place of strings."""
