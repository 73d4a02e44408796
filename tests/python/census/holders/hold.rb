# hold.rb BEFORE AFTER: dumps the heap, makes the strings of test_real_dumps.py, dumps it again.
# Prints Ruby's own count of the bytes that strings hold.
require "objspace"

def dump(path)
  File.open(path, "w") do |file|
    GC.start
    ObjectSpace.dump_all(output: file)
  end
end

def numbered(i, filler, length) = "secret#{i}".ljust(length, filler)

def make_strings
  kept_parent = numbered(0, "k", 50_000).freeze
  [
    Array.new(300) { |i| numbered(i, "a", 700) },
    Array.new(200) { |i| numbered(i, "é", 700) },
    Array.new(100) { |i| numbered(i, "ж", 700) },
    Array.new(50) { numbered(0, "d", 900) },
    Array.new(30) { ("\xE9".b * 2000).force_encoding("ISO-8859-1") },
    Array.new(10) { |i| numbered(i, "p", 100_000)[-5000..] },
    [kept_parent, kept_parent[-5000..], "\0\x01\x7f\"\\".dup],
  ]
end

dump(ARGV[0])
# On a stack of its own, so that no stale pointer keeps a temporary string alive.
$held = Thread.new { make_strings }.value
dump(ARGV[1])
puts ObjectSpace.memsize_of_all(String)
