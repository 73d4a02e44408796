# trace.rb WHOLE PART: dumps the heap, and then its traced objects. Some of them come from a source
# file whose name has a quote, which Ruby does not escape.
require "objspace"

ObjectSpace.trace_object_allocations_start
$spoilt = eval('Array.new(7) { "s" * 100 }', binding, 'a"b')
$held = Array.new(40) { "h" * 6000 }
GC.start
File.open(ARGV[0], "w") { |file| ObjectSpace.dump_all(output: file) }
File.open(ARGV[1], "w") { |file| ObjectSpace.dump_all(output: file, since: 0) }
