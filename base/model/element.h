#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/finding.h"
#include "model/launch.h"

/// One number in a kernel's memory, as a user names it, and who wrote it last.
namespace smemlab::model {

struct Element {
  std::string name;  ///< as its kernel's types have it: "C[588]" for "C[9][12]" in a flat buffer
  Space space = Space::global;
  std::uint64_t address = 0;  ///< in shared memory, from the block's first byte
  Id type = no_id;
  std::uint32_t size = 0;
  std::uint64_t row_length = 0;  ///< of a flat buffer that was named by row and column
};

/// The element of a launch's buffers or shared arrays that `name` means. A struct stands for its
/// first member. A flat buffer that has rows takes one subscript or two.
std::optional<Element> find_element(const Program& program, const Launch& launch,
                                    std::string_view name);

/// The flat buffer for which `name` has two subscripts, or null.
const Buffer* buffer_named_by_row(const Program& program, const Launch& launch,
                                  std::string_view name);

/// One thread's store or atomic.
struct ElementStore {
  Moment moment;  ///< just after its event
  std::uint32_t thread = 0;
  Location location;
  std::vector<std::uint8_t> value;  ///< of the whole element afterwards; empty if not known
  /// The bytes that this store and those before it have given, which may each give only a few. Not
  /// stored.
  std::vector<std::optional<std::uint8_t>> pieces;
};

/// Brings `last` up to date with a run of a block's events. Leaves the launch and the block in its
/// moment to the caller.
void follow_stores(const Program& program, const Element& element, const Activity& activity,
                   std::optional<ElementStore>& last);

/// What an element held after the last launch that wrote it under its name, or else after the last
/// one that could name it.
struct ElementFate {
  enum class Writer : std::uint8_t {
    nothing,
    host,     ///< with a copy or in place, or as a variable's initial value
    unknown,  ///< something wrote it that was not followed
    thread,
  };

  Element element;
  std::vector<std::uint8_t> value;  ///< empty if it is not known
  Writer writer = Writer::nothing;
  bool is_final = true;  ///< nothing wrote it afterwards

  // Of a thread.
  ElementStore store;
  Dim3 grid;
  Dim3 block;
  std::uint64_t block_accesses = 0;
  std::optional<std::uint32_t> repeated_in;  ///< the last launch that only did the same again
};

}  // namespace smemlab::model
