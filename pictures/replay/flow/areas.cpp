// Which array or buffer each access goes to, and what shape a buffer has.
#include <map>
#include <numeric>

#include "replay/flow/flow.h"
#include "replay/source_lines.h"

namespace smemlab::replay {
namespace {

/// Narrower rows are more likely a stride than a matrix.
constexpr std::int64_t least_row_cells = 4;

Area shared_area(const Region& region) {
  Area area{.region = region, .last_cell = region.cell_count() - 1};
  if (!region.inner_shape.empty())
    area.width = region.inner_shape.back() * std::ssize(region.fields);
  area.last_column = area.width - 1;
  return area;
}

Area global_area(const model::Program& program, const model::Buffer& buffer) {
  const auto size = static_cast<std::uint32_t>(std::min<std::uint64_t>(buffer.size, 1U << 31));
  const bool is_pointer =
      buffer.type != model::no_id && program.types[buffer.type].kind == model::Type::Kind::pointer;
  Area area = shared_area(
      make_region(program, {model::no_id, 0, size}, buffer.name, buffer.type, 0, size, is_pointer));
  area.space = model::Space::global;
  area.base = static_cast<std::int64_t>(buffer.address);
  return area;
}

/// The distance between the cells that a thread and the one below it use at one place in the code.
std::int64_t width_by_threads(
    const std::map<std::pair<model::Id, std::uint32_t>, std::int64_t>& first_cells,
    model::Dim3 block) {
  for (const auto& [key, cell] : first_cells) {
    for (const std::uint32_t neighbour : {key.second + block.x, key.second + 1}) {
      const auto other = first_cells.find({key.first, neighbour});
      const bool in_row = neighbour % block.x != 0 || neighbour == key.second + block.x;
      if (in_row && other != first_cells.end() && other->second - cell >= least_row_cells)
        return other->second - cell;
    }
  }
  return 0;
}

/// The distance at which runs of neighbouring cells repeat.
std::int64_t width_by_runs(const std::set<std::int64_t>& cells) {
  std::int64_t width = 0;
  std::int64_t longest = 0;
  std::int64_t start = *cells.begin();
  for (const std::int64_t cell : cells) {
    if (!cells.contains(cell - 1)) width = std::gcd(width, cell - std::exchange(start, cell));
    longest = std::max(longest, cell - start + 1);
  }
  return width >= std::max(least_row_cells, longest) ? width : 0;
}

void frame(Area& area, const std::set<std::int64_t>& cells) {
  area.first_cell = *cells.begin();
  area.last_cell = *cells.rbegin();
  if (area.width == 0) return;
  const auto [first, last] = std::ranges::minmax(
      cells | std::views::transform([&](std::int64_t cell) { return cell % area.width; }));
  area.first_column = first;
  area.last_column = last;
}

}  // namespace

void Flow::add_constant_areas() {
  constexpr std::int64_t most_cells_shown_whole = 256;
  constexpr std::int64_t most_stray_rows = 16;
  const model::Replay& replay = block_.replay;
  const auto first_area = static_cast<std::uint32_t>(areas_.size());
  for (const model::Constant& constant : replay.constants) {
    const model::Variable& variable = trace_.program.variables[constant.variable];
    const auto size = static_cast<std::uint32_t>(constant.bytes.size());
    Area area = shared_area(make_region(trace_.program, {model::no_id, 0, size}, variable.name,
                                        variable.type, 0, size));
    area.space = model::Space::constant;
    area.base = constant_base(areas_.size() - first_area);
    area.read = true;
    areas_.push_back(std::move(area));
  }
  std::map<std::uint32_t, std::set<std::int64_t>> offsets;
  for (Access& access : accesses_) {
    if (access.place.space != model::Space::constant) continue;
    const model::ConstantLoad& load =
        replay.constant_loads[access.lane - block_.activity.addresses.size()];
    access.area = first_area + load.constant;
    offsets[access.area].insert({load.offset, load.offset + load.width - 1});
  }
  for (const auto& [index, read] : offsets) {
    Area& area = areas_[index];
    Region& region = area.region;
    const std::int64_t rows = (*read.rbegin() / region.stride()) + 1;
    if (!region.scalar && rows > region.count && rows <= region.count + most_stray_rows)
      region.count = rows;
    area.last_cell = region.cell_count() - 1;
    if (area.last_cell < most_cells_shown_whole) continue;
    area.first_cell = region.cell_at(*read.begin()).value_or(0);
    area.last_cell = region.cell_at(*read.rbegin()).value_or(area.last_cell);
  }
}

void Flow::add_areas(const Layout& layout) {
  const model::Launch& launch = *trace_.launch(block_.launch);
  std::ranges::transform(layout.regions(), std::back_inserter(areas_), shared_area);
  add_constant_areas();

  struct Use {
    std::uint32_t area = 0;
    std::set<std::int64_t> cells;
    std::map<std::pair<model::Id, std::uint32_t>, std::int64_t>
        first_cells;  ///< by site and thread
  };
  std::map<const model::Buffer*, Use> uses;
  const SourceLines source(trace_.program);
  for (AccessId id = 0; id < accesses_.size(); ++id) {
    Access& access = accesses_[id];
    if (access.place.space == model::Space::constant) continue;
    if (access.place.space == model::Space::shared) {
      const Region* region = layout.region_near(block_.activity.addresses[access.lane]);
      if (region != nullptr) access.area = region - layout.regions().data();
    } else {
      const model::Buffer* best = nullptr;
      // Two parameters may point into one allocation.
      const auto rank = [&](const model::Buffer& buffer) {
        return std::pair(
            source.at(location_of(id)).find(buffer.name + "[") != std::string_view::npos,
            buffer.address);
      };
      for (const model::Buffer& buffer : launch.buffers) {
        if (access.place.offset - buffer.address < buffer.size &&
            (best == nullptr || rank(buffer) > rank(*best)))
          best = &buffer;
      }
      if (best == nullptr) continue;
      const auto [use, is_new] =
          uses.try_emplace(best, Use{static_cast<std::uint32_t>(areas_.size())});
      if (is_new) areas_.push_back(global_area(trace_.program, *best));
      access.area = use->second.area;
      const Area& area = areas_[access.area];
      const std::int64_t first = area.cell_at(access.place).value_or(0);
      const std::int64_t last =
          area.cell_at({access.place.space, access.place.offset + access.place.size - 1, 1})
              .value_or(first);
      for (std::int64_t cell = first; cell <= last; ++cell) use->second.cells.insert(cell);
      use->second.first_cells.try_emplace(
          {block_.activity.events[access.event].site, access.thread}, first);
    }
    if (access.area == model::no_id) continue;
    areas_[access.area].read |= access.reads();
    areas_[access.area].written |= access.writes();
  }
  for (const auto& [buffer, use] : uses) {
    Area& area = areas_[use.area];
    if (buffer->row_length != 0 && area.width == 0) {
      area.width = static_cast<std::int64_t>(buffer->row_length * area.region.fields.size());
    } else if (area.width == 0 && area.region.fields.size() == 1) {
      area.width = width_by_runs(use.cells);
      if (area.width == 0 && launch.block.y > 1)
        area.width = width_by_threads(use.first_cells, launch.block);
    }
    frame(area, use.cells);
  }
}

}  // namespace smemlab::replay
