"""Small dumps in the forms of runtimes that the tests cannot run."""

import json
import struct

from strbench.census.reading import take_census


def census_of(folder, content):
    (folder / "dump").write_bytes(content)
    return take_census(folder / "dump", "utf-8")


def android_dump(texts, *, converted=False, hollow=0):
    """The first `hollow` strings have arrays without elements."""

    def record(tag, body=b""):
        return struct.pack(">BII", tag, 0, len(body)) + body

    def class_dump(class_id, parent, size, fields):
        start = struct.pack(">BI4xI20xI4xH", 0x20, class_id, parent, size, len(fields))
        return start + b"".join(struct.pack(">IB", names.index(n), kind) for n, kind in fields)

    names = ["java.lang.Object", "java.lang.String", "shadow$_klass_", "shadow$_monitor_"]
    names += ["count", "hash", "value", "app"]
    heap = [
        class_dump(0x100, 0, 8, [("shadow$_klass_", 2), ("shadow$_monitor_", 10)]),
        class_dump(0x200, 0x100, 16, [("count", 10), ("hash", 10), ("value", 2)]),
        # An Object, and a long[3].
        struct.pack(">BI4xII8x", 0x21, 0x300, 0x100, 8),
        struct.pack(">BI4xIB24x", 0x23, 0x400, 3, 11),
    ]
    if not converted:
        heap += [struct.pack(">BI", tag, 0x300) for tag in (0x89, 0x8A, 0x8B, 0x8C, 0x8D, 0x90)]
        heap += [struct.pack(">BI8x", 0x8E, 0x300), struct.pack(">BII", 0xFE, ord("A"), 7)]
    for number, text in enumerate(texts):
        address = 0x1000 * (number + 1)
        kind, data = (8, text.encode()) if text.isascii() else (5, text.encode("utf-16-be"))
        length = len(data) if text.isascii() else len(data) // 2
        tag, data = (0xC3, b"") if number < hollow else (0x23, data)
        heap.append(struct.pack(">BI4xIII4xI8x", 0x21, address, 0x200, 20, length, address + 16))
        heap.append(struct.pack(">BI4xIB", tag, address + 16, length, kind) + data)
    return b"".join(
        [
            struct.pack(
                ">19sI8x", b"JAVA PROFILE 1.0.2" if converted else b"JAVA PROFILE 1.0.3", 4
            ),
            *(record(1, struct.pack(">I", i) + name.encode()) for i, name in enumerate(names)),
            *(record(2, struct.pack(">4I", i, 0x100 * (i + 1), 0, i)) for i in (0, 1)),
            record(0x1C, b"".join(heap)),
            record(0x2C),
        ]
    )


def snapshot(texts, header=16, alignment=8, *, read_only=(), ropes=()):
    """A rope is a pair of texts. Texts are cut as V8 cuts them."""
    names = ["map", "first", "second", "system / Map (OneByteString)", "system / Map (String)"]
    nodes, edges, node_of = [0, 3, 80, 0, 0, 4, 80, 0], [], {}
    for text in (*texts, *read_only):
        wide = max(text, default="") > "ÿ"
        size = -(-(header + len(text) * (1 + wide)) // alignment) * alignment
        node_of[text] = len(nodes)
        nodes += [1, len(names), 0 if text in read_only else size, 1]
        edges += [0, 0, 4 * wide]
        names.append(text[:1024])
    for first, second in ropes:
        nodes += [2, 0, 32, 2]
        edges += [0, 1, node_of[first], 0, 2, node_of[second]]
    meta = {
        "node_fields": ["type", "name", "self_size", "edge_count"],
        "node_types": [["hidden", "string", "concatenated string", "sliced string"]],
        "edge_fields": ["type", "name_or_index", "to_node"],
        "edge_types": [["internal", "weak"]],
    }
    head = {"meta": meta, "node_count": len(nodes) // 4, "edge_count": len(edges) // 3}
    return json.dumps({"snapshot": head, "nodes": nodes, "edges": edges, "strings": names}).encode()


def ruby_dump(files):
    """A root, an object from before tracing began, and a string from each source file."""
    addresses = [f'"{0x7F0000 + 40 * number:#x}"' for number in range(len(files))]
    lines = [
        f'{{"type":"ROOT", "root":"vm", "references":["0x100000", {", ".join(addresses)}]}}\n',
        '{"address":"0x100000", "type":"OBJECT", "memsize":40}\n',
    ]
    lines += [
        f'{{"address":{address}, "type":"STRING", "bytesize":3, "value":"abc", "file":"{file}", '
        '"line":1, "generation":4, "memsize":40}\n'
        for address, file in zip(addresses, files, strict=True)
    ]
    return "".join(lines).encode()
