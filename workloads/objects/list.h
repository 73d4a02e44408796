// Every workload for object models, in the order of the report.
#pragma once

#include "workloads/objects/access.h"
#include "workloads/objects/apsp.h"
#include "workloads/objects/grow.h"
#include "workloads/objects/polymorphic.h"
#include "workloads/objects/race.h"
#include "workloads/objects/radix_sort.h"
#include "workloads/objects/share.h"

namespace strbench::objects {

using Workloads = WorkloadList<IvarRead, IvarWrite, IvarLoop, IvarPolymorphic, IvarGrow, IvarShare,
                               IvarRace, SavinaApsp, SavinaRadixSort>;

}  // namespace strbench::objects
