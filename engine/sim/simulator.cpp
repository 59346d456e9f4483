#include "sim/simulator.h"

#include <driver_types.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>

#include "sim/attributes.h"
#include "sim/kernel_code.h"
#include "sim/run/float_environment.h"
#include "sim/run/grid.h"
#include "sim/run/residents.h"
#include "support/parallel.h"

namespace smemlab::sim {
namespace {

/// Garbage beyond this would only make a large allocation slow.
constexpr std::uint64_t most_garbage = std::uint64_t{64} << 20;

/// No byte of it is zero, and as floats it lies between 512 and 131,072 in size.
void extend_garbage(std::vector<std::uint8_t>& bytes, std::size_t size, Random& random) {
  while (bytes.size() < size) {
    for (int byte = 0; byte < 3; ++byte) bytes.push_back(1 + random.below(255));
    bytes.push_back((0x44 + random.below(4)) | (random.below(2) << 7));
  }
}

/// For bytes that will all be touched. The first touch of each small page would cost more than a
/// kernel's whole use of it.
void prefer_huge_pages(std::span<std::uint8_t> bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  void* start = bytes.data();
  std::size_t size = bytes.size();
  if (std::align(huge_page, huge_page, start, size) != nullptr)
    madvise(start, size / huge_page * huge_page, MADV_HUGEPAGE);
}

class Simulator final : public device::Device {
 public:
  explicit Simulator(const Options& options, std::string* printed = nullptr)
      : options_(options),
        rerun_{printed},
        threads_(thread_count(options.threads)),
        garbage_(options.seed),
        scheduler_(options.schedule, options.seed) {}

  void restore(std::shared_ptr<const ptx::Image> image, const device::SavedLaunch& saved,
               Rerun rerun) {
    rerun_ = std::move(rerun);
    if (rerun_.follow == Follow::unwritten)
      rerun_.unwritten = std::make_shared<UnwrittenBytes>(saved.memory);
    LoadedImage::Variables variables;
    for (const device::SavedRegion& region : saved.memory) {
      const Allocation& allocation = restore(region);
      if (!region.symbol.empty()) variables[region.symbol] = &allocation;
    }
    image_.emplace(std::move(image), memory_, variables);
    memory_.heap_capacity = saved.heap_bytes;
    extend_garbage(shared_, saved.leftovers.shared.size(), garbage_);  // to draw as many numbers
    std::ranges::copy(saved.leftovers.shared, shared_.begin());
    clock_ = saved.leftovers.clock;
  }

  [[nodiscard]] device::Leftovers leftovers() const override { return {shared_, clock_}; }

  [[nodiscard]] model::Provenance provenance() const override {
    return {.engine = "sim",
            .device = "simulator",
            .schedule = std::string(name(options_.schedule)),
            .seed = options_.seed};
  }

  [[nodiscard]] std::optional<int> attribute(int which) const override {
    return device_attribute(which, options_.architecture);
  }

  void set_limit(int limit, std::uint64_t value) override {
    if (limit == cudaLimitMallocHeapSize) memory_.heap_capacity = value;
  }

  [[nodiscard]] std::uint64_t resident_blocks(std::uint64_t threads) const override {
    return Residents::most_blocks(threads);
  }

  [[nodiscard]] device::MemoryInfo memory() const override {
    return {memory_.available(), Memory::capacity};
  }

  Address allocate(std::uint64_t size) override {
    const Allocation& fresh = memory_.allocate(size, Allocation::Kind::global);
    const std::span filled(fresh.bytes, std::min(size, most_garbage));
    prefer_huge_pages(filled);
    fill_with_garbage(filled);
    return fresh.address;
  }

  void free(Address address) override { memory_.free(address, Allocation::Kind::global); }

  void* allocate_mapped(std::uint64_t size) override {
    return memory_.allocate(size, Allocation::Kind::mapped).bytes;
  }

  void free_mapped(void* memory) override {
    memory_.free(reinterpret_cast<Address>(memory), Allocation::Kind::mapped);
  }

  void map(void* memory, std::uint64_t size) override {
    memory_.borrow(static_cast<std::uint8_t*>(memory), size);
  }
  void unmap(void* memory) override { free_mapped(memory); }
  void write(Address to, std::span<const std::uint8_t> bytes) override {
    std::ranges::copy(bytes, memory_.bytes(to, bytes.size()).begin());
  }

  void read(Address from, std::span<std::uint8_t> bytes) override {
    std::ranges::copy(memory_.bytes(from, bytes.size()), bytes.begin());
  }

