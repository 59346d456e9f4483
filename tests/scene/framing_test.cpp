#include "scene/views/sources/framing.h"

#include <gtest/gtest.h>

namespace smemlab::scene {
namespace {

TEST(SheetGrid, NamesJustThePartThatIsOnShow) {
  replay::Area area{.region = {.count = 100, .fields = {{}}}, .last_cell = 99};
  Sheet sheet{.cells = 100, .rows = 3, .columns = 8};
  const SheetGrid grid{sheet, area, {}};
  EXPECT_EQ(grid.extent_text({}, {2, 0}), "16\u201339");
  EXPECT_EQ(grid.extent_text({}, {11, 0}), "88\u201399");
  area.width = sheet.matrix_columns = 8;
  sheet.matrix_rows = 13;
  EXPECT_EQ(grid.extent_text({}, {10, 0}), "[10\u201312][0\u20137]");
  sheet.rows = 13;
  EXPECT_EQ(grid.extent_text({}, {}), "");
}

TEST(Framing, MovesOnlyAsFarAsEachSideNeeds) {
  const Sheet sheet{.cells = 800, .rows = 4, .columns = 8};
  Framing framing;
  framing.update(sheet, {{{{50, 0}}, {{51, 0}}}});
  const Spot start = framing.start(0);
  EXPECT_TRUE(shows(sheet, start, {50, 0}));
  EXPECT_EQ(framing.start(1), start);
  framing.update(sheet, {{{{start.row, 3}}, {{90, 0}}}});
  EXPECT_EQ(framing.start(0), start);
  EXPECT_TRUE(shows(sheet, framing.start(1), {90, 0}));
}

}  // namespace
}  // namespace smemlab::scene
