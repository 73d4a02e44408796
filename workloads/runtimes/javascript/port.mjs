// Answers the runner's commands, one a line. docs/runtimes.md has the protocol.
import { createInterface } from "node:readline";

import { objectWorkloads } from "./objects.mjs";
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

const workloads = { ...stringWorkloads, ...objectWorkloads };
const input = new Input();
const held = { result: null };
let work;
let sink;

function iterate() {
  sink.clear();
  return work.run(sink);
}

// Node keeps the characters of a very long string outside V8's heap.
function liveBytes() {
  // An external string is freed only by the collection after the one that finds it dead.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

// What dropping the results frees. Making them may also compile code, which stays.
function bytesOfEach(copies) {
  const results = Array.from({ length: copies }, iterate);
  const withResults = liveBytes();
  results.fill(null);
  return (withResults - liveBytes()) / results.length;
}

const commands = {
  describe: () => `v8 ${process.versions.node} node ${process.version}, V8 ${process.versions.v8}`,
  texts: ([name, ...items]) =>
    input.fields.set(name, items.map((item) => Buffer.from(item, "base64"))).size,
  numbers: ([name, ...items]) => input.fields.set(name, items.map(Number)).size,
  output: () => sink.output(),

  prepare([workload, outputBytes]) {
    work = new workloads[workload](input);
    sink = new Sink(Number(outputBytes));
    return workload;
  },

  time([iterations]) {
    const start = process.hrtime.bigint();
    for (let left = Number(iterations); left > 0; left--) held.result = iterate();
    return process.hrtime.bigint() - start;
  },

  // The middle of three, since now and then a collection also drops code that has grown old.
  weigh: ([copies]) => [0, 1, 2].map(() => bytesOfEach(Number(copies))).sort((a, b) => a - b)[1],

  laps() {
    sink.clear();
    return Array.from({ length: work.requests }, (_, request) => {
      const start = process.hrtime.bigint();
      work.serve(request, sink);
      return process.hrtime.bigint() - start;
    }).join(" ");
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.split(" ");
  process.stdout.write(`= ${commands[command](words)}\n`);
}
