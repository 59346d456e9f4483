#include "clang/compile.h"

#include "clang/front_end/errors.h"
#include "clang/front_end/invocation.h"
#include "clang/lowering/lower.h"

namespace smemlab::clang {

std::string compile(const DeviceCode& code, const FrontEnd& front_end) {
  Invocation latest;
  Answer answer;
  const auto compiles_with = [&](Additions additions) {
    Invocation invocation = invocation_for(code, additions);
    if (invocation.files != latest.files) answer = front_end(invocation);
    latest = std::move(invocation);
    return answer.succeeded;
  };
  // Errors are told of the text with the fewest additions that has any.
  if (!compiles_with(Additions::extern_witnesses) &&
      !(compiles_with(Additions::none) && compiles_with(Additions::instances)))
    throw_errors(answer.messages, code);
  return lower(ir::parse(answer.output), code);
}

}  // namespace smemlab::clang
