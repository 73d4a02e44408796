#include "impls/kernels/vector.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <string>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "impls/kernels/vector.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Highway's emulated targets would only be a slower `scalar`, and the kernels take the first byte
// of a lane to be its lowest.
#undef STRBENCH_HAS_VECTORS
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128 && \
    __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define STRBENCH_HAS_VECTORS
#include "impls/kernels/vector/check-inl.h"
#include "impls/kernels/vector/count-inl.h"
#include "impls/kernels/vector/find-inl.h"
#include "impls/kernels/vector/hash-inl.h"
#include "impls/kernels/vector/move-inl.h"
#include "impls/kernels/vector/transcode-inl.h"
#include "impls/kernels/vector/validate-inl.h"
#endif

HWY_BEFORE_NAMESPACE();
namespace strbench::HWY_NAMESPACE {
namespace {

void describe([[maybe_unused]] Isa& isa) {
#ifdef STRBENCH_HAS_VECTORS
  isa.vector_bytes = Lanes(Bytes());
  isa.kernels = {
      .is_ascii = is_ascii,
      .scan_utf8 = scan_utf8,
      .count_utf8 = count_characters<char>,
      .offset_utf8 = character_offset<char>,
      .fits_latin1 = fits_latin1,
      .count_utf16 = count_characters<char16_t>,
      .offset_utf16 = character_offset<char16_t>,
      .widen = widen,
      .narrow = narrow,
      .latin1_to_utf8 = transcode<char, char, Latin1ToUtf8>,
      .utf8_to_latin1 = transcode<char, char, Utf8ToLatin1>,
      .utf8_to_utf16 = transcode<char, char16_t, Utf8ToUtf16<true>, Utf8ToUtf16<false>>,
      .utf16_to_utf8 =
          transcode<char16_t, char, Utf16ToUtf8<true>, NarrowUtf16ToUtf8, Utf16ToUtf8<false>>,
      .max_byte = max_byte,
      .utf16_length = utf16_length,
      .equal = equal,
      .mismatch_8_8 = mismatch_8_8,
      .mismatch_8_16 = mismatch_8_16,
      .mismatch_16_16 = mismatch_16_16,
      .find_8 = find<char>,
      .find_16 = find<char16_t>,
      .hash31_8 = hash31<char>,
      .hash31_16 = hash31<char16_t>,
  };
#endif
}

}  // namespace
}  // namespace strbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strbench {
namespace {

HWY_EXPORT(describe);

std::string_view isa_name(std::string_view target) {
  if (target.starts_with("AVX3") || target.starts_with("AVX10")) return "avx512";
  // What follows an underscore marks a variant, as in SVE2_128.
  std::string name(target.substr(0, target.find('_')));
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  static std::set<std::string> names;
  return *names.insert(name).first;
}

}  // namespace

std::vector<Isa> vector_isas() {
  std::vector<Isa> isas;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    Isa isa = {.target = hwy::TargetName(target)};
    hwy::GetChosenTarget().Update(target);
    HWY_DYNAMIC_DISPATCH(describe)(isa);
    if (isa.vector_bytes == 0) continue;
    isa.name = isa_name(isa.target);
    isas.push_back(isa);
  }
  // Other users of Highway in this program get its own choice again.
  hwy::GetChosenTarget().DeInit();
  return isas;
}

std::vector<std::string_view> unsupported_targets() {
  std::vector<std::string_view> names;
  for (std::int64_t rest = HWY_TARGETS & ~hwy::SupportedTargets(); rest != 0; rest &= rest - 1) {
    names.emplace_back(hwy::TargetName(rest & -rest));
  }
  return names;
}

}  // namespace strbench
#endif
