// Where memory is tight, smaller strings mean fewer misses.
#pragma once

#include <cstdint>
#include <list>

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct CacheBudget {
  static constexpr std::string_view kName = "cache.budget";
  static constexpr std::string_view kBaseline = "std";
  static constexpr std::size_t kValues = 500;
  static constexpr std::size_t kRequests = 8000;

  static Spec spec() {
    return {
        .question = "How often does a cache of strings miss, under a fixed budget of bytes?",
        .unit = "request",
        .timed =
            "Requests, skewed towards a few of 500 values of 32 to 256 characters, to a "
            "least-recently-used cache that starts empty. A miss costs only a decode.",
        .parameters = {Parameter::number("budget", "KiB", "16,32,64,128,256", 1, 1 << 20),
                       Parameter::text()},
        // In 1,024 KiB nothing is ever evicted, so every string does the same work.
        .groups = {"budget=64 text=mostly-ascii,cjk", "budget=1024 text=mostly-ascii"},
        .focus = "miss_percent",
        // The String Density note's three heaps, each an eighth of the size.
        .ports = {.groups = {"budget=64,1024 text=mostly-ascii"},
                  .count_characters = true,
                  .heaps_mib = {64, 128, 512}},
    };
  }

  struct Input {
    std::vector<std::string> values;
    std::size_t budget = 0;
    std::vector<std::uint32_t> requests;
  };

  static Input input(const Params& params, Source& source) {
    Input input{source.pieces(params.word("text"), kValues, 32, 256), params.number("budget")
                                                                          << 10};
    while (input.requests.size() < kRequests) {
      input.requests.push_back(static_cast<std::uint32_t>(source.below(1 + source.below(kValues))));
    }
    return input;
  }
  static Export exported(const Input& input) {
    const std::vector<std::size_t> requests(input.requests.begin(), input.requests.end());
    return {.texts = {{"values", input.values}},
            .numbers = {{"budget", {input.budget}}, {"requests", requests}}};
  }
  static std::size_t operations(const Input& /*input*/) { return kRequests; }
  static void reference(const Input& input, Sink& sink) {
    std::size_t total = 0;
    for (const std::uint32_t key : input.requests) total += to_utf32(input.values[key]).back();
    sink.count(total);
  }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : input_(input) {}

    void run(Sink& sink) {
      if (weights_.empty()) weigh_entries(sink);
      Entries recent_first;
      std::vector<typename Entries::iterator> places(kValues, recent_first.end());
      std::size_t used = 0;
      std::size_t misses = 0;
      std::size_t total = 0;
      for (const std::uint32_t key : input_.requests) {
        if (places[key] == recent_first.end()) {
          places[key] = load(key, recent_first);
          used += weights_[key];
          ++misses;
        } else {
          recent_first.splice(recent_first.begin(), recent_first, places[key]);
        }
        total += recent_first.front().value.last();
        for (; used > input_.budget; recent_first.pop_back()) {
          used -= weights_[recent_first.back().key];
          places[recent_first.back().key] = recent_first.end();
        }
      }
      sink.holding();
      sink.metric("miss_percent", 100.0 * static_cast<double>(misses) / kRequests);
      sink.count(total);
    }

   private:
    struct Entry {
      std::uint32_t key;
      S value;
    };
    using Entries = std::list<Entry>;

    typename Entries::iterator load(std::uint32_t key, Entries& entries) const {
      return entries.insert(entries.begin(), {key, S::from_utf8(input_.values[key])});
    }

    // An entry weighs what it asks the allocator for: its list node, with the handle, and the
    // storage.
    [[gnu::cold]] void weigh_entries(const Sink& sink) {
      weights_.reserve(kValues);
      Entries all;
      for (std::uint32_t key = 0; key < kValues; ++key) {
        const auto add = [&] { load(key, all); };
        weights_.push_back(static_cast<std::uint32_t>(sink.weigh(std::cref(add))));
      }
    }

    const Input& input_;
    std::vector<std::uint32_t> weights_;
  };
};

}  // namespace strbench::strings
