#include "impls/kernels/word.h"

#include <cstring>

#include "impls/kernels/scalar.h"

namespace strbench {
namespace {

using Word = std::uint64_t;
constexpr std::size_t kWordBytes = sizeof(Word);
constexpr Word kLowBits = 0x0101010101010101;

Word load(const char* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, kWordBytes);
  return word;
}

// A byte starts a character if its top bit is clear or its next bit is set.
std::size_t count_starts(Word word) {
  const Word starts = (~word >> 7 | word >> 6) & kLowBits;
  // The product's top byte is the sum of all eight.
  return starts * kLowBits >> 56;
}

// A number of bytes that are all ASCII, and after which a word is not or none is left.
std::size_t ascii_words(const char* bytes, std::size_t size) {
  std::size_t i = 0;
  while (i + kWordBytes <= size && (load(bytes + i) & kLowBits << 7) == 0) i += kWordBytes;
  return i;
}

bool is_ascii(const char* bytes, std::size_t size) {
  const std::size_t i = ascii_words(bytes, size);
  return scalar::is_ascii(bytes + i, size - i);
}

Utf8Scan scan_utf8(const char* bytes, std::size_t size) {
  const std::size_t i = ascii_words(bytes, size);
  Utf8Scan scan = scalar::scan_utf8(bytes + i, size - i);
  if (scan.range != CodeRange::kBroken) scan.count += i;
  return scan;
}

std::size_t count_utf8(const char* bytes, std::size_t size) {
  std::size_t count = 0;
  std::size_t i = 0;
  for (; i + kWordBytes <= size; i += kWordBytes) count += count_starts(load(bytes + i));
  return count + scalar::count_utf8(bytes + i, size - i);
}

std::size_t offset_utf8(const char* bytes, std::size_t size, std::size_t index) {
  std::size_t i = 0;
  for (; i + kWordBytes <= size && index >= kWordBytes; i += kWordBytes) {
    index -= count_starts(load(bytes + i));
  }
  return i + scalar::offset_utf8(bytes + i, size - i, index);
}

}  // namespace

Kernels word_kernels() {
  Kernels table = scalar::kKernels;
  table.is_ascii = is_ascii;
  table.scan_utf8 = scan_utf8;
  table.count_utf8 = count_utf8;
  table.offset_utf8 = offset_utf8;
  return table;
}

}  // namespace strbench
