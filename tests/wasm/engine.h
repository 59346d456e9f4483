#pragma once

#include <nlohmann/json.hpp>

#include "pages/kit.h"
#include "workshop/workshop.h"

/// A static site's engine, run as WebAssembly under Node.js.
namespace smemlab::test {

struct Worked {
  nlohmann::json fields;           ///< only "error" for a refusal
  std::vector<model::Trace> runs;  ///< of its pictures
};

/// Each request has its "action". `kit` may be null.
std::vector<Worked> work_as_wasm(const web::Kit* kit, const nlohmann::json& requests);

/// The same form of a reply that was made natively.
Worked worked(const web::Reply& reply);

/// A line for each finding, with its words and places, and for each problem that is more than a
/// note.
std::vector<std::string> findings_of(const model::Trace& trace);
/// The bytes that the host has fetched.
std::vector<std::vector<std::uint8_t>> outputs_of(const model::Trace& trace);

}  // namespace smemlab::test
