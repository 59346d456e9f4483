#include "clang/compile.h"

namespace smemlab::clang {

std::string compile(const DeviceCode& /*code*/, const FrontEnd& /*front_end*/) {
  throw Unsupported("this code can't be compiled in a browser");
}

}  // namespace smemlab::clang
