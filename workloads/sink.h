// Where a workload puts its output, and how it tells the worker's instruments where to look.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>

namespace strbench {

class Sink;

// Listens to a sink for as long as it lives. The worker makes one during untimed passes only.
class Probe {
 public:
  explicit Probe(Sink& sink);
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;
  virtual ~Probe();

  virtual void holding(std::size_t /*handle_bytes*/) {}
  virtual void metric(std::string_view /*name*/, double /*value*/) {}
  virtual void note(std::string_view /*text*/) {}
  virtual void lap() {}
  virtual void stretch(std::string_view /*kind*/, const std::function<void()>& step) { step(); }

 private:
  Sink& sink_;
};

// Tells how many bytes a function leaves allocated.
using Scale = std::size_t (*)(const std::function<void()>&);

class Sink {
 public:
  // Above malloc's mmap threshold, so that the buffer lies outside the contenders' heap. Pages that
  // are never written cost nothing.
  static constexpr std::size_t kFirstCapacity = std::size_t{64} << 20;

  explicit Sink(Scale scale = nullptr);
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  ~Sink();

  // The untimed first iteration makes the buffer large enough for the timed ones.
  void text(std::string_view bytes) {
    if (bytes.size() > capacity_ - size_) [[unlikely]]
      grow(bytes.size());
    if (!bytes.empty()) std::memcpy(bytes_ + size_, bytes.data(), bytes.size());
    size_ += bytes.size();
  }
  template <typename S>
  void write(const S& string) {
    string.write_utf8([this](std::string_view chunk) { text(chunk); });
  }
  // Kept in binary, so that formatting stays out of the timer.
  void number(std::int64_t value) { numbers_.at(number_count_++) = value; }
  void count(std::size_t value) { number(static_cast<std::int64_t>(value)); }

  // Marks the moment at which retained bytes are read. Name the handles that are not on the heap.
  template <typename... Handles>
  void holding(const Handles&... /*handles*/) {
    if (probe_ != nullptr) probe_->holding((sizeof(Handles) + ... + 0));
  }
  // A figure for the `metrics` column. It is no part of the output.
  void metric(std::string_view name, double value) {
    if (probe_ != nullptr) probe_->metric(name, value);
  }
  // A caveat for this contender's row.
  void note(std::string_view text) {
    if (probe_ != nullptr) probe_->note(text);
  }
  // Marks the start of the first operation and the end of each, to get their latencies.
  void lap() {
    if (probe_ != nullptr) probe_->lap();
  }
  // For Work::profile: runs `step`, and counts its time towards the metric `share.KIND`. It may be
  // called once more, to measure the cost of calling it, and must then find nothing left to do.
  void stretch(std::string_view kind, const std::function<void()>& step) {
    probe_ != nullptr ? probe_->stretch(kind, step) : step();
  }
  // For the first iteration only, since weighing is slow. The sink must have been given a scale.
  std::size_t weigh(const std::function<void()>& build) const { return scale_(build); }

  void clear() { size_ = number_count_ = 0; }

  // The text, then the numbers in decimal with spaces between them.
  std::string output() const;
  // The CRC-32 of output(), as 8 hex digits.
  std::string digest() const;

 private:
  friend class Probe;

  void grow(std::size_t extra);
  std::string formatted_numbers() const;

  char* bytes_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  Probe* probe_ = nullptr;
  Scale scale_;
  std::size_t number_count_ = 0;
  std::array<std::int64_t, 8> numbers_{};
};

}  // namespace strbench
