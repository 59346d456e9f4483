#include "replay/outputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "replay/flow/flow.h"

namespace smemlab::replay {
namespace {

/// The width that a kept block's indexing gives the buffer at `address`, or 0.
std::size_t indexed_width(const model::Trace& trace, std::uint32_t launch, std::uint64_t address) {
  const auto block = std::ranges::find(trace.blocks, launch, &model::Block::launch);
  if (block == trace.blocks.end()) return 0;
  const Flow flow(trace, *block, Layout(trace, *block, {}));
  const auto area = std::ranges::find_if(flow.areas(), [&](const Area& each) {
    return each.space == model::Space::global && std::cmp_equal(each.base, address);
  });
  return area == flow.areas().end() ? 0 : area->width;
}

std::size_t guess_width(const model::Trace& trace, const model::Readback& readback,
                        std::size_t elements) {
  const model::Launch* launch = trace.launch(readback.after_launches - 1);
  for (const model::Buffer& buffer :
       launch == nullptr ? std::span<const model::Buffer>() : launch->buffers) {
    if (buffer.address == readback.address && buffer.row_length != 0) return buffer.row_length;
  }
  if (launch == nullptr || (launch->block.y == 1 && launch->grid.y == 1) || elements < 4) return 0;
  const std::size_t across = std::size_t{launch->grid.x} * launch->block.x;
  const std::size_t down = std::size_t{launch->grid.y} * launch->block.y;
  if (across * down == elements) return across;
  if (const std::size_t width = indexed_width(trace, launch->index, readback.address)) return width;
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(elements)));
  if (side * side == elements) return side;
  return elements % across == 0 ? across : 0;
}

void find_differences(Output& output) {
  if (output.buffers.size() < 2 || !output.buffers[0] || !output.buffers[1]) return;
  const Buffer& left = *output.buffers[0];
  const Buffer& right = *output.buffers[1];
  for (std::size_t index = 0, end = output.size(); index < end; ++index) {
    const bool in_both = index < left.size() && index < right.size();
    if (!in_both || !std::ranges::equal(left.bytes(index), right.bytes(index))) {
      output.differences.push_back(index);
    }
  }
}

}  // namespace

Buffer::Buffer(const model::Trace& trace, const model::Readback& readback)
    : program_(&trace.program), readback_(&readback) {
  const model::Id element = model::element_type(trace.program, readback.element_type);
  if (element != model::no_id && trace.program.types[element].size <= readback.bytes.size()) {
    element_size_ = trace.program.types[element].size;
    fields_ = model::fields(trace.program, element, element_size_);
    std::erase_if(fields_, [&](const model::Field& field) {
      return std::size_t{field.offset} + field.size > element_size_;
    });
  }
  if (fields_.empty()) {
    element_size_ = 1;
    fields_ = {{"", model::no_id, 0, 1}};
  }
  size_ = readback.bytes.size() / element_size_ * fields();
  if (fields() == 1) image_width_ = guess_width(trace, readback, readback.size / element_size_);
}

std::span<const std::uint8_t> Buffer::bytes(std::size_t index) const {
  const model::Field& field = fields_[index % fields()];
  return std::span(readback_->bytes)
      .subspan((index / fields() * element_size_) + field.offset, field.size);
}

double Buffer::number(std::size_t index) const {
  if (type(index) == model::no_id) return bytes(index)[0];
  return model::to_number(program_->types[type(index)], bytes(index));
}

std::string Buffer::describe(std::size_t index) const {
  return fmt::format("{}[{}]{} = {}", readback_->name, index / fields(),
                     fields_[index % fields()].path,
                     model::format_value(*program_, type(index), bytes(index), 9));
}

std::size_t Output::size() const {
  std::size_t longest = 0;
  for (const auto& buffer : buffers) longest = std::max(longest, buffer ? buffer->size() : 0);
  return longest;
}

const Buffer& Output::model() const { return buffers.front() ? *buffers.front() : *buffers.back(); }

bool Output::differs(std::size_t first, std::size_t end) const {
  const auto next = std::ranges::lower_bound(differences, first);
  return next != differences.end() && *next < end;
}

std::vector<Output> pair_outputs(std::span<const model::Trace* const> runs) {
  std::vector<Output> outputs;
  std::map<std::string, std::vector<std::size_t>> by_name;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const std::vector<model::Readback>& readbacks = runs[run]->readbacks;
    std::map<std::string, std::size_t> seen;
    for (const model::Readback& readback : readbacks) {
      std::vector<std::size_t>& copies = by_name[readback.name];
      const std::size_t nth = seen[readback.name]++;
      if (nth == copies.size()) {
        std::string title = readback.name.empty() ? "buffer" : readback.name;
        if (runs[run]->coverage.launches > 1)
          title += fmt::format(", after launch {}", readback.after_launches);
        copies.push_back(outputs.size());
        outputs.push_back({title, std::vector<std::optional<Buffer>>(runs.size()), {}});
      }
      outputs[copies[nth]].buffers[run].emplace(*runs[run], readback);
    }
  }
  for (Output& output : outputs) find_differences(output);
  return outputs;
}

}  // namespace smemlab::replay
