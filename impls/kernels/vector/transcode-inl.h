// The loop that all four transcoders share: runs of ASCII, a codec's steps, and an exact ending.
#if defined(STRBENCH_VECTOR_TRANSCODE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STRBENCH_VECTOR_TRANSCODE_INL_H
#undef STRBENCH_VECTOR_TRANSCODE_INL_H
#else
#define STRBENCH_VECTOR_TRANSCODE_INL_H
#endif

#include <type_traits>

#include "impls/kernels/vector/codecs-inl.h"
#include "impls/kernels/vector/lanes-inl.h"
#include "impls/kernels/vector/move-inl.h"

HWY_BEFORE_NAMESPACE();
namespace strbench::HWY_NAMESPACE {

// Packing takes a vector apart into blocks, which Highway can do only where it knows the size.
// Its stores dominate, so vectors beyond two blocks would gain little.
#if HWY_ARCH_X86
using CodecBytes = CappedTag<std::uint8_t, 32>;
#else
using CodecBytes = Block;
#endif

// With this many bytes of input after it, a step may read ahead, and whatever it writes beyond its
// result lies within the output that is still to come.
inline constexpr std::size_t kCodecMargin = 32;

template <typename From>
HWY_INLINE bool two_steps_are_ascii(const From* from) {
  const Repartition<From, CodecBytes> d;
  const std::size_t n = Lanes(d);
  const auto all = Or(LoadU(d, from), LoadU(d, from + n));
  if constexpr (sizeof(From) == 1) {
    return AllFalse(d, is_high(d, all));
  } else {
    const auto more = Or3(all, LoadU(d, from + 2 * n), LoadU(d, from + 3 * n));
    return AllTrue(d, below<0x80>(d, more));
  }
}

// Converts the units from `done` on, a block at a time, through a buffer that takes the overshoot.
template <typename Codec, typename From, typename To>
HWY_INLINE std::size_t transcode_rest(const From* from, std::size_t done, std::size_t size,
                                      To* to) {
  const Block d;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(from);
  const std::size_t end = size * sizeof(From);
  // Loads that would pass the end are made from the last block instead, with zeros after it.
  const std::size_t last_start = end < 16 ? 0 : end - 16;
  const auto last = end < 16 ? load_short(d, bytes, end) : LoadU(d, bytes + last_start);

  // Under a step and a margin remain, and no unit becomes more than 3 bytes.
  std::array<To, 3 * (MaxLanes(CodecBytes()) + kCodecMargin) + 16> buffer;
  auto* const start = reinterpret_cast<std::uint8_t*>(buffer.data());
  std::uint8_t* out = start;
  for (; done < size; done += Lanes(d)) {
    const auto at = [&](std::size_t offset) HWY_ATTR {
      const std::size_t i = done * sizeof(From) + offset;
      return i <= last_start && end >= 16 ? LoadU(d, bytes + i) : slide_down(last, i - last_start);
    };
    out = Codec::step(d, at, out);
  }
  // Each zero of padding became one unit.
  const std::size_t written = (out - start) / sizeof(To) - (done - size);
  move_short(buffer.data(), written, to);
  return written;
}

// Converts the units from `i` on until `stop`, or until the codec declines.
template <typename Codec, typename From, typename To>
HWY_INLINE void transcode_bulk(const From* from, std::size_t& i, std::size_t stop, To*& out) {
  const CodecBytes d;
  const std::size_t n = Lanes(d);
  const auto ascii_follows = [&]()
                                 HWY_ATTR { return i + n < stop && two_steps_are_ascii(from + i); };
  while (i < stop) {
    if (ascii_follows()) {
      const Repartition<To, CodecBytes> d_out;
      // The first advance falls short, so that the rest of the run is stored aligned.
      std::size_t advance = 2 * n - Lanes(d_out) + to_boundary(d_out, out);
      do {
        for (std::size_t k = 0; k < 2 * n; k += Lanes(d_out))
          move_vector(d_out, from + i + k, out + k);
        i += advance;
        out += advance;
        advance = 2 * n;
      } while (ascii_follows());
    }
#pragma GCC unroll 2
    for (int step = 0; step < 2; ++step, i += n) {
      if (i >= stop) return;
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(from + i);
      const auto at = [&](std::size_t offset) HWY_ATTR { return LoadU(d, bytes + offset); };
      std::uint8_t* end = Codec::step(d, at, reinterpret_cast<std::uint8_t*>(out));
      if (end == nullptr) return;
      out = reinterpret_cast<To*>(end);
    }
  }
}

// `Quick` runs for as long as it can, and `General` does what is left.
template <typename From, typename To, typename General, typename Quick = General>
HWY_FLATTEN std::size_t transcode(const From* text, std::size_t size, To* result) {
  const auto* from = lanes_of(text);
  auto* out = lanes_of(result);
  std::size_t i = 0;
  const std::size_t needed = Lanes(CodecBytes()) + kCodecMargin / sizeof(From);
  if (size >= needed) {
    transcode_bulk<Quick>(from, i, size - needed + 1, out);
    if constexpr (!std::is_same_v<Quick, General>)
      transcode_bulk<General>(from, i, size - needed + 1, out);
  }
  return (out - lanes_of(result)) + transcode_rest<General>(from, i, size, out);
}

}  // namespace strbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
