// Substring search: test three of the needle's units at every position, and compare the whole
// needle only where all three match.
#if defined(STRBENCH_VECTOR_FIND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STRBENCH_VECTOR_FIND_INL_H
#undef STRBENCH_VECTOR_FIND_INL_H
#else
#define STRBENCH_VECTOR_FIND_INL_H
#endif

#include <bit>

#include "impls/kernels/kernels.h"
#include "impls/kernels/vector/check-inl.h"
#include "impls/kernels/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace strbench::HWY_NAMESPACE {

// The first of the three units. One that equals the last would pass all through a run of that
// unit, and a UTF-8 lead byte is much the same throughout a script.
template <typename T>
HWY_INLINE std::size_t first_probe(const T* needle, std::size_t length) {
  for (std::size_t i = 0; i + 2 < length; ++i) {
    const bool lead = sizeof(T) == 1 && needle[i] >= 0xC0;
    if (!lead && needle[i] != needle[length - 1]) return i;
  }
  return 0;
}

template <typename T>
HWY_INLINE std::size_t middle_probe(const T* needle, std::size_t first, std::size_t last) {
  const std::size_t middle = (first + last) / 2;
  return sizeof(T) == 1 && needle[middle] >= 0xC0 && middle < last ? middle + 1 : middle;
}

// The first of the candidates, which are bits counted from `start`, that is a whole match.
template <typename T>
HWY_INLINE std::size_t first_match(const T* text, std::size_t start, std::uint64_t candidates,
                                   const T* needle, std::size_t length) {
  for (; candidates != 0; candidates &= candidates - 1) {
    const std::size_t i = start + std::countr_zero(candidates);
    const std::size_t size = length * sizeof(T);
    if (first_difference<false>(reinterpret_cast<const std::uint8_t*>(text + i),
                                reinterpret_cast<const std::uint8_t*>(needle), size) == size) {
      return i;
    }
  }
  return kNotFound;
}

template <typename T>
HWY_INLINE std::size_t find_lanes(const T* text, std::size_t size, const T* needle,
                                  std::size_t length) {
  const Repartition<T, Bytes> d;
  const std::size_t n = Lanes(d);
  const std::size_t positions = size - length + 1;
  const std::size_t first = first_probe(needle, length);
  const std::size_t last = length - 1;
  const std::size_t middle = middle_probe(needle, first, last);
  const auto first_unit = Set(d, needle[first]);
  const auto middle_unit = Set(d, needle[middle]);
  const auto last_unit = Set(d, needle[last]);
  const auto probe = [&](auto load) HWY_ATTR {
    return And(And(Eq(load(first), first_unit), Eq(load(middle), middle_unit)),
               Eq(load(last), last_unit));
  };

  if (positions < n) {
    const auto found =
        probe([&](std::size_t k) HWY_ATTR { return load_short(d, text + k, positions); });
    return first_match(text, 0, bits_of(d, And(found, FirstN(d, positions))), needle, length);
  }

  const auto candidates = [&](std::size_t i) HWY_ATTR {
    return probe([&](std::size_t k) HWY_ATTR { return LoadU(d, text + i + k); });
  };
  for (std::size_t i = 0;;) {
    if (const std::uint64_t bits = bits_of(d, candidates(i)); bits != 0) {
      const std::size_t match = first_match(text, i, bits, needle, length);
      if (match != kNotFound) return match;
    }
    if (i + n == positions) return kNotFound;
    i += to_boundary(d, text + i + first);
    while (i + 2 * n <= positions && AllFalse(d, Or(candidates(i), candidates(i + n)))) i += 2 * n;
    i = HWY_MIN(i, positions - n);
  }
}

template <typename Unit>
HWY_FLATTEN std::size_t find(const Unit* text, std::size_t size, const Unit* needle,
                             std::size_t length) {
  if (length == 0) return 0;
  if (length > size) return kNotFound;
  return find_lanes(lanes_of(text), size, lanes_of(needle), length);
}

}  // namespace strbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
