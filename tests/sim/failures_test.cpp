#include <driver_types.h>
#include <gmock/gmock.h>

#include "tests/sim/kernels.h"

namespace smemlab::sim {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using Kind = model::Problem::Kind;

void expect_failure(const Seen& seen, Kind kind, int code, const std::string& words,
                    std::optional<std::uint32_t> line = {}) {
  ASSERT_TRUE(seen.failure);
  EXPECT_EQ(seen.failure->problem.kind, kind);
  EXPECT_EQ(seen.failure->code, code);
  EXPECT_THAT(seen.failure->problem.message, HasSubstr(words));
  EXPECT_EQ(seen.failure->problem.location.line,
            line.value_or(seen.failure->problem.location.line));
  EXPECT_NE(seen.blocks.back().end, model::BlockEnd::finished);
}

TEST(Failures, ADeadlockSaysWhoWaitsWhere) {
  for (const model::Schedule schedule : all_schedules) {
    Kernels kernels({schedule});
    const Seen seen = kernels.rig.launch("deadlock", {.grid = {2}, .block = {64}});
    const std::uint32_t line = kernels.line("deadlock");
    expect_failure(seen, Kind::program_failed, cudaErrorLaunchFailure,
                   "thread 0 and 15 others wait at `__syncwarp` on line " + std::to_string(line) +
                       "; thread 16 and 47 others wait at `__syncthreads`",
                   line);
    EXPECT_EQ(seen.blocks.at(0).end, model::BlockEnd::deadlocked);
  }
}

TEST(Failures, AssertsTrapsAndEndlessRecursionFailTheProgram) {
  Kernels kernels;
  expect_failure(kernels.rig.launch("asserts", {.block = {64}}, 40), Kind::program_failed,
                 cudaErrorAssert, "thread 40 of block 0 failed the assertion `threadIdx.x < limit`",
                 kernels.line("assert"));
  EXPECT_FALSE(kernels.rig.launch("asserts", {.block = {64}}, 64).failure);
  expect_failure(kernels.rig.launch("traps", {}), Kind::program_failed, cudaErrorLaunchFailure,
                 "trap");
  expect_failure(kernels.rig.launch("overflows", {}, kernels.zeros(1)), Kind::program_failed,
                 cudaErrorIllegalAddress, "overflowed its stack");
}

TEST(Failures, TheTimeLimitSaysWhereAThreadWas) {
  Kernels kernels;
  const Shape shape{.block = {64}, .time_limit = {}};
  expect_failure(kernels.rig.launch("endless", shape, kernels.zeros(2)), Kind::not_done, 0,
                 "the time limit ran out while thread 33 of block 0", kernels.line("endless"));
}

TEST(Failures, WhatIsUnsupportedIsNamedButOnlyWhenReached) {
  Kernels kernels;
  const auto out = kernels.zeros(1);
  EXPECT_FALSE(kernels.rig.launch("textures", {}, out, 0ULL).failure);
  expect_failure(kernels.rig.launch("textures", {}, out, 1ULL), Kind::not_done, 0, "textures",
                 kernels.line("texture"));
  expect_failure(kernels.rig.launch("partial_vote", {}), Kind::not_done, 0, "bar.red");
}

TEST(Failures, UnknownModifiersOperandsAndFunctionsAreRefused) {
  for (const auto& [line, named] : std::vector<std::pair<std::string, std::string>>{
           {"add.relu.s32 %r, 1, 2", "`add.relu.s32`"},
           {"add.s32 %r, 1", "`add.s32`"},
           {"mov.b32 %r, %pm0", "`%pm0`"},
           {"call missing, ()", "`missing`, which no source file defines"}}) {
    const auto device = make_simulator({});
    Rig rig(*device,
            link_ptx(".version 8.0\n.target sm_75\n.address_size 64\n.extern .func missing();\n"
                     ".entry k() { .reg .b32 %r; " +
                     line + "; }"));
    expect_failure(rig.launch("k", {}), Kind::not_done, 0, named);
  }
}

TEST(Strays, AreReportedAndHaveNoEffect) {
  Kernels kernels;
  const auto data = kernels.rig.upload(std::vector{1, 1, 1, 1, 1});
  const Seen seen = kernels.rig.launch("strays", {}, data, 5);
  EXPECT_FALSE(seen.failure);
  EXPECT_THAT(kernels.rig.download<int>(data, 5), ElementsAre(0, 0, 0, 1, 1));
  const auto& strays = seen.blocks.at(0).strays;
  ASSERT_THAT(
      strays,
      ElementsAre(FieldsAre(_, _, _, 0, true, false, 4, model::Space::global, data, 20, 20, _),
                  FieldsAre(_, _, _, 0, false, false, 4, model::Space::constant, _, 12, 20, _),
                  FieldsAre(_, _, _, 0, false, false, 4, model::Space::local, _, 8, 20000, _),
                  FieldsAre(_, _, _, 0, false, true, 4, model::Space::global, data, 20, 13, _)));
  EXPECT_EQ(kernels.rig.program().locate(strays[0].site, strays[0].path).line,
            kernels.line("stray store"));
}

TEST(Strays, FarAndFreedPointersReachNoOtherAllocation) {
  Kernels kernels;
  const auto data = kernels.zeros(5);
  const auto freed = kernels.zeros(5);
  kernels.device->free(freed);
  kernels.zeros(5);
  const auto first_stray = [&](device::Address address, int index) {
    return kernels.rig.launch("strays", {}, address, index).blocks.at(0).strays.at(0);
  };
  EXPECT_EQ(first_stray(data, INT32_MIN).offset, 4LL * INT32_MIN);
  EXPECT_EQ(first_stray(freed, 0).size, 0);
  EXPECT_EQ(first_stray(0, 2).offset, 8);
}

TEST(Memory, IsBoundedAndComesBackWhenFreed) {
  const auto device = make_simulator({});
  const auto total = device->memory().total;
  for (const std::uint64_t size : {total + 1, ~std::uint64_t{0}}) {
    EXPECT_THAT([&] { device->allocate(size); },
                testing::Throws<device::CudaError>(
                    testing::Property(&device::CudaError::code, cudaErrorMemoryAllocation)));
  }
  std::vector<device::Address> addresses(2000);
  for (device::Address& address : addresses) address = device->allocate(100);
  EXPECT_EQ(device->memory().free, total - 200'000);
  for (const device::Address address : addresses) device->free(address);
  EXPECT_EQ(device->memory().free, total);
  EXPECT_THROW(device->free(addresses[0]), device::CudaError);
}

TEST(Device, DescribesItselfAndItsSymbols) {
  Kernels kernels({model::Schedule::random, 7});
  EXPECT_EQ(kernels.device->provenance().label(), "simulator (random, seed 7)");
  EXPECT_EQ(kernels.device->attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin), 227 * 1024);
  EXPECT_EQ(kernels.device->attribute(cudaDevAttrCooperativeLaunch), 1);
  EXPECT_EQ(kernels.device->attribute(100'000), std::nullopt);
  EXPECT_THAT(kernels.rig.download<int>(kernels.device->symbol("weights")->address, 3),
              ElementsAre(2, 3, 5));
  EXPECT_FALSE(kernels.device->symbol("absent"));
}

}  // namespace
}  // namespace smemlab::sim
