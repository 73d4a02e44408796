// Every kernel workload, in the order of the report.
#pragma once

#include "workloads/kernels/compare.h"
#include "workloads/kernels/convert.h"
#include "workloads/kernels/scan.h"

namespace strbench::kernel_workloads {

using Workloads = WorkloadList<
    KernelWorkload<Read>, KernelWorkload<IsAscii>, KernelWorkload<ScanUtf8>,
    KernelWorkload<CountUtf8>, KernelWorkload<OffsetUtf8>, KernelWorkload<FitsLatin1>,
    KernelWorkload<Widen>, KernelWorkload<Narrow>, KernelWorkload<Latin1ToUtf8>,
    KernelWorkload<Utf8ToLatin1>, KernelWorkload<Utf8ToUtf16>, KernelWorkload<Utf16ToUtf8>,
    KernelWorkload<Equal>,
    KernelWorkload<Mismatch, Mismatch::NarrowNarrow, Mismatch::NarrowWide, Mismatch::WideWide>,
    KernelWorkload<Find, Find::InBytes, Find::InUnits>,
    KernelWorkload<Hash31, Hash31::OfBytes, Hash31::OfUnits>>;

}  // namespace strbench::kernel_workloads
