// The worker: docs/worker.md. It has its own main, since BENCHMARK_MAIN turns address
// randomisation off and every process would then share one layout.
#include <cstdio>
#include <exception>
#include <string_view>

#include "benches/allocator.h"
#include "benches/protocol/serve.h"
#include "benches/standalone.h"

int main(int argc, char** argv) {
  try {
    strbench::fix_malloc_thresholds();
    if (argc == 2 && std::string_view(argv[1]) == "--serve") {
      strbench::serve();
      return 0;
    }
    return strbench::run_standalone(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "strbench-worker: %s\n", error.what());
    return 2;
  }
}
