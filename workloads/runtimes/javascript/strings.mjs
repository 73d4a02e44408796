// The string workloads. Each `run` is one iteration, and returns what the workload holds. `bare` is
// its loop with numbers in the place of strings.
// JavaScript has no barrier, so a repeated call reads its string from an array: the compiler cannot
// tell that the items are all one string, and so cannot ask just once.

// There is no builder and no mutable string, so this serves both erb.concat and erb.append.
class ErbPage {
  constructor(input) {
    this.fragments = input.texts("fragments");
    this.ones = this.fragments.map(() => 1);
  }

  bare(sink) {
    let out = 0;
    for (const one of this.ones) out += one;
    sink.write("");
    sink.count(out);
  }

  run(sink) {
    let out = "";
    for (const fragment of this.fragments) out += fragment;
    sink.write(out);
    return out;
  }
}

class ErbRequests {
  constructor(input) {
    this.names = input.bytes("names");
    this.fragments = input.texts("fragments");
    this.positions = input.numbers("positions");
    this.requests = this.names.length;
    this.ones = this.fragments.map(() => 1);
  }

  bare(sink) {
    let total = 0;
    for (let request = 0; request < this.requests; request++) {
      for (const one of this.ones) total += one;
      for (const position of this.positions) total += position;
      sink.write("");
    }
    sink.count(total);
  }

  run(sink) {
    let total = 0;
    for (let request = 0; request < this.requests; request++) total += this.serve(request, sink);
    sink.count(total);
  }

  serve(request, sink) {
    let page = this.names[request].toString();
    for (const fragment of this.fragments) page += fragment;
    let total = 0;
    for (const position of this.positions) total += page.charCodeAt(position);
    sink.write(page);
    return total;
  }
}

class LogMessage {
  constructor(input) {
    this.literal = input.text("literal");
    this.message = input.text("message");
    this.first = input.number("first");
    this.end = this.first + input.number("lines");
  }

  bare(sink) {
    for (let number = this.first; number < this.end; number++) sink.write("");
  }

  run(sink) {
    for (let number = this.first; number < this.end; number++) {
      sink.write(`[${number}${this.literal}${this.message}`);
    }
  }
}

class Calls {
  constructor(input) {
    this.ones = Array(input.number("calls")).fill(1);
  }

  bare(sink) {
    let total = 0;
    for (let call = 0; call < this.ones.length; call++) total += this.ones[call];
    sink.count(total);
  }
}

class Length extends Calls {
  constructor(input) {
    super(input);
    this.texts = Array(input.number("calls")).fill(input.text("text"));
  }

  run(sink) {
    let total = 0;
    for (let call = 0; call < this.texts.length; call++) total += this.texts[call].length;
    sink.count(total);
  }
}

class LengthRepeat extends Calls {
  constructor(input) {
    super(input);
    this.word = input.text("word");
    this.times = input.number("times");
    this.kept = Array(input.number("calls")).fill("");
  }

  run(sink) {
    let total = 0;
    for (let call = 0; call < this.kept.length; call++) {
      this.kept[call] = this.word.repeat(this.times);
      total += this.kept[call].length;
    }
    sink.count(total);
  }
}

class Equals extends Calls {
  constructor(input) {
    super(input);
    this.lefts = Array(input.number("calls")).fill(input.text("left"));
    this.right = input.text("right");
  }

  run(sink) {
    let total = 0;
    for (let call = 0; call < this.lefts.length; call++) {
      if (this.lefts[call] === this.right) total++;
    }
    sink.count(total);
  }
}

class SubstringSum {
  constructor(input) {
    this.text = input.text("text");
    this.shortest = input.number("shortest");
    this.read = input.number("read") === 1;
  }

  bare(sink) {
    const { text, shortest } = this;
    let out = 0;
    for (let start = 0; start < text.length; start++) {
      for (let end = start + shortest; end < text.length; end++) out ^= end - start;
    }
    sink.count(out);
  }

  run(sink) {
    const { text, shortest } = this;
    let out = "";
    for (let start = 0; start < text.length; start++) {
      for (let end = start + shortest; end < text.length; end++) out += text.slice(start, end);
    }
    sink.count(this.read ? Buffer.byteLength(out) : out.length);
    return out;
  }
}

class Footprint {
  constructor(input) {
    [this.bytes] = input.bytes("text");
    this.whole = input.number("whole") === 1;
  }

  run(sink) {
    const text = this.bytes.toString();
    if (this.whole) sink.write(text);
    sink.count(text.charCodeAt(text.length - 1));
    return text;
  }
}

class SliceRetain {
  constructor(input) {
    this.pages = input.bytes("pages");
    this.positions = input.numbers("positions");
    this.link = input.number("link");
    this.detach = input.number("detach") === 1;
  }

  run(sink) {
    const links = Array(this.positions.length);
    const linksInPage = links.length / this.pages.length;
    this.pages.forEach((bytes, page) => {
      const html = bytes.toString();
      for (let at = page * linksInPage; at < (page + 1) * linksInPage; at++) {
        const link = html.slice(this.positions[at], this.positions[at] + this.link);
        // The article's way to make a string let go of its parent.
        links[at] = this.detach ? JSON.parse(JSON.stringify(link)) : link;
      }
    });
    for (const link of links) sink.write(link);
    return links;
  }
}

export const stringWorkloads = {
  "erb.concat": ErbPage,
  "erb.append": ErbPage,
  "erb.requests": ErbRequests,
  "log.message": LogMessage,
  length: Length,
  "length.repeat": LengthRepeat,
  equals: Equals,
  "substring.sum": SubstringSum,
  footprint: Footprint,
  "slice.retain": SliceRetain,
};
