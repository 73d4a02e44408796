#include "workloads/inputs/trace.h"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "workloads/inputs/prose.h"
#include "workloads/inputs/unicode.h"

namespace strbench {
namespace {

// Small enough that a string which copies itself at every edit replays it in milliseconds.
constexpr std::size_t kStartingLength = 16384;
constexpr std::size_t kGeneratedPatches = 1000;

}  // namespace

std::vector<Patch> generate_trace(Random& random) {
  std::vector<Patch> patches;
  std::size_t length = 0;
  std::size_t cursor = 0;
  const auto insert = [&](std::u32string_view text) {
    patches.push_back({cursor, 0, to_utf8(text)});
    cursor += text.size();
    length += text.size();
  };
  const auto erase_back = [&](std::size_t wanted) {
    const std::size_t count = std::min(wanted, cursor);
    cursor -= count;
    length -= count;
    patches.push_back({cursor, count, ""});
  };

  insert(generate_prose("ascii", kStartingLength, random));
  const std::u32string keys = generate_prose("ascii", kGeneratedPatches, random);
  while (patches.size() < kGeneratedPatches) {
    if (patches.size() == 1 || random.below(25) == 0) cursor = random.below(length + 1);
    const std::size_t action = random.below(100);
    if (action < 76) {
      insert(keys.substr(patches.size(), 1));
    } else if (action < 98) {
      erase_back(1);
    } else if (action == 98) {
      erase_back(2 + random.below(80));
    } else {
      insert(generate_prose("ascii", 2 + random.below(80), random));
    }
  }
  return patches;
}

std::vector<Patch> parse_trace(const std::string& prepared) {
  std::istringstream in(prepared);
  std::vector<Patch> patches;
  while (in.peek() != std::istringstream::traits_type::eof()) {
    Patch& patch = patches.emplace_back();
    std::size_t bytes = 0;
    in >> patch.position >> patch.deleted >> bytes;
    patch.inserted.resize(std::min(bytes, prepared.size()));
    in.ignore().read(patch.inserted.data(), static_cast<std::streamsize>(patch.inserted.size()));
    if (!in) throw std::invalid_argument("the prepared trace is cut short or damaged");
  }
  return patches;
}

// Two stacks that meet at the cursor: the work follows the distance between edits.
std::string replay(const std::vector<Patch>& patches) {
  std::u32string before;
  std::u32string after_reversed;
  const auto move_over = [](std::u32string& from, std::u32string& to, std::size_t count) {
    if (count > from.size()) throw std::invalid_argument("a patch lies outside the document");
    to.append(from.rbegin(), from.rbegin() + static_cast<std::ptrdiff_t>(count));
    from.resize(from.size() - count);
  };
  for (const Patch& patch : patches) {
    const std::size_t end = patch.position + patch.deleted;
    if (end < before.size()) move_over(before, after_reversed, before.size() - end);
    if (end > before.size()) move_over(after_reversed, before, end - before.size());
    before.resize(patch.position);
    before += to_utf32(patch.inserted);
  }
  move_over(after_reversed, before, after_reversed.size());
  return to_utf8(before);
}

}  // namespace strbench
