#include "runtime/core/failures.h"

#include <algorithm>
#include <array>

#include "runtime/core/call_failure.h"
#include "runtime/core/frames.h"

namespace smemlab::runtime {
namespace {

constexpr auto error_texts = std::to_array<ErrorText>({
#include "error_table.inc"
});

/// Others depend on the machine: its memory, its devices, and what they support.
bool is_from_arguments(int code) {
  constexpr std::array codes{cudaErrorInvalidValue,
                             cudaErrorInvalidConfiguration,
                             cudaErrorInvalidPitchValue,
                             cudaErrorInvalidSymbol,
                             cudaErrorInvalidMemcpyDirection,
                             cudaErrorInvalidDeviceFunction,
                             cudaErrorInvalidResourceHandle,
                             cudaErrorLaunchOutOfResources,
                             cudaErrorCooperativeLaunchTooLarge,
                             cudaErrorHostMemoryNotRegistered};
  return std::ranges::count(codes, static_cast<cudaError_t>(code)) != 0;
}

}  // namespace

ErrorText error_text(int code) {
  const auto found = std::ranges::find(error_texts, code, &ErrorText::code);
  constexpr const char* unknown = "unrecognized error code";
  return found == error_texts.end() ? ErrorText{code, unknown, unknown} : *found;
}

void report_failure(Session& state, std::string_view function, const device::CudaError& failure,
                    model::Cause cause, const Frames& place) {
  if (cause != model::Cause::bad_launch) state.reporter.spoil_script("a call that fails");
  const char* error = error_text(failure.code()).name;
  const auto* known = dynamic_cast<const CallFailure*>(&failure);
  if (!state.setup.checked || (known == nullptr && !is_from_arguments(failure.code())))
    return state.reporter.note(
        fmt::format("`{}` failed with {}: {}", function, error, failure.what()));
  model::Finding finding = check::finding_at(
      stack_of(place), cause,
      {{"function", fmt::format("`{}`", function)}, {"error", error}, {"reason", failure.what()}});
  if (known != nullptr) {
    finding.explain(known->cause, known->facts);
    std::ranges::copy(known->host_places, std::back_inserter(finding.host_places));
  }
  state.reporter.add(std::move(finding));
}

}  // namespace smemlab::runtime
