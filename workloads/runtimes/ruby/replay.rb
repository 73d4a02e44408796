# frozen_string_literal: true

# Replays a recorded program. workloads/replay/program.h has the opcodes and their fields.
class Replay
  WIDTH = 6
  TO_END = (1 << 30) - 1
  TOTAL_MASK = (1 << 25) - 1

  def initialize(input)
    @code = input.numbers("code")
    @idle = @code.each_with_index.map { |field, at| (at % WIDTH).zero? ? 0 : field }
    @lists = input.numbers("lists")
    @contents = input.bytes("contents").pack("H*")
    @start = input.number("start") * WIDTH
    @fullest = input.number("fullest") * WIDTH
    @registers = Array.new(input.number("registers"))
    @offsets = Array.new(input.number("slots"))
  end

  def prepare(sink)
    @registers.fill(nil)
    @total = 1
    execute(@code, 0, @start, sink)
  end

  def run(sink)
    sink.count(execute(@code, @start, @code.size, sink))
  end

  def bare(sink)
    execute(@idle, @start, @idle.size, sink)
  end

  def fullest(sink)
    prepare(sink)
    execute(@code, @start, @fullest, sink)
    @registers
  end

  private

  def execute(code, at, stop, sink)
    r = @registers
    while at < stop
      a = code[at + 2]
      b = code[at + 3]
      c = code[at + 4]
      d = code[at + 5]
      s = r[a]
      number = nil
      case code[at]
      when 1 then r[d] = literal(b, c) # Text
      when 2 then r[d] = @contents.byteslice(b, c) # Bytes
      when 3 then r[d] = s.dup # Copy
      when 4 then r[d] = s + r[b] # Concat
      when 5 then r[d] = parts(b, c).join # Concatenate
      when 6 then r[d] = parts(b, c).join(s) # Join
      when 7 then r[d] = s * b # Repeat
      when 8 then r[d] = s[b, c] # Slice
      when 9 then r[d] = s.byteslice(@lists[b], @lists[b + 2] - @lists[b]) # ByteSlice
      when 10 then r[d] = s[b] # Index
      when 11 then r[d] = next_character(s, b) # Next
      when 12 then r[d] = replace(s, r[b], r[@lists[c]], @lists[c + 1]) # Replace
      when 13 then r[d] = s[b..(-c - 1)] # Strip
      when 14 then split(s, r[b], d).each_with_index { |piece, i| r[@lists[c + i]] = piece } # Split
      when 15 then @offsets[b] = 0 # OpenCursor
      when 17, 18, 19, 20 then s << r[b] # Append, and runs of them
      when 21 then s[c, d] = a == b ? s.dup : r[b] # Splice
      when 22 then s.setbyte(b, c) # SetByte
      when 23 then s.force_encoding(Encoding::BINARY) # Encode
      when 24 then s.force_encoding(Encoding::UTF_8) # Decode
      when 25 then r[a] = String.new(s, capacity: s.bytesize) # Detach
      when 26 then number = s.length # Length
      when 27 then number = s.bytesize # Utf8Size
      when 28 then number = s[-1].ord # Last
      when 29, 30 then number = s.getbyte(b) # At, Utf8ByteAt
      when 31 then number = s == r[b] ? 1 : 0 # Equal
      when 32 then number = s <=> r[b] # Compare
      when 33 then number = starts_with?(s, r[b], c) ? 1 : 0 # StartsWith
      when 34 then number = s.end_with?(r[b]) ? 1 : 0 # EndsWith
      when 35 then number = before(s, d).index(r[b], c) || -1 # Find
      when 36 then number = rfind(before(s, d), r[b], c) # Rfind
      when 37 then number = count(c.zero? ? before(s, d) : s[c...d], r[b]) # Count
      when 38 then number = s.hash && s.eql?(r[b]) ? 1 : 0 # HashAndEqual
      when 39 then s.hash # Hash
      when 40 then s[b] # Borrow
      when 41 then s.getbyte(@lists[b]) # BorrowBytes
      when 42, 43 then sink.write(s) # WriteText, WriteBytes
      end
      @total = (31 * @total + number) & TOTAL_MASK if number
      frees = code[at + 1]
      r[a] = nil if frees & 1 != 0
      r[b] = nil if frees & 2 != 0
      at += WIDTH
    end
    @total
  end

  # A literal knows its code range, as a model's does. Without that, indexing would walk even ASCII.
  def literal(offset, size)
    text = @contents.byteslice(offset, size).force_encoding(Encoding::UTF_8)
    text if text.valid_encoding?
  end

  def parts(first, count)
    @lists[first, count].map { |part| @registers[part] }
  end

  def before(text, stop)
    stop == TO_END ? text : text[0, stop]
  end

  def starts_with?(text, part, at)
    at.zero? ? text.start_with?(part) : text[at, part.length] == part
  end

  # As each_char does.
  def next_character(text, cursor)
    offset = @offsets[cursor]
    lead = text.encoding == Encoding::BINARY ? 0 : text.getbyte(offset)
    width = lead < 0x80 ? 1 : 8 - (lead ^ 0xFF).bit_length
    @offsets[cursor] += width
    text.byteslice(offset, width)
  end

  # Given one space, `split` would cut at any run of white space.
  def split(text, separator, most)
    text.empty? ? [text.dup] : text.split(separator == " " ? / / : separator, most)
  end

  def replace(text, old, new, most)
    most == TO_END ? text.gsub(old) { new } : split(text, old, most + 1).join(new)
  end

  def rfind(text, needle, from)
    found = text.rindex(needle)
    found && found >= from ? found : -1
  end

  def count(text, needle)
    text.scan(needle).size
  end
end
