"""With every_operation.rb, this makes a replay use every opcode."""

import copy
import re
import sys


# strbench: splice
def splice(string, at, count, new):
    return string[:at] + new + string[at + count :]


# strbench: setbyte
def setbyte(string, at, byte):
    return string[:at] + bytes([byte]) + string[at + 1 :]


# strbench: detach
def detach(string):
    return string


# strbench: last
def last(string):
    return ord(string[-1])


words = {}
# strbench: start
for text in ("plain words, and plain $& \\1", " é😀 я😁，я😀 ", "😀" * 40 + " é"):
    line = f"{text}|{text[1:4]}" + text[2] * 3
    for character in text:
        line += character
    print(line, "+".join(line.split(" ", 2)), line.replace(" ", "$&\\0"), line.replace(" ", "", 1))
    print(text.strip(), copy.copy(text), splice(line, 3, 2, text), detach(line[2:]))
    print(
        len(line), line.find(" ", 3), line.find("😀", 2, 9), line.rfind(" "), line.rfind("я", 1, 7)
    )
    print(line.count(" "), line.count("😀", 2, 30), line.startswith(" ", 3), line.endswith(text))
    print(line == text, line < text, "😀" + text < "，" + text, words.get(line))
    words[text + "!"] = 1
    print(words[text + "!"], bool(re.compile(" ").search(line, 2)))
    raw = setbyte(b"\xff" + line.encode(), 0, 65)
    print(raw[1], raw.decode(), last(text), last(text[:2]))
    sys.stdout.flush()
    sys.stdout.buffer.write(raw[3:9] + b"\xfe")
