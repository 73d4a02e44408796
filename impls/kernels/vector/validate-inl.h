// Validating UTF-8 and counting its characters, in one pass.
//
// The method is Keiser and Lemire's: every error but a wrong number of continuation bytes shows in
// the first 12 bits of some pair of bytes, so three look-ups by nibble find it. Here the earlier
// bytes come from unaligned loads, so no step depends on the one before.
#if defined(STRBENCH_VECTOR_VALIDATE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STRBENCH_VECTOR_VALIDATE_INL_H
#undef STRBENCH_VECTOR_VALIDATE_INL_H
#else
#define STRBENCH_VECTOR_VALIDATE_INL_H
#endif

#include "impls/kernels/kernels.h"
#include "impls/kernels/vector/check-inl.h"
#include "impls/kernels/vector/lanes-inl.h"
#include "impls/kernels/vector/utf8_pairs.h"

HWY_BEFORE_NAMESPACE();
namespace strbench::HWY_NAMESPACE {

// Non-zero in each lane whose byte cannot follow the three before it.
HWY_INLINE Vec<Bytes> utf8_errors(Vec<Bytes> back3, Vec<Bytes> back2, Vec<Bytes> back1,
                                  Vec<Bytes> bytes) {
  const Bytes d;
  const auto look_up = [&](const utf8_pairs::Table& table, Vec<Bytes> nibbles) HWY_ATTR {
    return TableLookupBytes(LoadDup128(d, table.data()), nibbles);
  };
  const auto high_nibbles = [&](Vec<Bytes> v) HWY_ATTR {
    return And(BitCast(d, ShiftRight<4>(BitCast(Units(), v))), splat<0x0F>());
  };
  const auto findings = And(And(look_up(utf8_pairs::kByFirstHigh, high_nibbles(back1)),
                                look_up(utf8_pairs::kByFirstLow, And(back1, splat<0x0F>()))),
                            look_up(utf8_pairs::kBySecondHigh, high_nibbles(bytes)));
  // The top bit is set in a character's third and fourth bytes, the only ones that may, and must,
  // be the second of two continuation bytes.
  const auto late =
      Or(SaturatedSub(back2, splat<0xE0 - 0x80>()), SaturatedSub(back3, splat<0xF0 - 0x80>()));
  return Xor(findings, And(late, splat<utf8_pairs::kTwoContinuations>()));
}

HWY_INLINE Vec<Bytes> utf8_errors_at(const std::uint8_t* bytes) {
  const Bytes d;
  return utf8_errors(LoadU(d, bytes - 3), LoadU(d, bytes - 2), LoadU(d, bytes - 1),
                     LoadU(d, bytes));
}

// The same where there is nothing to load before the vector, which then follows zeros.
HWY_INLINE Vec<Bytes> utf8_errors_at_start(Vec<Bytes> bytes) {
  const Bytes d;
  const Repartition<std::uint32_t, Bytes> d32;
  const auto words = BitCast(d32, bytes);
  const auto previous = IndicesFromVec(d32, LoadU(d32, shuffles::kPreviousLane.data()));
  const auto before = IfThenZeroElse(FirstN(d32, 1), TableLookupLanes(words, previous));
  return utf8_errors(BitCast(d, Or(ShiftLeft<24>(words), ShiftRight<8>(before))),
                     BitCast(d, Or(ShiftLeft<16>(words), ShiftRight<16>(before))),
                     BitCast(d, Or(ShiftLeft<8>(words), ShiftRight<24>(before))), bytes);
}

HWY_INLINE Utf8Scan verdict(Vec<Bytes> errors, std::size_t count) {
  const Bytes d;
  if (AllTrue(d, Eq(errors, Zero(d)))) return {CodeRange::kValid, count};
  return {CodeRange::kBroken, 0};
}

// Scans at least a vector of text, which is ASCII before `i` and not at `i`.
HWY_NOINLINE inline Utf8Scan scan_from(const std::uint8_t* bytes, std::size_t size, std::size_t i) {
  const Bytes d;
  const std::size_t n = Lanes(d);
  const bool cut_short =
      bytes[size - 1] >= 0xC0 || bytes[size - 2] >= 0xE0 || bytes[size - 3] >= 0xF0;
  if (cut_short) return {CodeRange::kBroken, 0};

  const auto continuing = [&](std::size_t at)
                              HWY_ATTR { return is_continuation(d, LoadU(d, bytes + at)); };
  auto errors = Zero(d);
  std::size_t count = size;
  if (i < n) {
    errors = utf8_errors_at_start(LoadU(d, bytes));
    count -= CountTrue(d, continuing(0));
    i = n;
  }
  for (; i + 2 * n <= size; i += 2 * n) {
    // With the byte before them, since that may be waiting for a continuation.
    const auto all = Or3(LoadU(d, bytes + i - 1), LoadU(d, bytes + i), LoadU(d, bytes + i + n));
    if (AllFalse(d, is_high(d, all))) continue;
    errors = Or3(errors, utf8_errors_at(bytes + i), utf8_errors_at(bytes + i + n));
    count -= CountTrue(d, continuing(i)) + CountTrue(d, continuing(i + n));
  }
  if (i + n <= size) {
    errors = Or(errors, utf8_errors_at(bytes + i));
    count -= CountTrue(d, continuing(i));
    i += n;
  }
  if (i < size) {
    const auto seen = FirstN(d, i + n - size);
    const auto last = size >= n + 3 ? utf8_errors_at(bytes + size - n)
                                    : utf8_errors_at_start(LoadU(d, bytes + size - n));
    errors = Or(errors, IfThenZeroElse(seen, last));
    count -= CountTrue(d, AndNot(seen, continuing(size - n)));
  }
  return verdict(errors, count);
}

inline Utf8Scan scan_utf8(const char* text, std::size_t size) {
  const Bytes d;
  const std::uint8_t* bytes = lanes_of(text);
  if (size < Lanes(d)) {
    // A character that is cut short meets a zero of the padding.
    const auto padded = load_short(d, bytes, size);
    if (AllFalse(d, is_high(d, padded))) return {CodeRange::kAscii, size};
    return verdict(utf8_errors_at_start(padded), size - CountTrue(d, is_continuation(d, padded)));
  }
  const std::size_t ascii = first_high_byte<true>(bytes, size);
  if (ascii == size) return {CodeRange::kAscii, size};
  return scan_from(bytes, size, ascii);
}

}  // namespace strbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
