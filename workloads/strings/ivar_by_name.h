// Menard's case for interning: a call such as send(name) guards its cache with the name.
#pragma once

#include <algorithm>

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct IvarByName {
  static constexpr std::string_view kName = "ivar.by_name";
  static constexpr std::string_view kBaseline = "rope";
  static constexpr std::size_t kMethods = 4;
  static constexpr std::size_t kCalls = 64;

  static Spec spec() {
    return {
        .question = "What does it cost to guard a method cache with a name, interned or not?",
        .unit = "call",
        .timed =
            "Comparing the name with the cache's 4 names in turn until one matches. They "
            "differ only in their last character. Interning is done beforehand.",
        .parameters = {Parameter::choice("interned", "whether the names are interned", "0,1"),
                       Parameter::number("size", "characters in a name", "8,24,256,4096", 1,
                                         1 << 20)},
        .groups = {"size=24 interned=0,1", "size=4096 interned=1,0"},
    };
  }

  struct Input {
    std::vector<std::string> names;
    bool interned = false;
  };

  static Input input(const Params& params, Source& source) {
    const std::string stem = to_utf8(source.text("ascii", params.number("size") - 1));
    return {{stem + "?", stem + "!", stem + "=", stem + "_"}, params.number("interned") == 1};
  }
  static std::size_t operations(const Input& /*input*/) { return kCalls; }
  static void reference(const Input& /*input*/, Sink& sink) {
    std::size_t total = 0;
    for (std::size_t call = 0; call < kCalls; ++call) total += call * (call % kMethods);
    sink.count(total);
  }

  template <Text S>
  struct Names {
    explicit Names(const Input& input) {
      if (input.interned) throw Unsupported("it cannot intern strings");
    }
    void intern(std::vector<S>& /*names*/) {}
  };

  template <InternedText S>
  struct Names<S> {
    explicit Names(const Input& /*input*/) {}
    void intern(std::vector<S>& names) {
      for (S& name : names) name = table.intern(name);
    }

    typename S::InternTable table;
  };

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input)
        : names_(input),
          cached_(prebuilt_all<S>(input.names)),
          sent_(prebuilt_all<S>(input.names)) {
      if (!input.interned) return;
      names_.intern(cached_);
      names_.intern(sent_);
    }

    void run(Sink& sink) {
      std::size_t total = 0;
      for (std::size_t call = 0; call < kCalls; ++call) {
        clobber();
        const S& name = sent_[call % kMethods];
        std::size_t entry = 0;
        while (entry < kMethods && cached_[entry] != name) ++entry;
        total += call * entry;
      }
      sink.count(total);
      sink.holding();
    }

   private:
    Names<S> names_;
    std::vector<S> cached_;
    std::vector<S> sent_;
  };
};

}  // namespace strbench::strings
