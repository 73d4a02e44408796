# frozen_string_literal: true

# The instance variable workloads. The loops over one object are methods of that object, as in
# Daloze's slides, so that they time the variable and not a call.

class Link
  attr_accessor :value, :next

  def self.ring(input)
    order = input.numbers("next")
    links = Array.new(order.size) { |index| new(index + 1) }
    links.zip(order) { |link, index| link.next = links[index] }
    links.first
  end

  def initialize(value)
    @value = value
    @next = nil
  end

  def alone?
    @next.equal?(self)
  end

  def add_up(steps)
    sum = 0
    sum += @value while (steps -= 1) >= 0
    sum
  end

  def count_up(steps)
    count = 0
    @value = count while (count += 1) <= steps
    self
  end
end

class IvarLoop
  def initialize(input)
    @steps = input.number("steps")
  end

  def run(sink)
    steps = @steps
    sum = 0
    sum += 1 while (steps -= 1) >= 0
    sink.count(sum)
  end
  alias bare run
end

class RingWork < IvarLoop
  def initialize(input)
    super
    @first = Link.ring(input)
  end
end

class IvarRead < RingWork
  def run(sink)
    sink.count(@first.alone? ? @first.add_up(@steps) : follow(@first, @steps))
  end

  def follow(link, steps)
    link = link.next while (steps -= 1) >= 0
    link.value
  end
end

class IvarWrite < RingWork
  def run(sink)
    last = @first.alone? ? @first.count_up(@steps) : count_round(@first, @steps)
    sink.count(last.value)
    sink.count(@first.value)
  end

  def count_round(link, steps)
    count = 0
    while (count += 1) <= steps
      link = link.next
      link.value = count
    end
    link
  end

  def bare(sink)
    steps = @steps
    count = last = 0
    last = count while (count += 1) <= steps
    sink.count(last)
  end
end

OBJECT_WORKLOADS = {
  "ivar.read" => IvarRead,
  "ivar.write" => IvarWrite,
  "ivar.loop" => IvarLoop
}.freeze
