#include <driver_types.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "gpu/gpu.h"
#include "gpu/probes/drain.h"
#include "gpu/probes/instrument.h"
#include "model/values.h"
#include "support/parallel.h"

namespace smemlab::gpu {
namespace {

using device::Address;
using device::LaunchFailure;
using device::LaunchRequest;
using model::Problem;

/// How long after the time limit the probes have to stop the kernel and say where it was.
constexpr std::chrono::seconds grace{2};

class ProbedDevice final : public device::Device {
 public:
  ProbedDevice(std::unique_ptr<device::Device> inner, const model::Detail& detail,
               MakeReplayer make_replayer, unsigned threads)
      : inner_(std::move(inner)),
        detail_(detail),
        make_replayer_(std::move(make_replayer)),
        threads_(thread_count(threads)) {}

  [[nodiscard]] model::Provenance provenance() const override {
    model::Provenance source = inner_->provenance();
    if (source.engine != "gpu") source.device += " running the probes";
    return source;
  }
  [[nodiscard]] std::optional<int> attribute(int which) const override {
    return inner_->attribute(which);
  }
  [[nodiscard]] device::MemoryInfo memory() const override { return inner_->memory(); }
  void set_limit(int limit, std::uint64_t value) override { inner_->set_limit(limit, value); }

  /// Each needs a ring, and a probed thread may have the registers that let 1,024 fit.
  [[nodiscard]] std::uint64_t resident_blocks(std::uint64_t threads) const override {
    const std::uint64_t warps = (threads + model::warp_size - 1) / model::warp_size;
    const std::uint64_t by_registers =
        provenance().engine != "gpu"
            ? log::slot_count
            : attribute(cudaDevAttrMultiProcessorCount).value_or(1) * (model::warp_size / warps);
    return std::min(
        {inner_->resident_blocks(threads), by_registers, std::uint64_t{log::slot_count}});
  }

  Address allocate(std::uint64_t size) override { return inner_->allocate(size); }
  void free(Address address) override { inner_->free(address); }
  void* allocate_mapped(std::uint64_t size) override { return inner_->allocate_mapped(size); }
  void free_mapped(void* memory) override { inner_->free_mapped(memory); }
  void map(void* memory, std::uint64_t size) override { inner_->map(memory, size); }
  void unmap(void* memory) override { inner_->unmap(memory); }
  void write(Address to, std::span<const std::uint8_t> bytes) override { inner_->write(to, bytes); }
  void read(Address from, std::span<std::uint8_t> bytes) override { inner_->read(from, bytes); }
  std::optional<device::Symbol> symbol(const std::string& name) override {
    return inner_->symbol(name);
  }

  void load(std::shared_ptr<const ptx::Image> image) override {
    ProbedCode code = instrument(*image, detail_);
    stops_ = std::move(code.stops);
    semantics_ = std::move(code.semantics);
    needs_ = code.needs;
    if (make_replayer_) replayer_ = make_replayer_(image);
    inner_->load(std::make_shared<const ptx::Image>(std::move(code.image)));
    image_ = std::move(image);
    addresses_.clear();
    // The device's side of the rings starts afresh with the code.
    if (shared_ != nullptr) inner_->free_mapped(std::exchange(shared_, nullptr));
    shared_ = static_cast<log::Shared*>(inner_->allocate_mapped(sizeof(log::Shared)));
    config_ = {};
  }

  std::optional<LaunchFailure> launch(const LaunchRequest& original,
                                      model::Observer& observer) override {
    LaunchRequest request = original;
    if (auto failure = describe(request)) return failure;
    log::Config config = place_arrays(request.launch);
    if (needs_.copies) config.copies = room_for_copies(request.launch);
    configure(config);
    shared_->printed = 0;
    observer.begin_launch(request.launch);
    const Decoding decoding{request.launch, detail_.detailed, semantics_,
                            needs_,         observer,         suspects_};
    Drain drain(*shared_, request, decoding, threads_);
    LaunchRequest probed = request;
    if (probed.deadline != std::chrono::steady_clock::time_point::max()) probed.deadline += grace;
    probed.abandon = drain.hopeless();
    std::optional<LaunchFailure> failure = inner_->launch(probed, unobserved_);
    const Drain::Result result = drain.finish();
    // A fault takes the device's memory with it.
    if (!suspects_.settle(failure ? nullptr : replayer_.get(), original, *inner_)) {
      observer.leave_unchecked("some shuffles from absent lanes (`--engine sim` follows them)");
    }
    observer.end_launch();
    if (failure) explain(request.launch, result, *failure);
    return failure;
  }

  [[nodiscard]] bool has_printed() const override { return shared_->printed != 0; }

 private:
  void configure(const log::Config& config) {
    if (config == config_) return;
    config_ = config;
    inner_->write(inner_->symbol("smemlab_config")->address,
                  {reinterpret_cast<const std::uint8_t*>(&config), sizeof config});
  }

