// Where every input comes from. Whatever is drawn here enters the group's fingerprint.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "workloads/inputs/checksum.h"
#include "workloads/inputs/random.h"
#include "workloads/inputs/trace.h"

namespace strbench {

// The paths of the user's files, which the runner has decoded and checked, by name.
struct UserFiles {
  std::map<std::string, std::string, std::less<>> corpora;
  std::map<std::string, std::string, std::less<>> traces;
};

class Source {
 public:
  Source(std::uint64_t seed, UserFiles files) : random_(seed), files_(std::move(files)) {}

  // A number from 0 up to, and without, `bound`.
  std::size_t below(std::size_t bound);
  std::size_t between(std::size_t low, std::size_t high) { return low + below(high - low + 1); }

  // The next `length` characters of a built-in kind of text, or of a corpus, which wraps around.
  std::u32string text(std::string_view kind, std::size_t length);
  // One run of text cut into `count` pieces of UTF-8, so that a rare character stays rare.
  std::vector<std::string> pieces(std::string_view kind, std::size_t count, std::size_t shortest,
                                  std::size_t longest);
  // The non-empty lines of the whole text, as UTF-8.
  std::vector<std::string> lines(std::string_view kind);
  std::vector<Patch> trace(std::string_view name);

  // The size of the whole text or trace in bytes, roughly, without reading it.
  std::size_t text_bytes(std::string_view kind) const;
  std::size_t trace_bytes(std::string_view name) const;

  std::string fingerprint() const { return drawn_.hex(); }

 private:
  struct Corpus {
    std::string bytes;
    std::size_t offset = 0;
  };

  // Null for a built-in kind.
  Corpus* corpus(std::string_view kind);

  Random random_;
  UserFiles files_;
  std::map<std::string, Corpus, std::less<>> corpora_;
  Checksum drawn_;
};

}  // namespace strbench
