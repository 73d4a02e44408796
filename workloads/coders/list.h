// Every workload for the ways of choosing a coder.
#pragma once

#include "workloads/coders/dispatch.h"

namespace strbench::coders {

using Workloads = WorkloadList<Dispatch>;

}  // namespace strbench::coders
