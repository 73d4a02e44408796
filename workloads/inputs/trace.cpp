#include "workloads/inputs/trace.h"

#include <algorithm>
#include <span>
#include <sstream>
#include <stdexcept>

#include "workloads/inputs/prose.h"
#include "workloads/inputs/unicode.h"

namespace strbench {
namespace {

// Small enough that a string which copies itself at every edit replays it in milliseconds.
constexpr std::size_t kStartingLength = 16384;
constexpr std::size_t kGeneratedPatches = 1000;

// A run of the document as it was before some patches, or of the text that patches inserted.
struct Piece {
  bool is_inserted;
  std::size_t start;
  std::size_t length;
};
// The document after those patches. No patch moves text, so its old runs are in order.
using Pieces = std::vector<Piece>;

// Rewrites the old runs of `later` as the pieces of `earlier` that they cover.
Pieces chain(const Pieces& earlier, const Pieces& later) {
  Pieces chained;
  auto source = earlier.begin();
  std::size_t source_start = 0;
  for (const Piece& piece : later) {
    if (piece.is_inserted) {
      chained.push_back(piece);
      continue;
    }
    for (std::size_t at = piece.start, end = at + piece.length; at < end;) {
      for (; source_start + source->length <= at; ++source) source_start += source->length;
      const std::size_t stop = std::min(end, source_start + source->length);
      chained.push_back({source->is_inserted, source->start + (at - source_start), stop - at});
      at = stop;
    }
  }
  return chained;
}

struct Replay {
  std::u32string inserted;
  std::size_t length = 0;

  Pieces apply(const Patch& patch) {
    if (patch.position > length || patch.deleted > length - patch.position) {
      throw std::invalid_argument("a patch lies outside the document");
    }
    const std::size_t end = patch.position + patch.deleted;
    const std::size_t tail = length - end;
    const std::u32string text = to_utf32(patch.inserted);
    inserted += text;
    length = patch.position + text.size() + tail;
    return {{false, 0, patch.position},
            {true, inserted.size() - text.size(), text.size()},
            {false, end, tail}};
  }

  // NOLINTNEXTLINE(misc-no-recursion): each level halves the patches.
  Pieces compose(std::span<const Patch> patches) {
    if (patches.size() == 1) return apply(patches.front());
    const std::size_t half = patches.size() / 2;
    const Pieces earlier = compose(patches.first(half));
    return chain(earlier, compose(patches.subspan(half)));
  }
};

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

// Editing one string would take quadratic time on a trace that jumps about.
std::string replay(const std::vector<Patch>& patches) {
  if (patches.empty()) return {};
  Replay state;
  std::u32string text;
  for (const Piece& piece : state.compose(patches)) {
    text.append(state.inserted, piece.start, piece.length);
  }
  return to_utf8(text);
}

}  // namespace strbench