  /// Asks the device, once for each kernel, where `ptxas` put the arrays.
  std::optional<LaunchFailure> describe(LaunchRequest request) {
    const model::Id kernel = request.launch.kernel;
    if (addresses_.contains(kernel)) return std::nullopt;
    configure({.shared = shared_, .describing = 1});
    request.launch.grid = {};
    if (auto failure = inner_->launch(request, unobserved_)) return failure;
    addresses_[kernel].assign(
        shared_->addresses, shared_->addresses + image_->program.kernels[kernel].arrays.size() + 1);
    return std::nullopt;
  }

  Address room_for_copies(const model::Launch& launch) {
    const std::uint64_t bytes = std::min<std::uint64_t>(launch.grid.count(), log::slot_count) *
                                launch.block.count() * sizeof(log::Copies);
    if (bytes > copies_.size) {
      if (copies_.size != 0) inner_->free(std::exchange(copies_, {}).address);
      copies_ = {inner_->allocate(bytes), bytes};
    }
    return copies_.address;
  }

  log::Config place_arrays(model::Launch& launch) const {
    constexpr unsigned bank_row_bytes = 128;
    const std::vector<unsigned>& addresses = addresses_.at(launch.kernel);
    const unsigned first = std::ranges::min(addresses) / bank_row_bytes * bank_row_bytes;
    launch.shared_bytes =
        launch.dynamic_bytes == 0 ? 0 : addresses.back() - first + launch.dynamic_bytes;
    launch.placements.clear();
    for (const model::Id id : image_->program.kernels[launch.kernel].arrays) {
      const model::SharedArray& array = image_->program.arrays[id];
      const model::Placement placement{id, addresses[launch.placements.size()] - first,
                                       array.dynamic ? launch.dynamic_bytes : array.size};
      launch.placements.push_back(placement);
      launch.shared_bytes = std::max(launch.shared_bytes, placement.offset + placement.size);
    }
    return {.shared = shared_,
            .first_address = first,
            .shared_bytes = launch.shared_bytes,
            .detailed = detail_.detailed ? 1U : 0U,
            .watched_blocks = detail_.detailed ? detail_.watched_blocks : 1,
            .polls = needs_.polls ? 1U : 0U};
  }

  /// Adds what the probes know to a failure that the hardware gives only as a code.
  void explain(const model::Launch& launch, const Drain::Result& result,
               LaunchFailure& failure) const {
    const model::Program& program = image_->program;
    const std::string& kernel = program.kernels[launch.kernel].name;
    Problem& problem = failure.problem;
    const auto stop = static_cast<log::Stop>(shared_->stop);
    if (stop != log::Stop::none) {
      const std::string thread = model::index_name(launch.block, shared_->stop_thread);
      problem.location = program.locate(shared_->stop_site, shared_->stop_path);
      if (stop == log::Stop::unsupported) {
        problem.kind = Problem::Kind::not_done;
        problem.message = "smemlab doesn't support " + stops_.at(shared_->stop_site);
      } else if (stop == log::Stop::misaligned) {
        failure.code = cudaErrorMisalignedAddress;
        problem.message =
            fmt::format("in `{}`, thread {} {}", kernel, thread, stops_.at(shared_->stop_site));
      } else if (stop == log::Stop::time_limit) {
        problem.past_limit = true;
        problem.kind = Problem::Kind::not_done;
        problem.message = fmt::format(
            "`{}` was still running at the time limit, with thread {} here. If this loop does end, "
            "raise --timeout",
            kernel, thread);
      } else {
        problem.message =
            fmt::format("thread {} of `{}` {}", thread, kernel,
                        failure.code == cudaErrorAssert ? "failed an assertion" : "trapped");
      }
    } else if (result.deadlock) {
      failure.code = cudaErrorLaunchFailure;
      problem = {
          Problem::Kind::program_failed,
          fmt::format("`{}` is deadlocked: every thread of a block waits at a barrier that the "
                      "others can never reach",
                      kernel),
          program.locate(result.deadlock->site, result.deadlock->path)};
    } else if (result.unfinished && result.unfinished->site != model::no_id) {
      problem.location = program.locate(result.unfinished->site, result.unfinished->path);
      problem.message += ". This line is the last that was logged; --engine sim finds the very one";
    }
  }

  std::unique_ptr<device::Device> inner_;
  model::Detail detail_;
  MakeReplayer make_replayer_;
  unsigned threads_;
  std::unique_ptr<device::BlockReplayer> replayer_;
  ShuffleSuspects suspects_;
  ProbeNeeds needs_;
  device::Symbol copies_;
  model::Unobserved unobserved_;
  std::shared_ptr<const ptx::Image> image_;
  std::map<model::Id, std::string> stops_;
  std::vector<model::Semantics> semantics_;
  std::map<model::Id, std::vector<unsigned>> addresses_;  ///< by kernel: see `ProbedCode::image`
  log::Shared* shared_ = nullptr;                         ///< owned by `inner_`
  log::Config config_{};                                  ///< as the device has it
};

}  // namespace

std::unique_ptr<device::Device> with_probes(std::unique_ptr<device::Device> inner,
                                            const model::Detail& detail, MakeReplayer make_replayer,
                                            unsigned threads) {
  return std::make_unique<ProbedDevice>(std::move(inner), detail, std::move(make_replayer),
                                        threads);
}

}  // namespace smemlab::gpu
