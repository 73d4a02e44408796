// Replays a recorded program. workloads/replay/program.h has the opcodes and their fields.
// Bytes are held as a string of Latin-1.
const WIDTH = 6;
const TO_END = 2 ** 30 - 1;
const TOTAL_MASK = 2 ** 25 - 1;

function split(text, separator, most) {
  const pieces = [];
  let from = 0;
  for (let at; pieces.length + 1 < most && (at = text.indexOf(separator, from)) >= 0; ) {
    pieces.push(text.slice(from, at));
    from = at + separator.length;
  }
  pieces.push(text.slice(from));
  return pieces;
}

function replace(text, old, by, most) {
  return most === TO_END ? text.replaceAll(old, () => by) : split(text, old, most + 1).join(by);
}

function find(text, needle, from, to) {
  const at = text.indexOf(needle, from);
  return at + needle.length <= to ? at : -1;
}

function rfind(text, needle, from, to) {
  const at = to < needle.length ? -1 : text.lastIndexOf(needle, to - needle.length);
  return at >= from ? at : -1;
}

function count(text, needle, from, to) {
  let found = 0;
  for (let at; (at = find(text, needle, from, to)) >= 0; from = at + needle.length) found++;
  return found;
}

function last(text) {
  const unit = text.charCodeAt(text.length - 1);
  return unit >> 10 === 0xdc00 >> 10 ? text.codePointAt(text.length - 2) : unit;
}

export class Replay {
  total = 1;
  // A look-up in it is the only way to make V8 hash a string.
  keys = new Set([""]);

  constructor(input) {
    this.code = Int32Array.from(input.numbers("code"));
    this.idle = this.code.map((field, at) => (at % WIDTH === 0 ? 0 : field));
    this.lists = Int32Array.from(input.numbers("lists"));
    this.contents = Buffer.from(input.text("contents"), "hex");
    this.start = input.number("start") * WIDTH;
    this.peak = input.number("fullest") * WIDTH;
    this.registers = Array(input.number("registers")).fill("");
    this.cursors = Array(input.number("slots")).fill(null);
  }

  prepare(sink) {
    this.registers.fill("");
    this.total = 1;
    this.execute(this.code, 0, this.start, sink);
  }

  run(sink) {
    this.execute(this.code, this.start, this.code.length, sink);
    sink.count(this.total);
  }

  bare(sink) {
    this.execute(this.idle, this.start, this.idle.length, sink);
  }

  fullest(sink) {
    this.prepare(sink);
    sink.clear();
    this.execute(this.code, this.start, this.peak, sink);
    const held = this.registers.slice();
    this.registers.fill("");
    return held;
  }

  give(number) {
    this.total = (31 * this.total + number) & TOTAL_MASK;
  }

  parts(first, size) {
    const parts = [];
    for (let part = 0; part < size; part++) parts.push(this.registers[this.lists[first + part]]);
    return parts;
  }

  execute(code, from, stop, sink) {
    const { registers: r, lists, contents } = this;
    for (let at = from; at < stop; at += WIDTH) {
      const a = code[at + 2];
      const b = code[at + 3];
      const c = code[at + 4];
      const d = code[at + 5];
      const s = a === TO_END ? "" : r[a];
      // prettier-ignore
      switch (code[at]) {
        case 1: r[d] = contents.toString("utf8", b, b + c); break; // Text
        case 2: r[d] = contents.toString("latin1", b, b + c); break; // Bytes
        case 3: r[d] = s; break; // Copy
        case 4: r[d] = s + r[b]; break; // Concat
        case 5: r[d] = this.parts(b, c).reduce((sum, part) => sum + part); break; // Concatenate
        case 6: r[d] = this.parts(b, c).join(s); break; // Join
        case 7: r[d] = s.repeat(b); break; // Repeat
        case 8: r[d] = s.slice(b, b + c); break; // Slice
        case 9: r[d] = s.slice(lists[b + 1], lists[b + 3]); break; // ByteSlice
        case 10: r[d] = s[b]; break; // Index
        case 11: r[d] = this.cursors[b].next().value; break; // Next
        case 12: r[d] = replace(s, r[b], r[lists[c]], lists[c + 1]); break; // Replace
        case 13: r[d] = s.slice(b, s.length - c); break; // Strip
        case 14: this.keep(split(s, r[b], d), c); break; // Split
        case 15: this.cursors[b] = s[Symbol.iterator](); break; // OpenCursor
        case 16: this.cursors[b] = null; break; // CloseCursor
        case 17: case 18: case 19: case 20: r[a] = s + r[b]; break; // Append, and runs of them
        case 21: r[a] = s.slice(0, c) + r[b] + s.slice(c + d); break; // Splice
        case 22: r[a] = s.slice(0, b) + String.fromCharCode(c) + s.slice(b + 1); break; // SetByte
        case 23: r[a] = Buffer.from(s).toString("latin1"); break; // Encode
        case 24: r[a] = Buffer.from(s, "latin1").toString(); break; // Decode
        case 25: r[a] = JSON.parse(JSON.stringify(s)); break; // Detach
        case 26: this.give(s.length); break; // Length
        case 27: this.give(Buffer.byteLength(s)); break; // Utf8Size
        case 28: this.give(last(s)); break; // Last
        case 29: this.give(s.charCodeAt(b)); break; // At
        case 30: this.give(Buffer.from(s.slice(c, c + 2))[d]); break; // Utf8ByteAt
        case 31: this.give(s === r[b] ? 1 : 0); break; // Equal
        case 32: this.give(s < r[b] ? -1 : s === r[b] ? 0 : 1); break; // Compare
        case 33: this.give(s.startsWith(r[b], c) ? 1 : 0); break; // StartsWith
        case 34: this.give(s.endsWith(r[b]) ? 1 : 0); break; // EndsWith
        case 35: this.give(find(s, r[b], c, d)); break; // Find
        case 36: this.give(rfind(s, r[b], c, d)); break; // Rfind
        case 37: this.give(count(s, r[b], c, d)); break; // Count
        case 38: this.seen = this.keys.has(s); this.give(s === r[b] ? 1 : 0); break; // HashAndEqual
        case 39: this.seen = this.keys.has(s); break; // Hash
        case 40: this.unit = s.charCodeAt(b); break; // Borrow
        case 41: this.unit = s.charCodeAt(lists[b + 1]); break; // BorrowBytes
        case 42: sink.write(s); break; // WriteText
        case 43: sink.writeBytes(s); break; // WriteBytes
      }
      if (code[at + 1] & 1) r[a] = "";
      if (code[at + 1] & 2) r[b] = "";
    }
  }

  keep(pieces, first) {
    pieces.forEach((piece, index) => (this.registers[this.lists[first + index]] = piece));
  }
}
