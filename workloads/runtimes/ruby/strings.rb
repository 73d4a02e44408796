# frozen_string_literal: true

# The string workloads. Each `run` is one iteration, and returns what the workload holds. `bare` is
# its loop with numbers in the place of strings.
# Loops around a very short operation use `while`, since a block costs more than the operation.

# `dup` would share the bytes, and `unpack1` copies them, as reading from a socket does.
def decode(bytes)
  text = bytes.unpack1("a*").force_encoding(Encoding::UTF_8)
  text.valid_encoding? ? text : raise(EncodingError, "invalid UTF-8")
end

class ErbPage
  def initialize(input)
    @fragments = input.texts("fragments")
  end

  def bare(sink)
    out = ""
    @fragments.each { |fragment| out = fragment }
    sink.write("")
  end
end

class ErbConcat < ErbPage
  def run(sink)
    out = ""
    @fragments.each { |fragment| out += fragment }
    sink.write(out)
    out
  end
end

class ErbAppend < ErbPage
  def run(sink)
    out = +""
    @fragments.each { |fragment| out << fragment }
    sink.write(out)
    out
  end
end

class ErbRequests
  def initialize(input)
    @names = input.bytes("names")
    @fragments = input.texts("fragments")
    @positions = input.numbers("positions")
  end

  def run(sink)
    sink.count(requests.times.sum { |request| serve(request, sink) })
  end

  def requests
    @names.size
  end

  def serve(request, sink)
    page = +"" << decode(@names[request])
    @fragments.each { |fragment| page << fragment }
    total = @positions.sum { |position| page[position].ord }
    sink.write(page)
    total
  end

  def bare(sink)
    requests.times do |request|
      page = @names[request]
      @fragments.each { |fragment| page = fragment }
      @positions.sum { |position| position }
      sink.write("")
    end
  end
end

class LogMessage
  def initialize(input)
    @literal = input.text("literal")
    @message = input.text("message")
    @first = input.number("first")
    @last = @first + input.number("lines") - 1
  end

  def run(sink)
    @first.upto(@last) { |number| sink.write("[#{number}#{@literal}#{@message}") }
  end

  def bare(sink)
    @first.upto(@last) { |_number| sink.write("") }
  end
end

class Length
  # Read from an array, so that a compiler cannot ask just once.
  def initialize(input)
    @texts = [input.text("text")] * input.number("calls")
    @ones = [1] * @texts.size
  end

  def run(sink)
    total = 0
    call = @texts.size
    total += @texts[call].length while (call -= 1) >= 0
    sink.count(total)
  end

  def bare(sink)
    total = 0
    call = @ones.size
    total += @ones[call] while (call -= 1) >= 0
    sink.count(total)
  end
end

class LengthRepeat
  def initialize(input)
    @word = input.text("word")
    @times = input.number("times")
    @kept = Array.new(input.number("calls"))
  end

  def run(sink)
    total = 0
    call = @kept.size
    total += (@kept[call] = @word * @times).length while (call -= 1) >= 0
    sink.count(total)
  end

  def bare(sink)
    total = 0
    call = @kept.size
    total += (@kept[call] = @times) while (call -= 1) >= 0
    sink.count(total)
  end
end

class Equals
  def initialize(input)
    @lefts = [input.text("left")] * input.number("calls")
    @right = input.text("right")
    @ones = [1] * @lefts.size
    @zero = 0
  end

  def run(sink)
    total = 0
    call = @lefts.size
    while (call -= 1) >= 0
      total += 1 if @lefts[call] == @right
    end
    sink.count(total)
  end

  def bare(sink)
    total = 0
    call = @ones.size
    while (call -= 1) >= 0
      total += 1 if @ones[call] == @zero
    end
    sink.count(total)
  end
end

class SubstringSum
  def initialize(input)
    @text = input.text("text")
    @shortest = input.number("shortest")
    @read = input.number("read") == 1
  end

  def run(sink)
    out = +""
    size = @text.length
    size.times do |i|
      (i + @shortest).upto(size - 1) { |j| out << @text[i, j - i] }
    end
    # Looking for a byte that is not there reads them all.
    sink.count((@read && out.index("\0")) || out.length)
    out
  end

  def bare(sink)
    out = 0
    size = @text.length
    size.times do |i|
      (i + @shortest).upto(size - 1) { |j| out = j - i }
    end
    sink.count(out)
  end
end

class Footprint
  def initialize(input)
    @bytes = input.bytes("text").first
    @whole = input.number("whole") == 1
  end

  def run(sink)
    text = decode(@bytes)
    sink.write(text) if @whole
    sink.count(text[-1].ord)
    text
  end
end

class SliceRetain
  def initialize(input)
    pages = input.bytes("pages")
    positions = input.numbers("positions")
    @pages = pages.zip(positions.each_slice(positions.size / pages.size))
    @link = input.number("link")
    @detach = input.number("detach") == 1
  end

  def run(sink)
    links = @pages.flat_map do |bytes, positions|
      html = decode(bytes)
      positions.map { |position| @detach ? decode(html[position, @link]) : html[position, @link] }
    end
    links.each { |link| sink.write(link) }
  end
end

STRING_WORKLOADS = {
  "erb.concat" => ErbConcat,
  "erb.append" => ErbAppend,
  "erb.requests" => ErbRequests,
  "log.message" => LogMessage,
  "length" => Length,
  "length.repeat" => LengthRepeat,
  "equals" => Equals,
  "substring.sum" => SubstringSum,
  "footprint" => Footprint,
  "slice.retain" => SliceRetain
}.freeze
