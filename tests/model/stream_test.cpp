#include "model/stream.h"

#include <gmock/gmock.h>
#include <zstd.h>

#include <random>

#include "model/packing.h"
#include "model/values.h"
#include "support/files.h"
#include "tests/common/paths.h"
#include "tests/model/sample.h"

namespace smemlab::model {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// The file's header, then each chunk.
std::vector<std::string> chunks_of(const Trace& run) {
  std::vector<std::string> chunks;
  Writer writer([&](std::string_view chunk) { chunks.emplace_back(chunk); });
  writer.write(run);
  writer.end();
  return chunks;
}

std::string joined(const std::vector<std::string>& chunks) {
  std::string bytes;
  for (const std::string& chunk : chunks) bytes += chunk;
  return bytes;
}

std::vector<Trace> load_bytes(std::string_view bytes) {
  const TemporaryFolder folder;
  write_file(folder.path() / "t.smemtrace", bytes);
  return load(folder.path() / "t.smemtrace");
}

/// Changes a chunk inside its compression, where no checksum notices.
void mutate(std::string& chunk, std::mt19937& random) {
  std::string payload(1 << 16, '\0');
  payload.resize(ZSTD_decompress(payload.data(), payload.size(), &chunk[8], chunk.size() - 8));
  if (payload.empty()) return;
  char& victim = payload[random() % payload.size()];
  victim = static_cast<char>(std::isdigit(victim) != 0 ? '0' + (random() % 10) : random());
  std::string packed(1 << 16, '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), payload.data(), payload.size(), 1));
  chunk.resize(4);
  put(chunk, static_cast<std::uint32_t>(packed.size()));
  chunk += packed;
}

/// Follows ids and ranges as a view would.
std::size_t walk(const Trace& run) {
  std::size_t seen = 0;
  for (Id type = 0; type < run.program.types.size(); ++type) {
    seen += element_name(run.program, "x", type, 12, 4).size() + fields(run.program, type).size();
  }
  for (const Block& block : run.blocks) {
    seen += launch_line(run.program, *run.launch(block.launch)).size();
    for (const Event& event : block.activity.events) {
      seen += run.program.stack(event.site, event.path).size();
      if (!event.is_shared_access()) continue;
      block.activity.for_each_access(event,
                                     [&](const Access& access) { seen += access.value.size(); });
    }
  }
  return seen;
}

TEST(Stream, ARunComesBackWholeHoweverItArrives) {
  const std::string bytes = joined(chunks_of(test::sample_trace()));
  Reader reader;
  for (const char byte : bytes) reader.feed({&byte, 1});
  ASSERT_TRUE(reader.complete());
  const Trace run = reader.take().at(0);
  EXPECT_EQ(joined(chunks_of(run)), bytes);
  EXPECT_EQ(run.block(2, 1)->activity.addresses, test::sample_trace().blocks[0].activity.addresses);
  EXPECT_EQ(run.findings.at(0).witnesses.at(0).address->offset(), -8);
  EXPECT_EQ(run.plain_outcome->standard_output, "PASS\n");
  EXPECT_EQ(run.host, test::sample_trace().host);
  EXPECT_EQ(run.block(2, 1)->activity.events.at(1).semantics,
            test::sample_trace().blocks[0].activity.events[1].semantics);
}

// Traces hold these numbers, so the registry may only grow at its end.
TEST(Stream, TheKindsOfFormat1KeepTheirNumbers) {
  std::uint8_t number = 0;
  for (const char* kind :
       {"race", "uninitialized-read", "out-of-bounds", "misaligned", "aliased-arrays",
        "divergent-barrier", "shadowed-variable", "redundant-write", "bank-conflict", "no-reuse"}) {
    EXPECT_EQ(name(static_cast<FindingKind>(number++)), kind);
  }
}

TEST(Stream, EveryTruncationIsRefused) {
  const std::string bytes = joined(chunks_of(test::sample_trace()));
  for (std::size_t size = 1; size < bytes.size(); size += 13) {
    EXPECT_THAT([&] { load_bytes(bytes.substr(0, size)); },
                ThrowsMessage<Error>(HasSubstr("cut short")));
  }
}

TEST(Stream, ForeignAndLaterFilesAreNamed) {
  EXPECT_THAT([] { load_bytes("\x89PNG"); },
              ThrowsMessage<Error>(HasSubstr("not a smemlab trace")));
  std::vector<std::string> chunks = chunks_of(test::sample_trace());
  chunks[0][chunks[0].size() - 4] = 4;
  EXPECT_THAT([&] { load_bytes(joined(chunks)); }, ThrowsMessage<Error>(HasSubstr("has format 4")));
}

TEST(Stream, DamageIsRefusedOrHarmless) {
  const std::vector<std::string> clean = chunks_of(test::sample_trace());
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::string> chunks = clean;
    mutate(chunks[1 + (random() % (chunks.size() - 1))], random);
    try {
      Reader reader;
      reader.feed(joined(chunks));
      for (const Trace& run : reader.take()) walk(run);
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST(Stream, ATypeThatContainsItselfIsRefused) {
  Trace run = test::sample_trace();
  run.program.types[test::types::row].element = test::types::tile;
  EXPECT_THAT([&] { load_bytes(joined(chunks_of(run))); },
              ThrowsMessage<Error>(HasSubstr("contains itself")));
}

// The files of earlier formats are never recorded again: every release must open them.
TEST(Stream, ASimulatedRunOfFormat1KeepsEveryEventAndSurvivesASave) {
  const std::vector<Trace> runs = load(test::data("model/format-1-simulated.smemtrace"));
  const Trace& run = runs.at(0);
  EXPECT_EQ(run.provenance.format, 1U);
  EXPECT_TRUE(run.has(FindingKind::race));
  std::uint64_t accesses = 0;
  for (const Event& event : run.blocks.at(0).activity.events) {
    EXPECT_EQ(event.semantics, Semantics{});
    if (event.is_shared_access()) accesses += std::popcount(event.lanes);
  }
  EXPECT_EQ(accesses, run.coverage.shared_accesses);
  const std::string saved = file_bytes(runs);
  EXPECT_EQ(file_bytes(load_bytes(saved)), saved);
  EXPECT_EQ(load_bytes(saved).at(0).provenance.format, 1U);
}

TEST(Stream, ARunOfFormat2KeepsEveryEventAndSourceAndSurvivesASave) {
  const std::vector<Trace> runs = load(test::data("model/format-2.smemtrace"));
  const Trace& run = runs.at(0);
  EXPECT_EQ(run.provenance.format, 2U);
  EXPECT_EQ(run.lesson, "variable-shadowing");
  EXPECT_TRUE(run.has(FindingKind::shadowed_variable));
  const Block& block = run.blocks.at(0);
  EXPECT_EQ(block.activity.addresses.size(),
            run.coverage.shared_accesses + run.coverage.global_accesses);
  EXPECT_TRUE(block.replay.whole);
  EXPECT_THAT(block.replay.lines, testing::Not(testing::IsEmpty()));
  std::ptrdiff_t stores = 0;
  for (const Event& event : block.activity.events)
    stores += event.kind == EventKind::store ? event.lane_count() : 0;
  EXPECT_EQ(std::ranges::count_if(block.replay.value_from, std::identity{}), stores);
  const std::string saved = file_bytes(runs);
  EXPECT_EQ(file_bytes(load_bytes(saved)), saved);
  EXPECT_EQ(load_bytes(saved).at(0).provenance.format, 2U);
}

TEST(Stream, SourcesThatPointNowhereAreRefused) {
  for (const auto spoil : std::to_array<void (*)(Replay&)>({
           [](Replay& replay) { replay.slices[0].load = 4; },
           [](Replay& replay) { replay.parts[0].store = 3; },
           [](Replay& replay) { replay.parts[0].from = 6; },
           [](Replay& replay) { replay.turns[0].condition_from = 7; },
           [](Replay& replay) { replay.constant_loads[0].constant = 1; },
           [](Replay& replay) { replay.constant_loads[0].thread = 32; },
           [](Replay& replay) { replay.constants[0].variable = 1; },
       })) {
    Trace run = test::sample_trace();
    spoil(run.blocks[0].replay);
    EXPECT_THAT([&] { load_bytes(joined(chunks_of(run))); },
                ThrowsMessage<Error>(HasSubstr("damaged")));
  }
}

TEST(Stream, OpensFormatOne) {
  const std::vector<Trace> runs = load(test::data("model/format-1.smemtrace"));
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_EQ(runs[0].provenance.label(), "recorded on NVIDIA H200");
  EXPECT_TRUE(runs[0].has(FindingKind::uninitialized_read));
  EXPECT_EQ(runs[0].program.arrays.at(0).name, "tile");
  EXPECT_EQ(runs[1].verdict(), "PASS");
  EXPECT_GT(walk(runs[1]), 1000U);
}

}  // namespace
}  // namespace smemlab::model
