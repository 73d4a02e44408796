"""The string workloads."""

from channels import Input, Sink, Work


class ErbPage(Work):
    def __init__(self, source: Input) -> None:
        self.fragments = source.texts("fragments")

    def bare(self, sink: Sink) -> None:
        for _fragment in self.fragments:
            pass
        sink.write("")


class ErbConcat(ErbPage):
    def run(self, sink: Sink) -> str:
        out = ""
        for fragment in self.fragments:
            out = out + fragment
        sink.write(out)
        return out


class ErbAppend(ErbPage):
    def run(self, sink: Sink) -> str:
        out = ""
        for fragment in self.fragments:
            out += fragment
        sink.write(out)
        return out


class ErbRequests(Work):
    def __init__(self, source: Input) -> None:
        self.names = source.encoded["names"]
        self.fragments = source.texts("fragments")
        self.positions = source.numbers["positions"]

    def run(self, sink: Sink) -> None:
        sink.count(sum(self.serve(name, sink) for name in self.names))

    def serve(self, name: bytes, sink: Sink) -> int:
        page = name.decode()
        for fragment in self.fragments:
            page += fragment
        total = 0
        for position in self.positions:
            total += ord(page[position])
        sink.write(page)
        return total

    def bare(self, sink: Sink) -> None:
        for _name in self.names:
            for _fragment in self.fragments:
                pass
            total = 0
            for position in self.positions:
                total += position
            sink.write("")


class LogMessage(Work):
    def __init__(self, source: Input) -> None:
        self.literal, self.message = source.text("literal"), source.text("message")
        first = source.number("first")
        self.numbers = range(first, first + source.number("lines"))

    def run(self, sink: Sink) -> None:
        for number in self.numbers:
            sink.write(f"[{number}{self.literal}{self.message}")

    def bare(self, sink: Sink) -> None:
        for _number in self.numbers:
            sink.write("")


class Length(Work):
    def __init__(self, source: Input) -> None:
        self.texts = [source.text("text")] * source.number("calls")
        # Adding makes an object above 256, so the bare loop must add the same numbers.
        self.lengths = [*map(len, self.texts)]

    def run(self, sink: Sink) -> None:
        total = 0
        for text in self.texts:
            total += len(text)
        sink.count(total)

    def bare(self, sink: Sink) -> None:
        total = 0
        for length in self.lengths:
            total += length
        sink.count(total)


class LengthRepeat(Work):
    def __init__(self, source: Input) -> None:
        self.word, self.times = source.text("word"), source.number("times")
        self.calls = range(source.number("calls"))

    def run(self, sink: Sink) -> None:
        total = 0
        for _call in self.calls:
            total += len(self.word * self.times)
        sink.count(total)

    def bare(self, sink: Sink) -> None:
        total = 0
        for _call in self.calls:
            total += self.times
        sink.count(total)


class Equals(Work):
    def __init__(self, source: Input) -> None:
        self.lefts = [source.text("left")] * source.number("calls")
        self.right = source.text("right")

    def run(self, sink: Sink) -> None:
        total, right = 0, self.right
        for left in self.lefts:
            if left == right:
                total += 1
        sink.count(total)

    def bare(self, sink: Sink) -> None:
        total, right = 0, self.right
        for left in self.lefts:
            if left is right:
                total += 1
        sink.count(total)


class SubstringSum(Work):
    def __init__(self, source: Input) -> None:
        self.text, self.shortest = source.text("text"), source.number("shortest")
        self.read = source.number("read") == 1

    def run(self, sink: Sink) -> str:
        text, out = self.text, ""
        for start in range(len(text)):
            for end in range(start + self.shortest, len(text)):
                out += text[start:end]
        sink.count(len(out.encode() if self.read else out))
        return out

    def bare(self, sink: Sink) -> None:
        for start in range(len(self.text)):
            for _end in range(start + self.shortest, len(self.text)):
                pass
        sink.count(0)


class Footprint(Work):
    def __init__(self, source: Input) -> None:
        self.encoded, self.whole = source.encoded["text"][0], source.number("whole") == 1

    def run(self, sink: Sink) -> str:
        text = self.encoded.decode()
        if self.whole:
            sink.write(text)
        sink.count(ord(text[-1]))
        return text


class SliceRetain(Work):
    """A slice is always a copy, so there is nothing to detach."""

    def __init__(self, source: Input) -> None:
        self.pages, self.positions = source.encoded["pages"], source.numbers["positions"]
        self.link = source.number("link")

    def run(self, sink: Sink) -> list[str]:
        links: list[str] = []
        each = len(self.positions) // len(self.pages)
        for page in self.pages:
            html, positions = page.decode(), self.positions[len(links) : len(links) + each]
            links += [html[position : position + self.link] for position in positions]
        for link in links:
            sink.write(link)
        return links


WORKLOADS: dict[str, type[Work]] = {
    "erb.concat": ErbConcat,
    "erb.append": ErbAppend,
    "erb.requests": ErbRequests,
    "log.message": LogMessage,
    "length": Length,
    "length.repeat": LengthRepeat,
    "equals": Equals,
    "substring.sum": SubstringSum,
    "footprint": Footprint,
    "slice.retain": SliceRetain,
}
