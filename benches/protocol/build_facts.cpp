#include "benches/protocol/build_facts.h"

#include <absl/base/config.h>

#include <boost/version.hpp>
#include <initializer_list>

// Later versions of Highway keep their number in base.h.
#include <hwy/base.h>
#ifndef HWY_MAJOR
#include <hwy/highway.h>
#endif

namespace strbench {
namespace {

std::string dotted(std::initializer_list<int> numbers) {
  std::string version;
  for (const int number : numbers) version.append(std::to_string(number)).push_back('.');
  version.pop_back();
  return version;
}

std::string standard_library() {
#ifdef _LIBCPP_VERSION
  return "libc++ " + std::to_string(_LIBCPP_VERSION);
#else
  return "libstdc++ " + std::to_string(_GLIBCXX_RELEASE);
#endif
}

std::string abseil_version() {
#ifdef ABSL_LTS_RELEASE_VERSION
  return dotted({ABSL_LTS_RELEASE_VERSION, ABSL_LTS_RELEASE_PATCH_LEVEL});
#else
  return "unreleased";
#endif
}

}  // namespace

BuildFacts build_facts() {
  BuildFacts facts{.compiler = STRBENCH_COMPILER,
                   .flags = STRBENCH_FLAGS,
                   .standard_library = standard_library(),
                   .architecture = STRBENCH_ARCHITECTURE,
                   .libraries = {
                       {"abseil", abseil_version()},
                       {"benchmark", STRBENCH_BENCHMARK_VERSION},
                       {"boost", dotted({BOOST_VERSION / 100000, BOOST_VERSION / 100 % 1000,
                                         BOOST_VERSION % 100})},
                       {"highway", dotted({HWY_MAJOR, HWY_MINOR, HWY_PATCH})},
                   }};
#ifdef STRBENCH_SIMDUTF_VERSION
  facts.libraries["simdutf"] = STRBENCH_SIMDUTF_VERSION;
#endif
#ifdef STRBENCH_STRINGZILLA_VERSION
  facts.libraries["stringzilla"] = STRBENCH_STRINGZILLA_VERSION;
#endif
  return facts;
}

}  // namespace strbench
