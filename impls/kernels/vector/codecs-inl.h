// One step of each conversion between encodings; transcode-inl.h drives them.
//
// A step works out, in every lane at once, what would be written for that position, and then packs
// the wanted bytes together. It always consumes Lanes(d) units, wherever characters begin and end,
// so the next step's loads never wait for it. `at(k)` loads the input from k bytes on.
//
// A step returns the end of its output. One without kAstral is shorter, and returns null when it
// meets a character beyond the first plane.
#if defined(STRBENCH_VECTOR_CODECS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STRBENCH_VECTOR_CODECS_INL_H
#undef STRBENCH_VECTOR_CODECS_INL_H
#else
#define STRBENCH_VECTOR_CODECS_INL_H
#endif

#include "impls/kernels/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace strbench::HWY_NAMESPACE {

// Packs the blocks of two vectors that InterleaveLower and InterleaveUpper made, each by the next 8
// of `bits`. Every store is a whole block, so up to 16 bytes past the result are overwritten.
template <typename D>
HWY_INLINE std::uint8_t* pack(D /*d*/, const shuffles::Packing& packing, Vec<D> lower, Vec<D> upper,
                              std::uint64_t bits, std::uint8_t* out) {
  if constexpr (MaxLanes(D()) > 16) {
    const Half<D> half;
    out = pack(half, packing, LowerHalf(half, lower), LowerHalf(half, upper), bits, out);
    return pack(half, packing, UpperHalf(half, lower), UpperHalf(half, upper), bits >> Lanes(half),
                out);
  } else {
    const Block d;
    const auto put = [&](Vec<Block> block, std::size_t row) HWY_ATTR {
      StoreU(TableLookupBytes(block, Load(d, packing.indices[row].data())), d, out);
      out += packing.sizes[row];
    };
    put(lower, bits & 0xFF);
    put(upper, bits >> 8 & 0xFF);
    return out;
  }
}

template <typename D>
HWY_INLINE std::uint8_t* pack_pairs(D d, const shuffles::Packing& packing, Vec<D> first,
                                    Vec<D> second, Mask<D> mask, std::uint8_t* out) {
  return pack(d, packing, InterleaveLower(d, first, second), InterleaveUpper(d, first, second),
              bits_of(d, mask), out);
}

// As is_continuation, but with a constant that can stay in a register across stores.
template <typename D>
HWY_INLINE Mask<D> continues(D d, Vec<D> bytes) {
  return signed_below(d, bytes, Set(d, 0xC0));
}

// The low 8 bits of the character whose last two bytes these are.
template <typename D>
HWY_INLINE Vec<D> low_byte(D d, Vec<D> before_last, Vec<D> last) {
  return Or(ShiftLeft<6>(before_last), And(last, Set(d, 0x3F)));
}

struct Latin1ToUtf8 {
  template <typename D, typename At>
  static HWY_INLINE std::uint8_t* step(D d, At at, std::uint8_t* out) {
    return convert(d, at(0), out);
  }

  template <typename D>
  static HWY_INLINE std::uint8_t* convert(D d, Vec<D> bytes, std::uint8_t* out) {
    const auto high = is_high(d, bytes);
    const auto lead = Or(ShiftRight<6>(bytes), Set(d, 0xC0));
    const auto last = AndNot(IfThenElseZero(high, Set(d, 0x40)), bytes);
    return pack_pairs(d, shuffles::kUpToTwoBytes, lead, last, high, out);
  }
};

struct Utf8ToLatin1 {
  template <typename D, typename At>
  static HWY_INLINE std::uint8_t* step(D d, At at, std::uint8_t* out) {
    const auto bytes = at(0);
    const auto latin1 = IfThenElse(is_high(d, bytes), low_byte(d, bytes, at(1)), bytes);
    return pack_pairs(d, shuffles::kFirstBytes, latin1, latin1, continues(d, bytes), out);
  }
};

