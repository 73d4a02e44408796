// One step of each conversion between encodings; transcode-inl.h drives them.
//
// A step works out, in every lane at once, what would be written for that position, and a packer
// stores the wanted bytes. It always consumes Lanes(d) units, wherever characters begin and end,
// so the next step's loads never wait for it. `at(k)` loads the input from k bytes on.
//
// A codec for fewer characters has a shorter step: without kAstral, those of the first plane. The
// step returns false, having written nothing, when it meets any other.
#if defined(STRBENCH_VECTOR_CODECS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STRBENCH_VECTOR_CODECS_INL_H
#undef STRBENCH_VECTOR_CODECS_INL_H
#else
#define STRBENCH_VECTOR_CODECS_INL_H
#endif

#include "impls/kernels/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace strbench::HWY_NAMESPACE {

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
  template <typename D, typename At, typename Out>
  static HWY_INLINE bool step(D d, At at, Out& out) {
    convert(d, at(0), out);
    return true;
  }

  template <typename D, typename Out>
  static HWY_INLINE void convert(D d, Vec<D> bytes, Out& out) {
    const auto high = is_high(d, bytes);
    const auto lead = Or(ShiftRight<6>(bytes), Set(d, 0xC0));
    const auto last = AndNot(IfThenElseZero(high, Set(d, 0x40)), bytes);
    out.one_or_two(d, lead, last, high);
  }
};

struct Utf8ToLatin1 {
  template <typename D, typename At, typename Out>
  static HWY_INLINE bool step(D d, At at, Out& out) {
    const auto bytes = at(0);
    const auto latin1 = IfThenElse(is_high(d, bytes), low_byte(d, bytes, at(1)), bytes);
    out.bytes(d, latin1, continues(d, bytes));
    return true;
  }
};

// A character's unit comes from the lane of its first byte, and a low surrogate from its second.
template <bool kAstral>
struct Utf8ToUtf16 {
  template <typename D, typename At, typename Out>
  static HWY_INLINE bool step(D d, At at, Out& out) {
    const auto first = at(0);
    if (!kAstral && !AllFalse(d, leads_four_bytes(d, first))) return false;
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
    out.units(d, IfThenElse(wide, low, first), IfThenElseZero(wide, high), dropped);
    return true;
  }
};

struct NarrowUtf16ToUtf8 {
  template <typename D, typename At, typename Out>
  static HWY_INLINE bool step(D d, At at, Out& out) {
    const Repartition<std::uint16_t, D> d16;
    const auto front = at(0);
    const auto back = at(Lanes(d));
    if (!AllTrue(d16, below<0x100>(d16, BitCast(d16, Or(front, back))))) return false;
    Latin1ToUtf8::convert(d, low_bytes(d, front, back), out);
    return true;
  }
};

// A high surrogate's lane gives the first three bytes of its character, and the low one's the last.
template <bool kAstral>
struct Utf16ToUtf8 {
  template <typename D, typename At, typename Out>
  static HWY_INLINE bool step(D d, At at, Out& out) {
    const Repartition<std::uint16_t, D> d16;
    const std::size_t n = Lanes(d);
    const auto front = BitCast(d16, at(0));
    const auto back = BitCast(d16, at(n));
    if (AllTrue(d16, below<0x800>(d16, Or(front, back)))) {
      const auto low = low_bytes(d, BitCast(d, front), BitCast(d, back));
      const auto top =
          low_bytes(d, BitCast(d, ShiftRight<6>(front)), BitCast(d, ShiftRight<6>(back)));
      const auto two_bytes = signed_below(d, Set(d, 1), top);
      const auto last = IfThenElse(two_bytes, Or(And(low, Set(d, 0x3F)), Set(d, 0x80)), low);
      out.one_or_two(d, Or(top, Set(d, 0xC0)), last, two_bytes);
      return true;
    }
    const auto surrogate = [&](Vec<decltype(d16)> units) HWY_ATTR {
      return Eq(And(units, Set(d16, 0xF800)), Set(d16, 0xD800));
    };
    if (!kAstral && !AllFalse(d16, Or(surrogate(front), surrogate(back)))) return false;
    convert(d16, front, BitCast(d16, at(2)), out);
    convert(d16, back, BitCast(d16, at(n + 2)), out);
    return true;
  }

  // `next` holds the units one further on, and matters only for surrogates.
  template <typename D, typename Out>
  static HWY_INLINE void convert(D d, Vec<D> units, Vec<D> next, Out& out) {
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
    out.up_to_three(d, leading, last, unwanted);
  }
};

}  // namespace strbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
