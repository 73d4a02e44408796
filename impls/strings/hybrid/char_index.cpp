#include "impls/strings/hybrid/char_index.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "impls/kernels/kernels.h"
#include "impls/kernels/utf8.h"

namespace strbench::hybrid {
namespace {

// Filling a row takes about ten times as long as scanning its run. But a run that is visited at all
// tends to be visited often.
constexpr std::uint32_t kVisitsForRow = 4;

}  // namespace

void CharIndex::extend(std::string_view text) {
  // The last run may be partial, so it is made again.
  if (end_.chars > 0) end_ = start_of(runs_in_use() - 1);
  const std::size_t length =
      end_.chars + kernels().count_utf8(text.data() + end_.bytes, text.size() - end_.bytes);
  const std::size_t runs = (length + kRunLength - 1) / kRunLength;
  if (runs > runs_.size()) runs_.resize(runs);
  if (rows_.empty()) {
    // A run needs a row of its own only if it has a continuation byte.
    rows_.reserve((1 + std::min(runs, text.size() - length)) * kRunLength);
    rows_.resize(kRunLength);
    std::iota(rows_.begin(), rows_.end(), 0);
  }

  const auto skip = [text](std::size_t from, std::size_t characters) {
    return from + kernels().offset_utf8(text.data() + from, text.size() - from, characters);
  };
  std::size_t start = skip(end_.bytes, 0);
  for (std::size_t number = end_.chars / kRunLength; number < runs; ++number) {
    const std::size_t next = skip(start, kRunLength);
    Run& run = runs_[number];
    const bool ascii = next - start == std::min(kRunLength, length - number * kRunLength);
    run.start = static_cast<std::uint32_t>(start);
    run.wait = ascii && run.row == 0 ? 0 : kVisitsForRow;
    start = next;
  }
  end_ = Point::of(text.size(), length);
}

void CharIndex::build(std::string_view text, std::size_t length) {
  end_ = {};
  extend(text);
  const char* const bytes = text.data();
  for (std::size_t position = 0; position < length; position += kRunLength) {
    for (std::uint32_t left = runs_[position / kRunLength].wait; left > 0; --left) {
      visit(bytes, position);
    }
  }
}

void CharIndex::cut(std::size_t offset) { end_ = mark_before_byte(offset); }

void CharIndex::visit(const char* text, std::size_t position) {
  const std::size_t number = position / kRunLength;
  Run& run = runs_[number];
  if (run.wait > 1) {
    --run.wait;
    return;
  }
  const std::size_t size =
      (number + 1 < runs_in_use() ? runs_[number + 1].start : end_.bytes) - run.start;
  if (size > kRunLength * utf8::kMaxWidth) return;
  if (run.row == 0) {
    rows_.resize(rows_.size() + kRunLength);
    run.row = rows_.size() / kRunLength - 1;
  }
  std::uint8_t* const row = &rows_[run.row * kRunLength];
  const char* const bytes = text + run.start;
  // This avoids a branch on each character's width. A continuation byte writes a wrong distance
  // into the next character's slot, and that character's first byte then overwrites it.
  for (std::size_t at = 0, found = 0; found < kRunLength && at < size; ++at) {
    const bool lead = !utf8::is_continuation(bytes[at]);
    row[found] = static_cast<std::uint8_t>(at);
    found += lead ? 1 : 0;
  }
  run.wait = 0;
}

Point CharIndex::mark_before_byte(std::size_t offset) const {
  if (offset >= end_.bytes) return end_;
  const std::span<const Run> runs(runs_.data(), runs_in_use());
  const auto after = std::ranges::upper_bound(runs, offset, {}, &Run::start);
  return after == runs.begin() ? Point{} : start_of(after - runs.begin() - 1);
}

}  // namespace strbench::hybrid
