#include <gmock/gmock.h>

#include "model/trace.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/cli/command_line.h"

namespace smemlab {
namespace {

TEST(Release, HasItsOwnNumberAndItsOwnSectionOfTheChanges) {
  const std::string named(trim(test::run_command({{test::program(), "--version"}}).output));
  const std::string version = named.substr(named.find(' ') + 1);
  const std::string changes =
      read_file(std::filesystem::canonical(test::data("")).parent_path() / "CHANGELOG.md");
  EXPECT_THAT(changes.substr(changes.find("\n## ")), testing::StartsWith("\n## " + version + "\n"));
  // An older release can't open a newer trace, so a new format takes a new first number.
  EXPECT_GE(std::stoul(version), model::format_version);
}

}  // namespace
}  // namespace smemlab
