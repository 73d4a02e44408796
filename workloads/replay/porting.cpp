#include "workloads/replay/porting.h"

#include <algorithm>

#include "workloads/inputs/packed_file.h"
#include "workloads/replay/reader.h"
#include "workloads/replay/utf16_units.h"
#include "workloads/workload.h"

namespace strbench::recorded {
namespace {

static_assert(static_cast<int>(Opcode::kWriteBytes) == 43,
              "the replayers in workloads/runtimes/ know the opcodes by number");

constexpr std::size_t kMostInstructions = 2'000'000;
// These two keep every number a small integer, even in V8. The first stands for kNone.
constexpr std::uint32_t kEnd = (1U << 30) - 1;
constexpr std::uint64_t kTotalMask = (1U << 25) - 1;

// With one byte more, so that it is never empty and no literal is its tail, which MRI would share.
std::string hex_of(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const char byte : bytes) {
    hex += kDigits[static_cast<std::uint8_t>(byte) >> 4];
    hex += kDigits[static_cast<std::uint8_t>(byte) & 15];
  }
  return hex + "00";
}

Export export_of(const Program& program) {
  Export contents{
      .texts = {{"contents", {hex_of(program.contents)}}},
      .numbers = {{"start", {program.start}},
                  {"fullest", {program.fullest}},
                  {"registers", {program.registers}},
                  {"slots", {std::max(program.cursors, program.builders)}}},
      .output = program.expected.output + std::to_string(program.expected.total & kTotalMask)};
  std::vector<std::size_t>& code = contents.numbers["code"];
  for (const Instruction& i : program.code) {
    code.insert(code.end(), {static_cast<std::size_t>(i.opcode), i.flags});
    for (const std::uint32_t field : {i.a, i.b, i.c, i.d}) code.push_back(std::min(field, kEnd));
  }
  std::vector<std::size_t>& lists = contents.numbers["lists"];
  for (const std::uint32_t number : program.lists) lists.push_back(std::min(number, kEnd));
  return contents;
}

bool has_astral_text(const Program& program) {
  return std::ranges::any_of(program.contents,
                             [](char byte) { return static_cast<std::uint8_t>(byte) >= 0xF0; });
}

}  // namespace

Export export_program(const Program& program, const std::string& path) {
  if (program.code.size() > kMostInstructions) {
    throw Unsupported("a real runtime replays at most 2 million operations");
  }
  Export contents = export_of(program);
  // Such a character could also be put together by `setbyte`.
  if (has_astral_text(program) || program.summary.counts.contains("setbyte")) {
    contents.in_utf16_units = [path] {
      PackedFile file(path);
      return export_of(lower_in_utf16_units(read([&file] { return file.next(); }, {})));
    };
  }
  return contents;
}

}  // namespace strbench::recorded
