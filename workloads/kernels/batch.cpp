#include "workloads/kernels/batch.h"

#include <algorithm>

namespace strbench::kernel_workloads {
namespace {

constexpr std::size_t kLine = 64;
constexpr std::size_t kPage = 4096;
// Short inputs differ from call to call, as real ones do, and all stay in the first-level cache.
constexpr std::size_t kMaxCalls = 32;
constexpr std::size_t kDistinctBytes = 4096;
// Enough to hide the cost of starting an iteration.
constexpr std::size_t kBytesPerIteration = 1 << 16;

constexpr std::size_t round_up(std::size_t size, std::size_t step) {
  return (size + step - 1) / step * step;
}

}  // namespace

Batch::Batch(const Params& params, Purpose purpose, std::size_t variant,
             const std::function<Case()>& make)
    : purpose_(purpose), variant_(variant) {
  const std::size_t size = params.number("size");
  const std::size_t offset = params.number("offset");
  cases_.resize(std::clamp<std::size_t>(kDistinctBytes / size, 1, kMaxCalls));
  std::ranges::generate(cases_, make);
  rounds_ = std::max<std::size_t>(1, kBytesPerIteration / (size * cases_.size()));

  // Each range gets whole cache lines, and a spare one for peers that write past their result.
  const auto room = [&](const std::string& bytes) {
    return bytes.empty() ? 0 : round_up(offset + bytes.size(), kLine) + kLine;
  };
  std::size_t first_room = 0;
  std::size_t other_room = 0;
  for (const Case& each : cases_) {
    first_room += room(each.first);
    other_room += room(each.second) + room(each.output);
  }
  // A load can be held up by a store to the same place in another page, so the other ranges start
  // half a page on.
  first_room = round_up(first_room, kPage) + kPage / 2;
  storage_.resize(kPage + first_room + other_room + kLine);
  const auto address = reinterpret_cast<std::uintptr_t>(storage_.data());
  char* first = storage_.data() + (round_up(address, kPage) - address) + offset;
  char* other = first + first_room;

  for (const Case& each : cases_) {
    std::ranges::copy(each.first, first);
    std::ranges::copy(each.second, other);
    char* out = other + room(each.second);
    calls_.push_back({first, each.first.size(), other, each.second.size(), each.index, out});
    first += room(each.first);
    other = out + room(each.output);
  }
}

void Batch::wipe_outputs() const {
  for (std::size_t i = 0; i < calls_.size(); ++i)
    std::fill_n(calls_[i].out, cases_[i].output.size(), 0);
}

void Batch::write_result(std::size_t sum_of_answers, Sink& sink) const {
  sink.count(sum_of_answers);
  if (purpose_ == Purpose::kTimed) return;
  for (std::size_t i = 0; i < calls_.size(); ++i)
    sink.text({calls_[i].out, cases_[i].output.size()});
}

void Batch::write_expected(Sink& sink) const {
  std::size_t sum = 0;
  for (const Case& each : cases_) {
    sum += each.answer;
    if (purpose_ == Purpose::kCheck) sink.text(each.output);
  }
  sink.count(rounds_ * sum);
}

}  // namespace strbench::kernel_workloads
