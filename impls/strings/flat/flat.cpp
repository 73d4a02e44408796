#include "impls/strings/flat/flat.h"

#include <algorithm>
#include <array>
#include <string>

#include "impls/strings/shared/fill_repeated.h"
#include "impls/strings/shared/search.h"

namespace strbench {
namespace {

struct Walked {
  std::size_t bytes = 0;
  std::size_t characters = 0;
};

// Steps over up to `most` characters that may be broken. As in MRI, ASCII goes a word at a time.
Walked walk(std::string_view bytes, std::size_t most) {
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  const auto is_ascii_word = [](const char* start) {
    std::uint64_t word = 0;
    std::memcpy(&word, start, kWord);
    return (word & 0x8080808080808080) == 0;
  };
  Walked walked;
  while (walked.characters < most && walked.bytes < bytes.size()) {
    const std::string_view rest = bytes.substr(walked.bytes);
    if (std::min(rest.size(), most - walked.characters) >= kWord && is_ascii_word(&rest.front())) {
      walked.bytes += kWord;
      walked.characters += kWord;
    } else {
      walked.bytes += std::max<std::size_t>(utf8::valid_width(rest), 1);
      ++walked.characters;
    }
  }
  return walked;
}

}  // namespace

template <typename Heap>
std::string_view FlatString<Heap>::walk_to(std::size_t position, std::size_t count) const {
  const Walked head = walk(bytes_.view(), position);
  if (head.characters < position) throw_out_of_range();
  const std::string_view rest = bytes_.view().substr(head.bytes);
  return rest.substr(0, walk(rest, count).bytes);
}

template <typename Heap>
char32_t FlatString<Heap>::walk_to_character(std::size_t index) const {
  const std::string_view character = walk_to(index, 1);
  if (character.empty()) throw_out_of_range();
  return broken_utf8::decode(character);
}

template <typename Heap>
std::size_t FlatString<Heap>::find(const FlatString& needle, std::size_t from) const {
  if (!are_compatible(*this, needle) || needle.byte_size() > byte_size()) return kNotFound;
  const bool broken =
      needle.encoding_ == Encoding::kUtf8 && needle.code_range() == CodeRange::kBroken;
  // MRI checks any position but 0 against both lengths, and so has to count the whole text.
  if (from != 0) {
    const std::size_t total = length();
    if (from > total || needle.length() > total - from) return kNotFound;
  }
  if (!must_walk() || broken) return characters().find(needle.characters(), from);
  // Counting finds the code range, so this search is from the start.
  const std::size_t match = search::first(bytes_.view(), needle.bytes_.view());
  return match == kNotFound ? match : walk(bytes_.view().substr(0, match), match).characters;
}

template <typename Heap>
Measure FlatString<Heap>::scan() const {
  const Measure found = measure(bytes_.view(), encoding_);
  range_.set(found.range);
  return found;
}

template <typename Heap>
FlatString<Heap> FlatString<Heap>::repeat(std::size_t times) const {
  const std::size_t size = checked_product(byte_size(), times, Bytes::kMaxSize);
  if (size == 0) return FlatString(encoding_, CodeRange::kAscii);
  if (times == 1) return *this;
  FlatString result(encoding_, joined_range(range_.get(), range_.get()), size);
  fill_repeated(bytes_.view(), result.bytes_.data(), size);
  return result;
}

template <typename Heap>
void FlatString<Heap>::append_by_general_rules(const FlatString& tail) {
  if (tail.byte_size() == 0) return;
  const Encoding encoding = joined_encoding(*this, tail);
  const CodeRange mine = byte_size() == 0 ? CodeRange::kAscii : range_.get();
  // The tail is scanned only if this string's code range is known, so that it stays known.
  const CodeRange range =
      mine == CodeRange::kUnknown ? mine : joined_range(mine, tail.code_range());
  bytes_.append(tail.bytes_.view());
  encoding_ = encoding;
  range_.set(range);
}

template <typename Heap>
void FlatString<Heap>::splice(std::size_t position, std::size_t count,
                              const FlatString& replacement) {
  // MRI counts the whole text to check the position, however near the start that is.
  count = clamped_count(position, count, length());
  const std::string_view removed = characters().substring(position, count);
  const Encoding encoding = joined_encoding(*this, replacement);
  // MRI carries the code range through an edit of ASCII text only.
  const CodeRange range =
      range_.get() == CodeRange::kAscii ? replacement.code_range() : CodeRange::kUnknown;
  bytes_.replace(removed.data() - bytes_.data(), removed.size(), replacement.bytes_.view());
  encoding_ = encoding;
  range_.set(range);
}

template <typename Heap>
CodeRange FlatString<Heap>::range_after_write(std::size_t offset, std::uint8_t byte) const {
  // The answer if the write breaks no character. After an ASCII byte is written the text may be all
  // ASCII, and only a scan could tell.
  const CodeRange if_intact = byte < 0x80 ? CodeRange::kUnknown : CodeRange::kValid;
  if (encoding_ == Encoding::kBinary) return if_intact;

  const std::size_t start = broken_utf8::character_start(bytes_.view(), offset);
  std::array<char, utf8::kMaxWidth> character{};
  const std::size_t size = bytes_.view().copy(character.data(), character.size(), start);
  const std::size_t old_width = utf8::width(character[0]);
  character[offset - start] = static_cast<char>(byte);
  const std::size_t new_width = utf8::valid_width({character.data(), size});
  if (new_width == 0) return CodeRange::kBroken;
  return new_width == old_width ? if_intact : CodeRange::kUnknown;
}

template <typename Heap>
void FlatString<Heap>::describe(Outline& outline) const {
  // Not scan(), which would change the cache that is being shown.
  const Measure found = measure(bytes_.view(), encoding_);
  const Heap* heap = bytes_.heap();
  Outline::Part part{.kind = "embedded",
                     .width = std::string(width_name(encoding_, found.range)),
                     .length = found.length,
                     .block = heap == nullptr ? nullptr : heap->block(),
                     .detail = "capacity " + std::to_string(bytes_.capacity())};
  if (heap != nullptr) part.kind = "buffer";
  if (heap != nullptr && heap->frozen()) {
    part.kind = "shared";
    part.detail = "offset " + std::to_string(heap->offset());
  }
  if (range_.get() == CodeRange::kUnknown) part.detail += ", code range not cached";
  outline.add(std::move(part));
}

template <typename Heap>
void FlatString<Heap>::check_invariants() const {
  require_invariant(byte_size() <= bytes_.capacity(), "the bytes fit their storage");
  require_invariant(bytes_.data()[byte_size()] == '\0', "the bytes end in a NUL");
  const CodeRange range = range_.get();
  require_invariant(
      range == CodeRange::kUnknown || range == measure(bytes_.view(), encoding_).range,
      "a cached code range is true");
  if constexpr (Heap::kShares) {
    const Heap* heap = bytes_.heap();
    require_invariant(
        heap == nullptr || heap->frozen() || (heap->root->count.unique() && heap->offset() == 0),
        "a shared buffer is frozen");
  }
}

template class FlatString<OwnedHeap>;
template class FlatString<SharedHeap<PlainCount>>;
template class FlatString<SharedHeap<AtomicCount>>;

}  // namespace strbench
