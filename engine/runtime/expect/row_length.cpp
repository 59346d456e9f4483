#include "runtime/expect/row_length.h"

#include <algorithm>
#include <map>

#include "model/values.h"

namespace smemlab::runtime {
namespace {

constexpr std::uint64_t ops_for_a_first_block = 2'000'000;

/// Where each thread of the first block first stores within a range.
class FirstStores final : public model::Observer {
 public:
  FirstStores(device::Address start, std::uint64_t size) : start_(start), size_(size) {}

  void begin_launch(const model::Launch& /*launch*/) override {}
  std::unique_ptr<model::BlockObserver> begin_block(std::uint64_t index,
                                                    std::uint32_t /*processor*/) override {
    if (index != 0) return std::make_unique<model::Unobserved>();
    return std::make_unique<InBlock>(*this);
  }
  void end_launch() override {}

  std::map<unsigned, std::uint64_t> offsets;  ///< by thread

 private:
  class InBlock final : public model::BlockObserver {
   public:
    explicit InBlock(FirstStores& stores) : stores_(stores) {}

    void observe(const model::Activity& activity) override {
      for (const model::Event& event : activity.events) {
        if (!event.is_global_access() || event.kind == model::EventKind::load) continue;
        std::uint32_t next = event.first_address;
        for_each_lane(event.lanes, [&](unsigned lane) {
          const std::uint64_t offset = activity.addresses[next++].global() - stores_.start_;
          if (offset < stores_.size_)
            stores_.offsets.try_emplace((event.warp * model::warp_size) + lane, offset);
        });
      }
    }
    void observe(const model::StrayAccess& /*access*/) override {}
    void finish(model::BlockEnd /*end*/) override {}

   private:
    FirstStores& stores_;
  };

  device::Address start_;
  std::uint64_t size_;
};

/// The usual distance between the stores of threads that are neighbours along an axis, for the axis
/// on which that is larger.
std::uint64_t step_between_rows(const FirstStores& stores, model::Dim3 block) {
  std::uint64_t widest = 0;
  for (const unsigned next : {1U, block.x}) {
    std::map<std::uint64_t, unsigned> counts;
    for (const auto& [thread, offset] : stores.offsets) {
      const auto other = stores.offsets.find(thread + next);
      if (other != stores.offsets.end() && other->second > offset) ++counts[other->second - offset];
    }
    const auto usual = std::ranges::max_element(counts, {}, [](auto each) { return each.second; });
    if (usual != counts.end()) widest = std::max(widest, usual->first);
  }
  return widest;
}

}  // namespace

std::uint64_t row_length_of(const Reruns& reruns, const device::SavedLaunch& saved,
                            device::Address start, std::uint64_t elements, std::uint64_t stride) {
  const model::Program& program = reruns.image().program;
  const model::Launch& launch = saved.launch;
  const auto could_be = [&](std::uint64_t length) {
    return length > 1 && length < elements && elements % length == 0;
  };
  std::vector<std::uint64_t> sizes;
  const auto& parameters = program.kernels[launch.kernel].parameters;
  for (std::size_t index = 0; index < std::min(parameters.size(), saved.arguments.size());
       ++index) {
    if (parameters[index].type == model::no_id) continue;
    const model::Type& type = program.types[parameters[index].type];
    if (type.kind > model::Type::Kind::unsigned_integer) continue;
    const double value = model::to_number(type, saved.arguments[index]);
    if (value > 0 && value < static_cast<double>(elements) &&
        could_be(static_cast<std::uint64_t>(value)))
      sizes.push_back(static_cast<std::uint64_t>(value));
  }
  std::ranges::sort(sizes, std::greater());
  if (launch.block.y == 1) {  // A block, or a row of blocks, for each row.
    const std::uint64_t rows = launch.grid.y > 1 ? launch.grid.y : launch.grid.x;
    return elements % rows == 0 && std::ranges::count(sizes, elements / rows) != 0 ? elements / rows
                                                                                   : 0;
  }
  FirstStores stores(start, elements * stride);
  reruns.observe(saved, model::Schedule::lockstep, 0, ops_for_a_first_block, stores);
  const std::uint64_t step = step_between_rows(stores, launch.block) / stride;
  // A thread may have several rows.
  const auto size =
      std::ranges::find_if(sizes, [&](auto each) { return step != 0 && step % each == 0; });
  return size != sizes.end() ? *size : could_be(step) ? step : 0;
}

}  // namespace smemlab::runtime
