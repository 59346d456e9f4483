#pragma once

#include <string>

#include "model/fetched_output.h"
#include "model/inspection.h"

/// The chunks that hold whole buffers. Unpacking throws an `Error` on anything damaged.
namespace smemlab::model {

std::string pack(const FetchedOutput& output);
std::shared_ptr<const FetchedOutput> unpack_output(const Program& program, std::string_view bytes);

/// A larger one would make a trace too large to pass around.
bool is_worth_storing(const Inspection& inspection);
std::string pack(const Inspection& inspection);
Inspection unpack_inspection(const Program& program, std::string_view bytes);

}  // namespace smemlab::model
