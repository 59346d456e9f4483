#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "replay/side.h"

namespace smemlab::replay {

/// Whether a thread that executes `event` is within a variable's scope, or in a call from there.
bool in_scope(const model::Program& program, model::Id variable, const model::Event& event);

/// The shared array that a variable is, or `no_id`.
model::Id shared_array_of(const model::Program& program, model::Id variable);

struct Local {
  model::Id variable = model::no_id;
  std::optional<std::string> value;  ///< "7", "{1, 2}", "&tile[4]"; nothing if none was recorded
  model::Id hidden_by = model::no_id;
  model::Id hides = model::no_id;
};

struct ScopeLocals {
  std::string function;  ///< empty for file scope
  unsigned depth = 0;    ///< among the function's scopes that have variables
  std::vector<Local> locals;
};

struct ThreadLocals {
  model::Location location;         ///< of the thread's latest event
  bool started = false;             ///< else they are as its first event will find them
  std::vector<ScopeLocals> scopes;  ///< outermost first, callers before callees
};

/// The variables declared so far around a thread. Of file scope, only hidden ones are listed.
ThreadLocals locals_of(const Side& side, std::uint32_t thread);

/// A variable and the one that it hides, as one thread holds them.
struct ShadowPair {
  std::uint32_t thread = 0;
  Local inner;
  Local outer;
  bool in_scope = false;  ///< else `inner` has the last value that it had, if any
};

/// `thread` if it ever holds a value of the variable in this block, else the first that does.
std::optional<std::uint32_t> holder_of(const Side& side, std::uint32_t thread, model::Id variable);

/// For the holder of `inner`, if it has one.
ShadowPair shadow_pair(const Side& side, std::uint32_t thread, model::Id inner, model::Id outer);

}  // namespace smemlab::replay
