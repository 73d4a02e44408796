# frozen_string_literal: true

# Answers the runner's commands, one a line. docs/runtimes.md has the protocol.
# The port keeps to Ruby 2.6, which is what JRuby 9.3 parses.

require "stringio"
require_relative "objects"
require_relative "replay"
require_relative "strings"

class Input
  def initialize
    @bytes = {}
    @numbers = {}
  end

  def add_texts(name, items)
    @bytes[name] = items.map { |item| item.unpack1("m0") }
  end

  def add_numbers(name, items)
    @numbers[name] = items.map(&:to_i)
  end

  def bytes(name)
    @bytes.fetch(name)
  end

  def texts(name)
    bytes(name).map { |item| decode(item) }
  end

  def text(name)
    texts(name).first
  end

  def numbers(name)
    @numbers.fetch(name)
  end

  def number(name)
    numbers(name).first
  end
end

class Sink
  def initialize
    # Rewinding it keeps its storage, where String#clear would free it.
    @stream = StringIO.new(+"".b)
    @numbers = []
  end

  def write(text)
    @stream.write(text)
  end

  def count(number)
    @numbers << number
  end

  def clear
    @stream.rewind
    @numbers.clear
  end

  def output
    [[@stream.string.byteslice(0, @stream.pos)].pack("m0"), *@numbers].join(" ")
  end
end

# A workload with its input, and what its last iteration left.
class Slot
  def initialize(work)
    @work = work
    @sink = Sink.new
  end

  def time(iterations)
    return Array.new(iterations) { time_prepared }.sum if @work.respond_to?(:prepare)

    start = now
    while (iterations -= 1) >= 0
      @sink.clear
      @result = @work.run(@sink)
    end
    now - start
  end

  def bare(iterations)
    start = now
    while (iterations -= 1) >= 0
      @sink.clear
      @work.bare(@sink)
    end
    now - start
  end

  def output
    @sink.output
  end

  # MRI knows each object's size, so one result is enough. Other engines only estimate it.
  def weigh(_copies)
    return unless RUBY_ENGINE == "ruby"

    require "objspace"
    seen = {}.compare_by_identity
    pending = [@work.respond_to?(:fullest) ? @work.fullest(@sink) : @result]
    while (object = pending.pop)
      next if seen.key?(object)

      seen[object] = ObjectSpace.memsize_of(object)
      # A string that shares its bytes refers to their owner.
      pending.concat(ObjectSpace.reachable_objects_from(object).grep(String))
    end
    seen.values.sum
  end

  def laps
    @sink.clear
    Array.new(@work.requests) do |request|
      start = now
      @work.serve(request, @sink)
      now - start
    end.join(" ")
  end

  private

  def time_prepared
    @work.prepare(@sink)
    @sink.clear
    start = now
    @work.run(@sink)
    now - start
  end

  def now
    Process.clock_gettime(Process::CLOCK_MONOTONIC, :nanosecond)
  end
end

class Port
  WORKLOADS = { "program" => Replay, "script" => Replay }.merge(STRING_WORKLOADS, OBJECT_WORKLOADS)

  def initialize
    @input = Input.new
    @slots = []
  end

  def serve
    $stdout.sync = true
    $stdin.each_line { |line| $stdout.write("= #{answer(*line.split)}\n") }
  end

  private

  def answer(command, subject = nil, *words)
    case command
    when "describe" then describe
    when "thread" then File.readlink("/proc/thread-self")
    when "texts" then @input.add_texts(subject, words).size
    when "numbers" then @input.add_numbers(subject, words).size
    when "prepare" then @slots.push(Slot.new(WORKLOADS.fetch(subject).new(@input))).size - 1
    when "drop" then @slots[Integer(subject)] = nil
    else @slots[Integer(subject)].public_send(command, *words.map(&:to_i))
    end
  end

  def describe
    engine = RUBY_ENGINE == "ruby" ? "mri" : RUBY_ENGINE
    "#{engine} #{RUBY_ENGINE_VERSION} #{RUBY_DESCRIPTION}"
  end
end

Port.new.serve
