#include "workloads/inputs/source.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <stdexcept>

#include "impls/kernels/utf8.h"
#include "workloads/inputs/prose.h"
#include "workloads/inputs/unicode.h"

namespace strbench {
namespace {

// A built-in text's lines: too many for a branch predictor to learn their order.
constexpr std::size_t kLines = 3000;
constexpr std::size_t kShortestLine = 8;
constexpr std::size_t kLongestLine = 80;
// Above the size of any generated text or trace.
constexpr std::size_t kGeneratedBytes = kLines * kLongestLine * utf8::kMaxWidth;

std::string read_file(const std::string& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream file(path, std::ios::binary);
  if (bytes.empty() || !file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    throw std::invalid_argument("cannot read anything from " + path);
  }
  return bytes;
}

}  // namespace

std::size_t Source::below(std::size_t bound) {
  const std::size_t number = random_.below(bound);
  drawn_.add(number);
  return number;
}

Source::Corpus* Source::corpus(std::string_view kind) {
  const auto file = files_.corpora.find(kind);
  if (file == files_.corpora.end()) return nullptr;
  Corpus& corpus = corpora_[file->first];
  if (corpus.bytes.empty()) corpus.bytes = read_file(file->second);
  return &corpus;
}

std::u32string Source::text(std::string_view kind, std::size_t length) {
  std::u32string text;
  if (Corpus* from = corpus(kind)) {
    while (text.size() < length) {
      text += utf8::decode(&from->bytes[from->offset]);
      from->offset += utf8::width(from->bytes[from->offset]);
      if (from->offset >= from->bytes.size()) from->offset = 0;
    }
  } else {
    text = generate_prose(kind, length, random_);
  }
  drawn_.add(to_utf8(text));
  return text;
}

std::vector<std::string> Source::pieces(std::string_view kind, std::size_t count,
                                        std::size_t shortest, std::size_t longest) {
  std::vector<std::size_t> lengths(count);
  for (std::size_t& length : lengths) length = between(shortest, longest);
  const std::u32string whole = text(kind, std::reduce(lengths.begin(), lengths.end()));

  std::vector<std::string> pieces;
  pieces.reserve(count);
  std::u32string_view rest = whole;
  for (const std::size_t length : lengths) {
    pieces.push_back(to_utf8(rest.substr(0, length)));
    rest.remove_prefix(length);
  }
  return pieces;
}

std::vector<std::string> Source::lines(std::string_view kind) {
  const Corpus* from = corpus(kind);
  if (from == nullptr) return pieces(kind, kLines, kShortestLine, kLongestLine);

  std::vector<std::string> lines;
  const std::string_view bytes = from->bytes;
  for (std::size_t start = 0; start < bytes.size();) {
    const std::size_t end = std::min(bytes.find('\n', start), bytes.size());
    if (end > start) {
      drawn_.add(lines.emplace_back(bytes.substr(start, end - start)));
      drawn_.add("\n");
    }
    start = end + 1;
  }
  return lines;
}

std::vector<Patch> Source::trace(std::string_view name) {
  const auto file = files_.traces.find(name);
  if (file == files_.traces.end() && name != kGeneratedTrace) {
    throw std::invalid_argument("unknown trace " + std::string(name));
  }
  std::vector<Patch> patches =
      file == files_.traces.end() ? generate_trace(random_) : parse_trace(read_file(file->second));
  // A trace that starts from an empty document has nothing to do in its first patch.
  std::erase_if(patches, [](const Patch& p) { return p.deleted == 0 && p.inserted.empty(); });
  for (const Patch& patch : patches) {
    drawn_.add(patch.position);
    drawn_.add(patch.deleted);
    drawn_.add(patch.inserted);
  }
  return patches;
}

std::size_t Source::text_bytes(std::string_view kind) const {
  const auto file = files_.corpora.find(kind);
  return file == files_.corpora.end() ? kGeneratedBytes : std::filesystem::file_size(file->second);
}

std::size_t Source::trace_bytes(std::string_view name) const {
  const auto file = files_.traces.find(name);
  return file == files_.traces.end() ? kGeneratedBytes : std::filesystem::file_size(file->second);
}

}  // namespace strbench
