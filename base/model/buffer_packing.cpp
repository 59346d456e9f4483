#include "model/buffer_packing.h"

#include "model/json.h"
#include "model/packing.h"
#include "model/validate.h"

namespace smemlab::model {
namespace {

template <typename T>
void get_json(std::string_view& bytes, T& value) {
  from_json_text(take(bytes, take_count(bytes)), value);
}

BufferState unpack_state(const Program& program, std::string_view& bytes) {
  BufferState state;
  get_json(bytes, state);
  get_array(bytes, state.values.bytes);
  get_array(bytes, state.marks);
  get_array(bytes, state.expected);
  if (state.buffer.type < program.types.size())
    state.values.layout = NumberLayout::of(program, element_type(program, state.buffer));
  if (state.values.layout.numbers.empty() || state.size() == 0 ||
      state.size() != state.values.size() ||
      (!state.expected.empty() && state.expected.size() != state.size()))
    throw damaged("a buffer's values don't fit its type");
  return state;
}

}  // namespace

std::string pack(const FetchedOutput& output) {
  std::string bytes;
  put_array(bytes, to_json_text(output));
  put_array(bytes, output.values.bytes);
  put_array(bytes, output.is_fetched);
  put_array(bytes, output.expected);
  put_array(bytes, output.is_wrong);
  return bytes;
}

std::shared_ptr<const FetchedOutput> unpack_output(const Program& program, std::string_view bytes) {
  validate(program);
  auto output = std::make_shared<FetchedOutput>();
  get_json(bytes, *output);
  get_array(bytes, output->values.bytes);
  get_array(bytes, output->is_fetched);
  get_array(bytes, output->expected);
  get_array(bytes, output->is_wrong);
  Numbers& values = output->values;
  if (output->element_type < program.types.size())
    values.layout = NumberLayout::of(program, output->element_type);
  if (values.layout.numbers.empty() || values.elements() != output->is_fetched.size() ||
      output->expected.size() != output->is_wrong.size() ||
      (!output->expected.empty() && output->expected.size() != values.size()) ||
      (output->written_at.known() && output->written_at.file >= program.files.size()))
    throw damaged("an output's values don't fit its type");
  return output;
}

bool is_worth_storing(const Inspection& inspection) {
  constexpr std::uint64_t most_numbers = std::uint64_t{1} << 22;
  std::uint64_t numbers = 0;
  for (const BufferState& state : *inspection.buffers) numbers += state.size();
  return numbers <= most_numbers;
}

std::string pack(const Inspection& inspection) {
  std::string bytes;
  put_array(bytes, to_json_text(inspection));
  put(bytes, std::uint64_t{inspection.buffers->size()});
  for (const BufferState& state : *inspection.buffers) {
    put_array(bytes, to_json_text(state));
    put_array(bytes, state.values.bytes);
    put_array(bytes, state.marks);
    put_array(bytes, state.expected);
  }
  return bytes;
}

Inspection unpack_inspection(const Program& program, std::string_view bytes) {
  validate(program);
  Inspection inspection;
  get_json(bytes, inspection);
  std::vector<BufferState> buffers;
  for (std::uint64_t left = take_count(bytes); left > 0; --left)
    buffers.push_back(unpack_state(program, bytes));
  inspection.buffers = std::make_shared<const std::vector<BufferState>>(std::move(buffers));
  return inspection;
}

}  // namespace smemlab::model
