# frozen_string_literal: true

require "zlib"
require_relative "../values"

module StrbenchRecorder
  # A rule turns one call of a native method into operations. It works each result out from the
  # recorder's own copies, as the replay will, and writes it only if the program saw the same.
  # Otherwise it returns nil or false, and the call counts as unseen: reads and births. So neither
  # an unseen mutation nor an odd corner of a method can make a recording wrong.
  #
  # This file has what all rules share.
  module Rules
    extend self

    # The format wants a check up to 1,024 characters, which take at most this many bytes.
    CHECKED_BYTES = 4096

    # Runs a rule under the lock. A copy may fail where the program's string did not, if it is
    # stale or is being treated as bytes.
    def attempt
      return if Log.muted

      Log.exclusively do
        yield
      rescue EncodingError, IndexError, ArgumentError, RangeError, RegexpError
        nil
      end
    end

    def unseen(receiver, arguments, result)
      read(receiver)
      arguments.each { |argument| read(argument) }
      births(result)
    end

    def births(result)
      if Array === result
        result.each { |element| births(element) if String === element }
      elsif String === result
        # A frozen result, such as a class's name, was most likely not made by this call.
        Values.known?(result) || result.frozen? ? Values.of(result) : Values.birth(result)
      end
      true
    end

    def read(object) = String === object && note("read", Values.exact(object).number)

    # Any other object's `to_s` is the program's own code, which must not run twice.
    def output(object)
      case object
      when String then note("output", Values.exact(object).number)
      when Integer, Float, Symbol, true, false then output(object.to_s)
      end
    end

    private

    def note(operation, fields)
      Log.write("#{operation} #{fields}\n")
      true
    end

    # For a rule that counts characters. Text that an edit turned into bytes becomes text again.
    def subject(string)
      value = Values.of(string)
      return value if value.text || value.mirror || !Values.text?(value.snapshot)

      Values.bind(string, Value.new(Values.as(value, true).number, value.snapshot, true))
    end

    # A second operand, of the kind of the first.
    def operand(object, text) = String === object && Values.as(Values.exact(object), text)

    # Writes an operation that gives `expected`, if `result` is that.
    def derive(result, expected, text, operation, fields)
      return unless String === result && expected

      value = Value.new(nil, String.new(result), text)
      return unless value.content == expected && (!text || Values.text?(value.snapshot))

      value.number = Log.make(operation, "#{check(expected)} #{fields}")
      Values.bind(result, value)
    end

    # The same for a string that the program never sees.
    def intermediate(content, text, operation, fields)
      Value.new(Log.make(operation, "#{check(content)} #{fields}"), content, text)
    end

    def check(content) = content.bytesize > CHECKED_BYTES ? "-" : crc(content)
    def crc(content) = format("%08x", Zlib.crc32(content))
    def flag(truth) = truth ? 1 : 0

    # Binds `result` to the bytes of `value` from `offset` on.
    def cut(value, offset, result)
      size = Values::BYTESIZE.bind_call(result)
      return if offset.negative? || offset + size > value.bytesize

      unless value.boundary?(offset) && value.boundary?(offset + size)
        value = Values.as(value, false)
      end
      derive(result, value.content.byteslice(offset, size), value.text,
             value.text ? "byteslice" : "slice", "#{value.number} #{offset} #{size}")
    end

    # The same, for a result that lies somewhere in a range of bytes. Returns where it ends.
    def cut_within(value, from, to, result)
      wanted = String.new(result).b
      offset = if value.content.byteslice(from, wanted.bytesize)&.b == wanted then 0
               else value.content.byteslice(from, to - from)&.b&.index(wanted)
               end
      offset && cut(value, from + offset, result) && (from + offset + wanted.bytesize)
    end

    def borrow_bytes(value, from, to)
      return unless from <= to && to <= value.bytesize

      from -= 1 until value.boundary?(from)
      to += 1 until value.boundary?(to)
      note(value.text ? "byteborrow" : "borrow", "#{value.number} #{from} #{to}")
    end

    # Where an index, an index and a count, or a range starts, in a string of the yielded length.
    def start_of(place)
      start = Range === place ? place.begin || 0 : place
      return unless Integer === start

      start.negative? ? start + yield : start
    end
  end
end
