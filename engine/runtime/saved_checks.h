#pragma once

#include "check/global/regions.h"
#include "device/saved_launch.h"

namespace smemlab::runtime {

/// Tells fresh checks what was known of memory before a saved launch.
void restore_regions(check::Regions& regions, const device::SavedMemory& memory);

}  // namespace smemlab::runtime
