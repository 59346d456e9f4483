#include "toolchain/cache.h"

#include <gmock/gmock.h>

#include <future>
#include <random>
#include <set>
#include <thread>

#include "support/error.h"
#include "support/files.h"

namespace smemlab::toolchain {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

void fill_kilobyte(const fs::path& folder) { write_file(folder / "data", std::string(1000, 'x')); }

/// Each shelf has room for two entries, and all keys here are of the shelf "a".
class SmallCache : public testing::Test {
 protected:
  [[nodiscard]] Held obtain(const std::string& key) const {
    return cache.obtain(key, fill_kilobyte);
  }

  [[nodiscard]] std::set<std::string> stored() const {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(shelf)) names.insert(entry.path().filename());
    return names;
  }

  static void age(const fs::path& entry, std::chrono::hours time) {
    fs::last_write_time(entry, fs::file_time_type::clock::now() - time);
  }

  const TemporaryFolder home;
  const fs::path shelf = home.path() / "a";
  const Cache cache{home.path(), 16 * 2500};
};

TEST_F(SmallCache, DropsTheLeastRecentlyUsed) {
  age(obtain("a1").folder, 2h);
  age(obtain("a2").folder, 1h);
  std::ignore = cache.obtain("a1", [](const fs::path&) { FAIL() << "filled twice"; });
  std::ignore = obtain("a3");
  EXPECT_THAT(stored(), testing::ElementsAre("a1", "a3"));
}

TEST_F(SmallCache, KeepsWhatIsHeldHoweverOld) {
  const Held held = obtain("a0");
  age(held.folder, 100h);
  for (const char* key : {"a1", "a2", "a3", "a4"}) std::ignore = obtain(key);
  EXPECT_EQ(read_file(held.folder / "data").size(), 1000U);
  EXPECT_EQ(stored().size(), 3U);
}

TEST_F(SmallCache, MakesAgainWhatWasDamagedAndClearsWhatAKillLeft) {
  fill_kilobyte(shelf / "smemlab-draft");
  age(shelf / "smemlab-draft", 1h);
  for (const char* file : {"data", "size"}) {
    write_file(obtain("a1").folder / file, "");
    EXPECT_EQ(read_file(obtain("a1").folder / "data").size(), 1000U);
    fs::remove(obtain("a1").folder / file);
    EXPECT_EQ(read_file(obtain("a1").folder / "data").size(), 1000U);
    EXPECT_EQ(obtain("a1").folder, shelf / "a1");
  }
  std::ignore = obtain("a2");
  EXPECT_THAT(stored(), testing::ElementsAre("a1", "a2"));
}

TEST_F(SmallCache, KeepsNothingOfAFailedFill) {
  const auto fail_halfway = [](const fs::path& folder) {
    write_file(folder / "data", "half");
    throw Error("no space left");
  };
  EXPECT_THROW(std::ignore = cache.obtain("a1", fail_halfway), Error);
  EXPECT_EQ(read_file(obtain("a1").folder / "data").size(), 1000U);
}

TEST_F(SmallCache, StillServesWhereItCannotBeWritten) {
  write_file(shelf, "a file in the way");
  Held held = obtain("a1");
  const fs::path folder = held.folder;
  EXPECT_EQ(read_file(folder / "data").size(), 1000U);
  EXPECT_THAT(held.not_kept, testing::HasSubstr(shelf.string()));
  held = {};
  EXPECT_FALSE(fs::exists(folder));
}

TEST_F(SmallCache, GivesWholeEntriesToRunsThatEvictEachOthers) {
  const auto run = [&](unsigned seed) {
    std::mt19937 random(seed);
    for (int round = 0; round < 100; ++round) {
      const std::string key = "a" + std::to_string(random() % 6);
      const std::string text = key + std::string(1000, 'x');
      const Held held =
          cache.obtain(key, [&](const fs::path& folder) { write_file(folder / "data", text); });
      std::this_thread::yield();
      ASSERT_EQ(read_file(held.folder / "data"), text);
    }
  };
  std::vector<std::future<void>> runs(6);
  for (unsigned seed = 0; seed < runs.size(); ++seed)
    runs[seed] = std::async(std::launch::async, run, seed);
  for (auto& each : runs) each.get();
  std::ignore = obtain("a9");
  EXPECT_LE(stored().size(), 2U);
}

}  // namespace
}  // namespace smemlab::toolchain
