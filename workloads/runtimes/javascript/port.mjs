// Answers the runner's commands, one a line. docs/runtimes.md has the protocol.
import { readlinkSync } from "node:fs";
import { createInterface } from "node:readline";

import { objectWorkloads } from "./objects.mjs";
import { Replay } from "./replay.mjs";
import { stringWorkloads } from "./strings.mjs";

class Input {
  fields = new Map();

  bytes = (name) => this.fields.get(name);
  texts = (name) => this.bytes(name).map((bytes) => bytes.toString());
  text = (name) => this.texts(name)[0];
  numbers = (name) => this.fields.get(name);
  number = (name) => this.numbers(name)[0];
}

class Sink {
  size = 0;
  numbers = [0, 0];
  counted = 0;

  constructor(capacity) {
    this.bytes = Buffer.alloc(capacity);
  }

  write(text) {
    this.size += this.bytes.write(text, this.size);
  }

  writeBytes(bytes) {
    this.size += this.bytes.write(bytes, this.size, "latin1");
  }

  count(number) {
    this.numbers[this.counted++] = number;
  }

  clear() {
    this.size = this.counted = 0;
  }

  output() {
    const text = this.bytes.toString("base64", 0, this.size);
    return [text, ...this.numbers.slice(0, this.counted)].join(" ");
  }
}

// Node keeps the characters of a very long string outside V8's heap.
function liveBytes() {
  // An external string is freed only by the collection after the one that finds it dead.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

// A workload with its input, and what its last iteration left.
class Slot {
  result = null;

  constructor(work, outputBytes) {
    this.work = work;
    this.sink = new Sink(outputBytes);
  }

  iterate() {
    this.sink.clear();
    return this.work.run(this.sink);
  }

  time(iterations) {
    if (this.work.prepare) return this.timePrepared(iterations);
    const start = process.hrtime.bigint();
    for (let left = iterations; left > 0; left--) this.result = this.iterate();
    return process.hrtime.bigint() - start;
  }

  timePrepared(iterations) {
    let total = 0n;
    for (let left = iterations; left > 0; left--) {
      this.work.prepare(this.sink);
      const start = process.hrtime.bigint();
      this.iterate();
      total += process.hrtime.bigint() - start;
    }
    return total;
  }

  bare(iterations) {
    const start = process.hrtime.bigint();
    for (let left = iterations; left > 0; left--) {
      this.sink.clear();
      this.work.bare(this.sink);
    }
    return process.hrtime.bigint() - start;
  }

  output() {
    return this.sink.output();
  }

  // The middle of three, since now and then a collection also drops code that has grown old.
  weigh(copies) {
    return [0, 1, 2].map(() => this.bytesOfEach(copies)).sort((a, b) => a - b)[1];
  }

  // What dropping the results frees. Making them may also compile code, which stays.
  bytesOfEach(copies) {
    const make = () => (this.work.fullest ? this.work.fullest(this.sink) : this.iterate());
    const results = Array.from({ length: copies }, make);
    const withResults = liveBytes();
    results.fill(null);
    return (withResults - liveBytes()) / results.length;
  }

  laps() {
    this.sink.clear();
    return Array.from({ length: this.work.requests }, (_, request) => {
      const start = process.hrtime.bigint();
      this.work.serve(request, this.sink);
      return process.hrtime.bigint() - start;
    }).join(" ");
  }
}

const workloads = { program: Replay, script: Replay, ...stringWorkloads, ...objectWorkloads };
const input = new Input();
const slots = [];

const commands = {
  describe: () => `v8 ${process.versions.node} node ${process.version}, V8 ${process.versions.v8}`,
  thread: () => readlinkSync("/proc/thread-self"),
  texts: (name, items) =>
    input.fields.set(name, items.map((item) => Buffer.from(item, "base64"))).size,
  numbers: (name, items) => input.fields.set(name, items.map(Number)).size,
  prepare: (name, [bytes]) => slots.push(new Slot(new workloads[name](input), Number(bytes))) - 1,
  drop: (slot) => (slots[slot] = null),
};

for await (const line of createInterface({ input: process.stdin })) {
  const [command, subject, ...words] = line.split(" ");
  const answer =
    command in commands
      ? commands[command](subject, words)
      : slots[subject][command](Number(words[0]));
  process.stdout.write(`= ${answer}\n`);
}
