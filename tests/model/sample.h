#pragma once

#include "model/trace.h"

namespace smemlab::test {

namespace types {
enum : model::Id { character, real, row, tile, record, records, pointer, half };
}

/// `float tile[4][8]`, and `struct Record { char grade; float score; } records[]`.
inline model::Program sample_program() {
  using Kind = model::Type::Kind;
  return {.files = {{"a.cu", "one\ntwo\n"}},
          .types = {{Kind::character, "char", 1},
                    {Kind::floating, "float", 4},
                    {Kind::array, "float[8]", 32, types::real, 8},
                    {Kind::array, "float[4][8]", 128, types::row, 4},
                    {Kind::structure,
                     "Record",
                     8,
                     model::no_id,
                     0,
                     {{"grade", types::character, 0}, {"score", types::real, 4}}},
                    {Kind::array, "Record[]", 0, types::record, 0},
                    {Kind::pointer, "Record*", 8, types::record},
                    {Kind::floating, "__half", 2}},
          .arrays = {{"tile", types::tile, {0, 1}, false, 128, 4}},
          .scopes = {{model::no_id, "blur"}},
          .variables = {{"p", types::pointer, {0, 2}, 0}},
          .sites = {{{0, 2}, 0}, {}},
          .calls = {{{0, 1}, 0}},
          .kernels = {{"blur", "_Z4blurv", {0, 1}, {{"p", types::pointer}}, {0}}}};
}

inline model::Trace sample_trace() {
  model::Trace run{.label = "buggy", .provenance = {"gpu", "a GPU"}, .program = sample_program()};
  run.launches = {{2, 0, {3}, {8, 4}, 0, 128, {{0, 0, 128}}}};
  model::Activity activity{
      .events = {{0, 0, 0b101, 0, 0, model::EventKind::store, 0, 2, true},
                 {1,
                  1,
                  0b1,
                  2,
                  4,
                  model::EventKind::load,
                  0,
                  4,
                  false,
                  false,
                  {.order = model::MemoryOrder::acquire, .scope = model::MemoryScope::block}}},
      .addresses = {{0, 4}, {0, -8}, {model::no_id, std::int64_t{16} << 30}},
      .values = {1, 2, 3, 4},
      .snapshots = {{0, std::vector<std::uint8_t>(128, 7)}},
      .samples = {{1, std::bit_cast<std::uint64_t>(model::MemoryAddress(0, 8)), 0, 5, 0, true}}};
  run.blocks = {{2, 1, 9, activity, {{0, 0b100, model::FindingKind::out_of_bounds}}}};
  run.blocks[0].replay = {.value_from = {0, 6, 0},
                          .address_from = {0, 0, 4},
                          .joins = {{4, 5}},
                          .slices = {{3, 2, 2}},
                          .parts = {{0, 5, 0, 2, 1}},
                          .turns = {{1, 4}},
                          .constant_loads = {{.site = 0, .offset = 4, .width = 4}},
                          .constants = {{0, {1, 2, 3, 4, 5, 6, 7, 8}}}};
  run.findings = {{model::FindingKind::out_of_bounds,
                   "m",
                   "r",
                   3,
                   {{0, 2}},
                   {{{2, 1, 1}, 2, model::MemoryAddress(0, -8)}}}};
  run.readbacks = {{"out", types::real, 3, 4, {0, 0, 128, 63}}};
  run.host = {{{model::Allocation::Kind::pinned, 4, "out", types::real}},
              {{.kind = model::HostEvent::Kind::copy,
                .stream = 2,
                .asynchronous = true,
                .from = {0, 0, 4}}}};
  run.problems = {{model::Problem::Kind::note, "n", {0, 1}}};
  run.outcome = {1, "FAIL\n", ""};
  run.plain_outcome = {0, "PASS\n", ""};
  run.timings = {{0, "blur", {{"n", 4}}, 2.5, 2, 3, true}};
  return run;
}

}  // namespace smemlab::test
