#pragma once

#include "device/device.h"
#include "model/finding.h"

namespace smemlab::runtime {

/// A failure of which more is known than its reason.
class CallFailure : public device::CudaError {
 public:
  CallFailure(int code, const std::string& reason, model::Cause found, model::Facts more = {},
              std::vector<model::HostPlace> places = {})
      : CudaError(code, reason),
        cause(found),
        facts(std::move(more)),
        host_places(std::move(places)) {}

  model::Cause cause;
  model::Facts facts;
  std::vector<model::HostPlace> host_places;
};

}  // namespace smemlab::runtime
