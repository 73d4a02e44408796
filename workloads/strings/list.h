// Every string workload, in the order of the report.
#pragma once

#include "workloads/strings/length.h"

namespace strbench::strings {

using Workloads = WorkloadList<Length>;

}  // namespace strbench::strings
