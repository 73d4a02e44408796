# frozen_string_literal: true

# Answers the runner's commands, one a line. docs/runtimes.md has the protocol.

require "stringio"
require_relative "objects"
require_relative "strings"

class Input
  def initialize
    @bytes = {}
    @numbers = {}
  end

  def add_texts(name, items) = @bytes[name] = items.map { |item| item.unpack1("m0") }
  def add_numbers(name, items) = @numbers[name] = items.map(&:to_i)

  def bytes(name) = @bytes.fetch(name)
  def texts(name) = bytes(name).map { |item| decode(item) }
  def text(name) = texts(name).first
  def numbers(name) = @numbers.fetch(name)
  def number(name) = numbers(name).first
end

class Sink
  def initialize
    # Rewinding it keeps its storage, where String#clear would free it.
    @stream = StringIO.new(+"")
    @numbers = []
  end

  def write(text) = @stream.write(text)
  def count(number) = @numbers << number

  def clear
    @stream.rewind
    @numbers.clear
  end

  def output = [[@stream.string.byteslice(0, @stream.pos)].pack("m0"), *@numbers].join(" ")
end

class Port
  WORKLOADS = STRING_WORKLOADS.merge(OBJECT_WORKLOADS).freeze
  COMMANDS = %w[describe texts numbers prepare time output weigh laps].freeze

  def initialize = @input = Input.new

  def serve
    $stdout.sync = true
    $stdin.each_line do |line|
      command, *arguments = line.split
      raise ArgumentError, "unknown command #{command}" unless COMMANDS.include?(command)

      puts "= #{send(command, *arguments)}"
    end
  end

  private

  def describe
    engine = RUBY_ENGINE == "ruby" ? "mri" : RUBY_ENGINE
    "#{engine} #{RUBY_ENGINE_VERSION} #{RUBY_DESCRIPTION}"
  end

  def texts(name, *items) = @input.add_texts(name, items).size
  def numbers(name, *items) = @input.add_numbers(name, items).size

  def prepare(workload, _output_bytes)
    @work = WORKLOADS.fetch(workload).new(@input)
    @sink = Sink.new
    workload
  end

  def time(iterations)
    left = Integer(iterations)
    start = now
    while (left -= 1) >= 0
      @sink.clear
      @result = @work.run(@sink)
    end
    now - start
  end

  def output = @sink.output

  # MRI knows each object's size, so one result is enough. Other engines only estimate it.
  def weigh(_copies)
    return unless RUBY_ENGINE == "ruby"

    require "objspace"
    seen = {}.compare_by_identity
    pending = [@result]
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

  def now = Process.clock_gettime(Process::CLOCK_MONOTONIC, :nanosecond)
end

Port.new.serve
