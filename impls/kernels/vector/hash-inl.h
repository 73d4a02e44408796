// Java's string hash. It is a polynomial in 31, so each lane can sum every n-th unit by Horner's
// rule in 31^n, and the lanes are weighted once at the end.
#if defined(STRBENCH_VECTOR_HASH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STRBENCH_VECTOR_HASH_INL_H
#undef STRBENCH_VECTOR_HASH_INL_H
#else
#define STRBENCH_VECTOR_HASH_INL_H
#endif

#include "impls/kernels/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace strbench::HWY_NAMESPACE {

// Entry i is 31^(64 - i), modulo 2^32. Four vectors hold at most 64 words.
alignas(64) inline constexpr auto kFallingPowers = [] {
  std::array<std::uint32_t, 65> powers{};
  powers[64] = 1;
  for (std::size_t i = 64; i > 0; --i) powers[i - 1] = 31 * powers[i];
  return powers;
}();

HWY_INLINE const std::uint32_t& power_of_31(std::size_t exponent) {
  return kFallingPowers[64 - exponent];
}

template <typename Unit>
std::uint32_t hash31(std::uint32_t hash, const Unit* units, std::size_t size) {
  using Words = Repartition<std::uint32_t, Bytes>;
  const Words d;
  const std::size_t n = Lanes(d);
  const auto* lanes = lanes_of(units);
  if (size < n) {
    for (std::size_t i = 0; i < size; ++i) hash = 31 * hash + lanes[i];
    return hash;
  }

  const Rebind<std::remove_cvref_t<decltype(*lanes)>, Words> narrow;
  const auto load = [&](std::size_t i) HWY_ATTR { return PromoteTo(d, LoadU(narrow, lanes + i)); };
  const auto horner = [&](Vec<Words> sums, std::size_t exponent, Vec<Words> next)
                          HWY_ATTR { return Add(Mul(sums, Set(d, power_of_31(exponent))), next); };

  // The earlier hash weighs 31 times the first unit.
  auto sums = Add(load(0), IfThenElseZero(FirstN(d, 1), Set(d, 31 * hash)));
  std::size_t i = n;
  if (size >= 8 * n) {
    // Four chains, to hide the multiplication's latency.
    auto second = load(n);
    auto third = load(2 * n);
    auto fourth = load(3 * n);
    for (i = 4 * n; i + 4 * n <= size; i += 4 * n) {
      sums = horner(sums, 4 * n, load(i));
      second = horner(second, 4 * n, load(i + n));
      third = horner(third, 4 * n, load(i + 2 * n));
      fourth = horner(fourth, 4 * n, load(i + 3 * n));
    }
    sums = horner(horner(sums, n, second), 2 * n, horner(third, n, fourth));
  }
  for (; i + n <= size; i += n) sums = horner(sums, n, load(i));
  if (i < size) {
    sums = horner(sums, size - i, IfThenZeroElse(FirstN(d, i + n - size), load(size - n)));
  }
  const auto terms = Mul(sums, LoadU(d, &power_of_31(n - 1)));
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX3
  // GCC's sum of a 512-bit vector ends by adding two ints, which would overflow.
  const Half<Words> half;
  return GetLane(SumOfLanes(half, Add(LowerHalf(half, terms), UpperHalf(half, terms))));
#else
  return GetLane(SumOfLanes(d, terms));
#endif
}

}  // namespace strbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
