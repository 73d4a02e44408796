#include "benches/allocator.h"

#include <cstdlib>  // Defines __GLIBC__.

#ifdef __GLIBC__
#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <malloc.h>

#include <stdexcept>

namespace strbench {
namespace {

// The file whose definition this process uses, or "".
std::string home_of(const char* symbol) {
  Dl_info found{};
  const void* address = dlsym(RTLD_DEFAULT, symbol);
  return address != nullptr && dladdr(address, &found) != 0 ? found.dli_fname : "";
}

// Null unless the function comes with malloc: a library can be loaded and yet not serve.
template <typename Function>
Function* beside_malloc(const char* symbol) {
  if (home_of(symbol) != home_of("malloc")) return nullptr;
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, symbol));
}

bool glibc_serves() { return beside_malloc<const char*()>("gnu_get_libc_version") != nullptr; }

using Mallctl = int(const char*, void*, std::size_t*, void*, std::size_t);

std::string jemalloc_version(Mallctl* mallctl) {
  const char* text = "unknown";
  std::size_t size = sizeof(const char*);
  mallctl("version", static_cast<void*>(&text), &size, nullptr, 0);
  const std::string version = text;
  return version.substr(0, version.find('-'));  // The rest names a commit.
}

}  // namespace

std::string allocator_in_use() {
  const std::string home = home_of("malloc");
  for (const char* symbol : {"free", "aligned_alloc", "malloc_usable_size"}) {
    if (home_of(symbol) != home) {
      throw std::runtime_error("malloc comes from " + home + ", but " + symbol + " does not");
    }
  }
  if (glibc_serves()) return std::string("glibc ") + gnu_get_libc_version();
  if (auto* mallctl = beside_malloc<Mallctl>("mallctl")) {
    return "jemalloc " + jemalloc_version(mallctl);
  }
  // Its own number, such as 209 for 2.0.9: how many digits each part takes depends on the release.
  if (auto* version = beside_malloc<int()>("mi_version")) {
    return "mimalloc " + std::to_string(version());
  }
  return home.substr(home.rfind('/') + 1);
}

std::map<std::string, std::size_t> fix_malloc_thresholds() {
  std::map<std::string, std::size_t> settings;
  if (!glibc_serves()) return settings;
  constexpr int kMmapThreshold = 32 << 20;  // The most that glibc accepts.
  constexpr int kTrimThreshold = 1 << 30;
  if (mallopt(M_MMAP_THRESHOLD, kMmapThreshold) == 1) settings["M_MMAP_THRESHOLD"] = kMmapThreshold;
  if (mallopt(M_TRIM_THRESHOLD, kTrimThreshold) == 1) settings["M_TRIM_THRESHOLD"] = kTrimThreshold;
  return settings;
}

}  // namespace strbench

#else

namespace strbench {

std::string allocator_in_use() { return "system"; }

std::map<std::string, std::size_t> fix_malloc_thresholds() { return {}; }

}  // namespace strbench

#endif
