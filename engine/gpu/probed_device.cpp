#include <driver_types.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "device/telling_blocks.h"
#include "gpu/gpu.h"
#include "gpu/plain_code.h"
#include "gpu/probes/drain.h"
#include "gpu/probes/instrument.h"
#include "gpu/probes/log_memory.h"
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

/// Fewer blocks at once end sooner, and the host is still kept busy.
constexpr unsigned slots_for_a_thread = 16;
constexpr unsigned most_usual_slots = 256;
constexpr std::uint64_t most_marked_blocks = std::uint64_t{1} << 26;

class ProbedDevice final : public device::Device {
 public:
  ProbedDevice(std::unique_ptr<device::Device> inner, ProbeOptions options)
      : inner_(std::move(inner)),
        options_(std::move(options)),
        threads_(thread_count(options_.threads)) {}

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

  /// A probed thread may have the registers that let 1,024 fit.
  [[nodiscard]] std::uint64_t resident_blocks(std::uint64_t threads) const override {
    const std::uint64_t warps = (threads + model::warp_size - 1) / model::warp_size;
    const std::uint64_t most = inner_->resident_blocks(threads);
    if (provenance().engine != "gpu") return most;
    const std::uint64_t on_each = std::min<std::uint64_t>(
        model::warp_size / warps, attribute(cudaDevAttrMaxBlocksPerMultiprocessor).value_or(1));
    return std::min(most, attribute(cudaDevAttrMultiProcessorCount).value_or(1) * on_each);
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
    ProbedCode code = instrument(*image, options_.detail);
    stops_ = std::move(code.stops);
    semantics_ = std::move(code.semantics);
    needs_ = std::move(code.needs);
    if (options_.make_replayer) replayer_ = options_.make_replayer(image);
    plain_.reset();
    has_asked_for_plain_ = false;
    inner_->load(std::make_shared<const ptx::Image>(std::move(code.image)));
    image_ = std::move(image);
    addresses_.clear();
    config_ = {};
  }

  std::optional<LaunchFailure> launch(const LaunchRequest& original,
                                      model::Observer& observer) override {
    LaunchRequest request = original;
    if (auto failure = describe(request)) return failure;
    log::Config config = place_arrays(request.launch);
    memory_.shared().printed = 0;
    observer.begin_launch(request.launch);
    checking_ = {.is_whole = false};
    std::optional<LaunchFailure> failure;
    if (!request.is_unchecked()) failure = check_blocks(request, config, observer);
    // A fault takes the device's memory with it.
    if (!suspects_.settle(failure ? nullptr : replayer_.get(), original, *inner_)) {
      observer.leave_unchecked("some shuffles from absent lanes (`--engine sim` follows them)");
    }
    if (!failure && !checking_.is_whole && (config.rings == nullptr || config.marks != nullptr)) {
      const auto started = std::chrono::steady_clock::now();
      failure = run_remaining_blocks(request, config);
      checking_.unchecked = std::chrono::steady_clock::now() - started;
    }
    observer.end_launch();
    return failure;
  }

  [[nodiscard]] device::Checking last_checking() const override { return checking_; }
  [[nodiscard]] bool has_printed() const override { return memory_.shared().printed != 0; }

 private:
  [[nodiscard]] const ProbeNeeds& needs_of(const model::Launch& launch) const {
    return needs_.at(image_->program.kernels[launch.kernel].symbol);
  }

  /// For other blocks. Then all of them must run in one launch.
  [[nodiscard]] bool may_wait(const model::Launch& launch) const {
    return needs_of(launch).polls || image_->program.kernels[launch.kernel].traits.asks_for_grid;
  }

  [[nodiscard]] std::size_t slots_for(const model::Launch& launch) const {
    const std::uint64_t blocks = launch.grid.count();
    if (!may_wait(launch))
      return std::min<std::uint64_t>(
          {blocks, std::bit_floor(threads_ * slots_for_a_thread), most_usual_slots});
    // In a grid that no GPU holds at once, a block can wait only for earlier ones.
    return blocks <= resident_blocks(launch.block.count())
               ? blocks
               : std::min<std::uint64_t>(blocks, most_usual_slots);
  }

  /// The grid from its start and, if the allowance doesn't reach its end, the telling blocks.
  std::optional<LaunchFailure> check_blocks(LaunchRequest request, log::Config& config,
                                            model::Observer& observer) {
    const auto started = std::chrono::steady_clock::now();
    const std::uint64_t blocks = request.launch.grid.count();
    if (request.allowance && !may_wait(request.launch) && blocks > slots_for(request.launch) &&
        blocks <= most_marked_blocks) {
      config.blocks = log::Blocks::until_silence;
      memory_.provide_marks(blocks, config);
    }
    Drain::Result result;
    std::optional<LaunchFailure> failure = run_probed(request, config, observer, result);
    checking_ = {.is_whole = !result.stopped_reading, .for_whole = result.for_whole};
    if (!failure && !checking_.is_whole && config.marks != nullptr) {
      device::TellingBlocks telling(request.launch.grid);
      telling.edges.insert(telling.edges.end(), telling.sample.begin(), telling.sample.end());
      config.blocks = log::Blocks::listed;
      config.listed = std::min<std::size_t>(log::Config::most_listed, slots_for(request.launch));
      std::copy_n(telling.edges.begin(), config.listed, config.list);
      request.allowance = {.sample = request.allowance->sample * 2};
      failure = run_probed(request, config, observer, result);
    }
    if (checking_.is_whole) checking_.for_whole = std::chrono::steady_clock::now() - started;
    return failure;
  }

