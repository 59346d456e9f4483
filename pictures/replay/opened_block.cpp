#include "replay/opened_block.h"

#include <map>
#include <utility>

namespace smemlab::replay {
namespace {

/// The deleter of a prepared trace: the one place where a `shared_ptr` can carry more.
struct Prepared {
  std::map<const model::Block*, std::shared_ptr<const OpenedBlock>> blocks;

  void operator()(const model::Trace* trace) {
    blocks.clear();
    delete trace;
  }
};

}  // namespace

OpenedBlock::OpenedBlock(const model::Trace& trace, const model::Block& block)
    : index(block, *trace.launch(block.launch)),
      layout(trace, block, index.strays()),
      state(block, trace.launch(block.launch)->shared_bytes),
      trace_(trace),
      block_(block) {
  state.save_checkpoints();
}

const Flow& OpenedBlock::flow() const {
  std::call_once(flow_made_, [&] { flow_.emplace(trace_, block_, layout); });
  return *flow_;
}

std::shared_ptr<const model::Trace> prepare(model::Trace trace) {
  constexpr model::Position long_block = 4096;  // a shorter one opens within a frame
  std::shared_ptr<const model::Trace> shared(new model::Trace(std::move(trace)), Prepared{});
  auto& opened = std::get_deleter<Prepared>(shared)->blocks;
  for (const model::Block& block : shared->blocks) {
    if (block.activity.end() < long_block) continue;
    opened[&block] = std::make_shared<OpenedBlock>(*shared, block);
    if (opened.size() == 1) std::ignore = opened[&block]->flow();
  }
  return shared;
}

std::shared_ptr<const OpenedBlock> open_block(const std::shared_ptr<const model::Trace>& trace,
                                              const model::Block& block) {
  const Prepared* prepared = std::get_deleter<Prepared>(trace);
  if (prepared != nullptr && prepared->blocks.contains(&block)) return prepared->blocks.at(&block);
  return std::make_shared<OpenedBlock>(*trace, block);
}

}  // namespace smemlab::replay