// A character's unit comes from the lane of its first byte, and a low surrogate from its second.
template <bool kAstral>
struct Utf8ToUtf16 {
  template <typename D, typename At>
  static HWY_INLINE std::uint8_t* step(D d, At at, std::uint8_t* out) {
    const auto first = at(0);
    if (!kAstral && !AllFalse(d, leads_four_bytes(d, first))) return nullptr;
    const auto second = at(1);
    const auto third = at(2);
    const auto wide = is_high(d, first);
    auto dropped = continues(d, first);
    // Other lanes take 16 bits from three bytes, those that are ASCII or dropped to no purpose.
    auto two_bytes = signed_below(d, first, Set(d, 0xE0));
    if constexpr (kAstral) two_bytes = AndNot(dropped, two_bytes);
    const auto before_last = IfThenElse(two_bytes, first, second);
    auto low = low_byte(d, before_last, IfThenElse(two_bytes, second, third));
    auto high = Or(
        IfThenZeroElse(two_bytes, ShiftLeft<4>(first)),
        And(BitCast(d, ShiftRight<2>(BitCast(RepartitionToWide<D>(), before_last))), Set(d, 0x0F)));

    if constexpr (kAstral) {
      // Only a four-byte character has three continuation bytes in a row.
      const auto trails = And(dropped, And(continues(d, second), continues(d, third)));
      dropped = AndNot(trails, dropped);
      high = IfThenElse(trails, Or(And(high, Set(d, 0x03)), Set(d, 0xDC)), high);

      // The lead's lane holds the character over 64. Its surrogate is 0xD800 and the character,
      // less 0x10000, over 1024.
      const auto leads = leads_four_bytes(d, first);
      const auto reduced = Sub(high, Set(d, 0x04));
      low = IfThenElse(leads, Or(ShiftLeft<4>(reduced), ShiftRight<4>(low)), low);
      high = IfThenElse(leads, Or(ShiftRight<4>(reduced), Set(d, 0xD8)), high);
    }
    return pack_pairs(d, shuffles::kUnits, IfThenElse(wide, low, first), IfThenElseZero(wide, high),
                      dropped, out);
  }
};

// A high surrogate's lane gives the first three bytes of its character, and the low one's the last.
template <bool kAstral>
struct Utf16ToUtf8 {
  template <typename D, typename At>
  static HWY_INLINE std::uint8_t* step(D d, At at, std::uint8_t* out) {
    const Repartition<std::uint16_t, D> d16;
    const std::size_t n = Lanes(d);
    const auto front = BitCast(d16, at(0));
    const auto back = BitCast(d16, at(n));
    if (AllTrue(d16, below<0x800>(d16, Or(front, back)))) {
      const auto low = ConcatEven(d, BitCast(d, back), BitCast(d, front));
      if (AllTrue(d16, below<0x100>(d16, Or(front, back))))
        return Latin1ToUtf8::convert(d, low, out);
      const auto top =
          ConcatEven(d, BitCast(d, ShiftRight<6>(back)), BitCast(d, ShiftRight<6>(front)));
      const auto two_bytes = signed_below(d, Set(d, 1), top);
      const auto last = IfThenElse(two_bytes, Or(And(low, Set(d, 0x3F)), Set(d, 0x80)), low);
      return pack_pairs(d, shuffles::kUpToTwoBytes, Or(top, Set(d, 0xC0)), last, two_bytes, out);
    }
    const auto surrogate = [&](Vec<decltype(d16)> units) HWY_ATTR {
      return Eq(And(units, Set(d16, 0xF800)), Set(d16, 0xD800));
    };
    if (!kAstral && !AllFalse(d16, Or(surrogate(front), surrogate(back)))) return nullptr;
    out = convert(d16, front, BitCast(d16, at(2)), out);
    return convert(d16, back, BitCast(d16, at(n + 2)), out);
  }

  // `next` holds the units one further on, and matters only for surrogates.
  template <typename D>
  static HWY_INLINE std::uint8_t* convert(D d, Vec<D> units, Vec<D> next, std::uint8_t* out) {
    const auto ascii = below<0x80>(d, units);
    const auto up_to_two = below<0x800>(d, units);
    // The low byte of each lane is for the first byte, and the high one for the middle byte.
    auto marks = Or(Set(d, 0x80E0), IfThenElseZero(up_to_two, Set(d, 0x4000)));
    auto unwanted = Or(IfThenElseZero(up_to_two, Set(d, 0x00FF)), VecFromMask(d, ascii));
    if constexpr (kAstral) {
      const auto kind = And(units, Set(d, 0xFC00));
      const auto leads = Eq(kind, Set(d, 0xD800));
      const auto over_64 = Or(ShiftLeft<4>(Sub(units, Set(d, 0xD800 - 0x40))),
                              And(ShiftRight<6>(next), Set(d, 0x0F)));
      units = IfThenElse(leads, over_64, units);
      marks = Or(marks, IfThenElseZero(leads, Set(d, 0x00F0)));
      unwanted = Or(unwanted, VecFromMask(d, Eq(kind, Set(d, 0xDC00))));
    }
    const auto leading =
        Or3(ShiftRight<12>(units), And(ShiftLeft<2>(units), Set(d, 0x3F00)), marks);
    const auto last = IfThenElse(ascii, units, Or(And(units, Set(d, 0x3F)), Set(d, 0x80)));

    const Repartition<std::uint8_t, D> d8;
    return pack(d8, shuffles::kUpToThreeBytes, BitCast(d8, InterleaveLower(d, leading, last)),
                BitCast(d8, InterleaveUpper(d, leading, last)),
                bits_of(d8, MaskFromVec(BitCast(d8, unwanted))), out);
  }
};

}  // namespace strbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