  std::optional<LaunchFailure> run_remaining_blocks(const LaunchRequest& request,
                                                    log::Config config) {
    if (options_.make_plain && !std::exchange(has_asked_for_plain_, true)) {
      try {
        plain_.emplace(options_.make_plain(), *image_, *inner_);
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): silent probes do the same
      }
    }
    if (plain_ && plain_->can_run(request)) return plain_->launch(request, config);
    config.blocks = config.marks != nullptr ? log::Blocks::remaining : log::Blocks::all;
    config.listed = 0;
    config.silent = 1;
    Drain::Result result;
    return run_probed(request, config, unobserved_, result);
  }

  std::optional<LaunchFailure> run_probed(const LaunchRequest& request, log::Config& config,
                                          model::Observer& observer, Drain::Result& result) {
    const ProbeNeeds& needs = needs_of(request.launch);
    const std::span<log::Ring> rings = memory_.provide_slots(slots_for(request.launch), config);
    if (needs.copies) memory_.provide_copies(rings.size() * request.launch.block.count(), config);
    configure(config);
    const Decoding decoding{request.launch, options_.detail.detailed, semantics_, needs, observer,
                            suspects_};
    Drain drain(memory_.shared(), rings.first(config.silent != 0 ? 0 : rings.size()), request,
                decoding, threads_);
    LaunchRequest probed = request;
    if (probed.deadline != std::chrono::steady_clock::time_point::max()) probed.deadline += grace;
    probed.abandon = drain.hopeless();
    std::optional<LaunchFailure> failure = inner_->launch(probed, unobserved_);
    result = drain.finish();
    if (failure) {
      explain(request.launch, result, *failure);
    } else if (result.stopped_reading && config.silent == 0) {
      memory_.discard_slots();
      inner_->write(inner_->symbol("smemlab_silenced")->address, std::array<std::uint8_t, 4>{});
    }
    return failure;
  }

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
    configure({.shared = &memory_.shared(), .describing = 1});
    request.launch.grid = {};
    if (auto failure = inner_->launch(request, unobserved_)) return failure;
    const unsigned* first = memory_.shared().addresses;
    addresses_[kernel].assign(first, first + image_->program.kernels[kernel].arrays.size() + 1);
    return std::nullopt;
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
    const model::Detail& detail = options_.detail;
    return {.shared = &memory_.shared(),
            .first_address = first,
            .shared_bytes = launch.shared_bytes,
            .detailed = detail.detailed ? 1U : 0U,
            .watched_blocks = detail.detailed ? detail.watched_blocks : 1,
            .polls = needs_of(launch).polls ? 1U : 0U};
  }

  /// Adds what the probes know to a failure that the hardware gives only as a code.
  void explain(const model::Launch& launch, const Drain::Result& result,
               LaunchFailure& failure) const {
    const model::Program& program = image_->program;
    const std::string& kernel = program.kernels[launch.kernel].name;
    Problem& problem = failure.problem;
    const log::Shared& shared = memory_.shared();
    const auto stop = static_cast<log::Stop>(shared.stop);
    if (stop != log::Stop::none) {
      const std::string thread = model::index_name(launch.block, shared.stop_thread);
      problem.location = program.locate(shared.stop_site, shared.stop_path);
      if (stop == log::Stop::unsupported) {
        problem.kind = Problem::Kind::not_done;
        problem.message = "smemlab doesn't support " + stops_.at(shared.stop_site);
      } else if (stop == log::Stop::misaligned) {
        failure.code = cudaErrorMisalignedAddress;
        problem.message =
            fmt::format("in `{}`, thread {} {}", kernel, thread, stops_.at(shared.stop_site));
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
  ProbeOptions options_;
  unsigned threads_;
  LogMemory memory_{*inner_};
  std::unique_ptr<device::BlockReplayer> replayer_;
  ShuffleSuspects suspects_;
  std::map<std::string, ProbeNeeds> needs_;
  std::optional<PlainCode> plain_;
  bool has_asked_for_plain_ = false;
  device::Checking checking_;
  model::Unobserved unobserved_;
  std::shared_ptr<const ptx::Image> image_;
  std::map<model::Id, std::string> stops_;
  std::vector<model::Semantics> semantics_;
  std::map<model::Id, std::vector<unsigned>> addresses_;  ///< by kernel: see `ProbedCode::image`
  log::Config config_{};                                  ///< as the device has it
};

}  // namespace

std::unique_ptr<device::Device> with_probes(std::unique_ptr<device::Device> inner,
                                            ProbeOptions options) {
  return std::make_unique<ProbedDevice>(std::move(inner), std::move(options));
}

}  // namespace smemlab::gpu