  void load(std::shared_ptr<const ptx::Image> image) override {
    frames_.clear();
    kernels_.clear();
    image_.emplace(std::move(image), memory_);
  }

  [[nodiscard]] std::optional<device::Symbol> symbol(const std::string& name) override {
    const Allocation* variable = image_ ? image_->variable(name) : nullptr;
    if (variable == nullptr) return std::nullopt;
    return device::Symbol{variable->address, variable->size};
  }

  std::optional<device::LaunchFailure> launch(const device::LaunchRequest& request,
                                              model::Observer& observer) override {
    KernelCode& code = code_of(request.launch.kernel);
    code.set_arguments(request.arguments);
    model::Launch launch = request.launch;
    code.layout().complete(launch);
    extend_garbage(shared_, launch.shared_bytes, garbage_);

    const DefaultFloatEnvironment environment;
    Machine machine(code, frames_[launch.kernel], memory_, launch,
                    std::span(shared_).first(launch.shared_bytes), options_.detail,
                    request.deadline);
    machine.clock = machine.first_op = clock_;
    machine.rerun = rerun_;
    machine.last_clock = options_.most_ops;
    if (rerun_.only_block != nullptr) rerun_.blocks = {*rerun_.only_block};
    observer.begin_launch(launch);
    auto failure = rerun_.blocks.empty() ? run_grid(machine, scheduler_, observer, threads_)
                                         : run_some_blocks(machine, observer);
    printed_ = machine.printed;
    clock_ = machine.clock;
    if (machine.printed && rerun_.printed == nullptr) std::fflush(stdout);
    observer.end_launch();
    return failure;
  }

  [[nodiscard]] bool has_printed() const override { return printed_; }

 private:
  std::optional<device::LaunchFailure> run_some_blocks(Machine& machine,
                                                       model::Observer& observer) {
    for (std::size_t done = 0;
         done < rerun_.blocks.size() && !rerun_.stop.stop_requested() &&
         (done < rerun_.least_blocks || machine.clock - clock_ < rerun_.enough_ops);
         ++done) {
      const std::uint64_t block = rerun_.blocks[done];
      if (auto failure = scheduler_.run_block(machine, block, *observer.begin_block(block, 0)))
        return failure;
    }
    return std::nullopt;
  }

  const Allocation& restore(const device::SavedRegion& region) {
    const Allocation& allocation = memory_.allocate(
        region.size, region.is_constant ? Allocation::Kind::constant : Allocation::Kind::global,
        region.start);
    if (region.pages.empty()) return allocation;
    region.for_each_page([&](auto index, auto first, auto end, auto offset) {
      std::memcpy(allocation.bytes + offset, &region.pages[index]->bytes[first], end - first);
    });
    return allocation;
  }

  KernelCode& code_of(model::Id kernel) {
    if (!image_ || kernel >= image_->program().kernels.size()) {
      throw Error("a kernel was launched whose code is not loaded");
    }
    return kernels_
        .try_emplace(kernel, *image_, image_->program().kernels[kernel], memory_,
                     options_.schedule == model::Schedule::reversed)
        .first->second;
  }

  void fill_with_garbage(std::span<std::uint8_t> bytes) {
    // A prime number of words, so that rows of a matrix differ.
    constexpr std::size_t period = 4 * 1021;
    std::vector<std::uint8_t> pattern;
    extend_garbage(pattern, std::min(bytes.size(), period), global_garbage_);
    for (std::size_t at = 0; at < bytes.size(); at += period) {
      std::memcpy(&bytes[at], pattern.data(), std::min(period, bytes.size() - at));
    }
  }

  Options options_;
  Rerun rerun_;
  unsigned threads_;
  Random garbage_;
  Random global_garbage_{~options_.seed};
  Scheduler scheduler_;
  Memory memory_;
  std::vector<std::uint8_t> shared_;
  std::optional<LoadedImage> image_;
  std::map<model::Id, KernelCode> kernels_;
  std::map<model::Id, Frames> frames_;
  std::uint64_t clock_ = 0;
  bool printed_ = false;
};

}  // namespace

std::unique_ptr<device::Device> make_simulator(const Options& options, std::string* printed) {
  return std::make_unique<Simulator>(options, printed);
}

std::unique_ptr<device::Device> make_simulator(const Options& options,
                                               std::shared_ptr<const ptx::Image> image,
                                               const device::SavedLaunch& saved, Rerun rerun) {
  auto simulator = std::make_unique<Simulator>(options);
  simulator->restore(std::move(image), saved, std::move(rerun));
  return simulator;
}

}  // namespace smemlab::sim
