// The vector types of one Highway target, and loads that stay inside a range of any length.
//
// Like every -inl.h file, this is compiled once for each target; the guard lets it in again.
#if defined(STRBENCH_VECTOR_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STRBENCH_VECTOR_LANES_INL_H
#undef STRBENCH_VECTOR_LANES_INL_H
#else
#define STRBENCH_VECTOR_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "impls/kernels/vector/shuffles.h"

// AVX-512's permutes and compression of bytes, which Highway 1.0 does not expose in full.
#define STRBENCH_HAS_VBMI (HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX3_DL)

HWY_BEFORE_NAMESPACE();
namespace strbench::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;

// At most 64 lanes, so that a mask fits a word.
using Bytes = CappedTag<std::uint8_t, 64>;
using Units = Repartition<std::uint16_t, Bytes>;
// Byte shuffles work within blocks of this size, on every target.
using Block = Full128<std::uint8_t>;

HWY_INLINE const std::uint8_t* lanes_of(const char* text) {
  return reinterpret_cast<const std::uint8_t*>(text);
}
HWY_INLINE std::uint8_t* lanes_of(char* text) { return reinterpret_cast<std::uint8_t*>(text); }
HWY_INLINE const std::uint16_t* lanes_of(const char16_t* text) {
  return reinterpret_cast<const std::uint16_t*>(text);
}
HWY_INLINE std::uint16_t* lanes_of(char16_t* text) {
  return reinterpret_cast<std::uint16_t*>(text);
}

// How far it is from `lanes` to the next vector boundary: from 1 to Lanes(d). A long loop starts
// there, since a vector that straddles two cache lines costs two accesses.
template <typename D, typename T>
HWY_INLINE std::size_t to_boundary(D d, const T* lanes) {
  return Lanes(d) - reinterpret_cast<std::uintptr_t>(lanes) / sizeof(T) % Lanes(d);
}

// Bit i is lane i.
template <typename D>
HWY_INLINE std::uint64_t bits_of(D d, Mask<D> mask) {
  std::uint64_t bits = 0;
  StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

// A constant for kernels that only read. It is not const, so that it stays an operand in memory:
// GCC would build it anew, in three instructions, inside any loop that is short of registers.
template <std::uint8_t kByte>
alignas(64) inline constinit auto repeated = [] {
  std::array<std::uint8_t, 64> bytes{};
  bytes.fill(kByte);
  return bytes;
}();

template <std::uint8_t kByte>
HWY_INLINE Vec<Bytes> splat() {
  return Load(Bytes(), repeated<kByte>.data());
}

// Signed comparisons of bytes, which every target has. So read, 0x80 is the least byte, then come
// the other continuation bytes, the lead bytes, and ASCII.
template <typename D>
HWY_INLINE Mask<D> signed_below(D d, Vec<D> bytes, Vec<D> limit) {
  const RebindToSigned<D> di;
  return RebindMask(d, Lt(BitCast(di, bytes), BitCast(di, limit)));
}
template <typename D>
HWY_INLINE Mask<D> is_high(D d, Vec<D> bytes) {
  return signed_below(d, bytes, Zero(d));
}
HWY_INLINE Mask<Bytes> is_continuation(Bytes d, Vec<Bytes> bytes) {
  return signed_below(d, bytes, splat<0xC0>());
}
template <typename D>
HWY_INLINE Mask<D> leads_four_bytes(D d, Vec<D> bytes) {
  return is_high(d, SaturatedSub(bytes, Set(d, 0xF0 - 0x80)));
}

// The 16-bit units that are below kLimit, a power of two.
template <unsigned kLimit, typename D>
HWY_INLINE Mask<D> below(D d, Vec<D> units) {
  return Eq(And(units, Set(d, 0x10000 - kLimit)), Zero(d));
}

// The low byte of each 16-bit lane: those of `front`, and then those of `back`.
template <typename D>
HWY_INLINE Vec<D> low_bytes(D d, Vec<D> front, Vec<D> back) {
#if HWY_TARGET == HWY_SVE_256 || HWY_TARGET == HWY_SVE2_128
  // Here Highway 1.0's ConcatEven takes whole vectors, however few lanes `d` has.
  const Half<D> half;
  const RepartitionToWide<D> wide;
  return Combine(d, TruncateTo(half, BitCast(wide, back)), TruncateTo(half, BitCast(wide, front)));
#else
  return ConcatEven(d, back, front);
#endif
}

// Drops the first `count` bytes, and fills up with zeros.
HWY_INLINE Vec<Block> slide_down(Vec<Block> bytes, std::size_t count) {
  return TableLookupBytesOr0(bytes, LoadU(Block(), shuffles::kSlide.data() + count));
}

template <typename Word>
HWY_INLINE std::uint64_t load_word(const std::uint8_t* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// Without masked loads, two overlapping loads cover any length between two powers of two.
template <typename D>
HWY_INLINE Vec<D> load_short_bytes(D d, const std::uint8_t* bytes, std::size_t count) {
  if constexpr (HWY_MEM_OPS_MIGHT_FAULT == 0) {
    return MaskedLoad(FirstN(d, count), d, bytes);
  } else if constexpr (MaxLanes(D()) > 16) {
    const Half<D> half;
    const std::size_t n = Lanes(half);
    if (count < n) return ZeroExtendVector(d, load_short_bytes(half, bytes, count));
    if constexpr (MaxLanes(D()) == 32) {
      return Combine(d, slide_down(LoadU(half, bytes + count - n), 2 * n - count),
                     LoadU(half, bytes));
    } else {
      return Combine(d, load_short_bytes(half, bytes + n, count - n), LoadU(half, bytes));
    }
  } else {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    if (MaxLanes(D()) > 8 && count >= 8) {
      low = load_word<std::uint64_t>(bytes);
      high = load_word<std::uint64_t>(bytes + count - 8) >> 8 >> 8 * (15 - count);
    } else if (count >= 4) {
      low = load_word<std::uint32_t>(bytes) | load_word<std::uint32_t>(bytes + count - 4)
                                                  << 8 * (count - 4);
    } else if (count > 0) {
      low = bytes[0] | bytes[count / 2] << 8 * (count / 2) | bytes[count - 1] << 8 * (count - 1);
    }
    const Repartition<std::uint64_t, D> d64;
    if constexpr (MaxLanes(D()) == 8) {
      return BitCast(d, Set(d64, low));
    } else {
      return BitCast(d, InterleaveLower(d64, Set(d64, low), Set(d64, high)));
    }
  }
}

// Whether load_short takes this many lanes: fewer than a vector's, or with masks all of them.
template <typename D>
HWY_INLINE bool fits_one_load(D d, std::size_t count) {
  return count < Lanes(d) + (HWY_MEM_OPS_MIGHT_FAULT == 0 ? 1 : 0);
}

// The first `count` lanes, and then zeros.
template <typename D>
HWY_INLINE Vec<D> load_short(D d, const TFromD<D>* lanes, std::size_t count) {
  return BitCast(
      d, load_short_bytes(Repartition<std::uint8_t, D>(),
                          reinterpret_cast<const std::uint8_t*>(lanes), count * sizeof *lanes));
}

}  // namespace strbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
