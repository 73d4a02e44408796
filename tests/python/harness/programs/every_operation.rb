# With every_operation.py, this makes a replay use every opcode.
require "strscan"

# strbench: start
["plain words", "é😀 я😁"].each do |text|
  line = +""
  4.times { line << text }
  puts line
  line << "😀"
  puts line.bytesize, line.getbyte(4), line[-1].ord, line.byteslice(text.bytesize, text.bytesize)
  scanner = StringScanner.new(line)
  puts scanner.scan(/\S+/), scanner.scan(/\s+/)
end
