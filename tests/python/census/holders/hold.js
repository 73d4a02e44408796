// hold.js BEFORE AFTER: takes a snapshot, makes the strings of test_real_dumps.py, takes another.
const v8 = require("v8");

const flat = (text) => Buffer.from(text, "utf16le").toString("utf16le");
const numbered = (i, filler, length) => flat(`secret${i}`.padEnd(length, filler));
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function makeStrings() {
  const keptParent = numbered(0, "k", 50000);
  const part = numbered(0, "ж", 300);
  let deep = part;
  for (let i = 0; i < 5000; i++) deep += "0123456789";
  return [
    many(300, (i) => numbered(i, "a", 700)),
    many(200, (i) => numbered(i, "é", 700)),
    many(100, (i) => numbered(i, "ж", 700)),
    many(50, () => numbered(0, "d", 900)),
    many(40, (i) => flat("a".repeat(1500) + "ж" + i)),
    many(30, (i) => numbered(i, "é", 2000)),
    many(20, (i) => numbered(i, "😀", 700)),
    many(10, (i) => numbered(i, "p", 100000).slice(5, 50)),
    [keptParent, keptParent.slice(5, 50), deep],
  ];
}

v8.writeHeapSnapshot(process.argv[2]);
globalThis.held = makeStrings();
// This option adds nodes of type "string" that are only labels.
v8.writeHeapSnapshot(process.argv[3], { exposeNumericValues: true });
