#pragma once

#include <gmock/gmock.h>

#include "tests/analysis/synthetic.h"

namespace smemlab::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using trace::FindingKind;

inline constexpr auto mirrored = [](int thread) { return 63 - thread; };

/// A block of 64 threads, with an `int` for each.
class OneTile : public testing::Test, public Synthetic {
 protected:
  trace::Id tile = array("tile", 64);
};

}  // namespace smemlab::test
