#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "replay/flow/area.h"
#include "replay/names.h"
#include "replay/side.h"

namespace smemlab::test {

/// What one block's elements held, from a single pass over its events. It takes only the elements'
/// names and types from the code that the pictures use.
class PlainReplay {
 public:
  struct Element {
    replay::Place place;
    model::Id type = model::no_id;
    bool outside = false;  ///< of its array
  };

  PlainReplay(const std::shared_ptr<const model::Trace>& trace, const model::Block& block);

  /// By a name such as "tile[3][17]", under any alias of its array. Null if there is none.
  [[nodiscard]] const Element* element(const std::string& name) const;

  /// Whether `text` is a way to write what the element holds at a position. A buffer may also be
  /// drawn as the block found it.
  [[nodiscard]] bool holds(const Element& element, model::Position position,
                           const std::string& text) const;

  /// Whether the texts are, in this order, among the values stored there up to a position.
  [[nodiscard]] bool was_given(const Element& element, model::Position position,
                               const std::vector<std::string>& texts) const;

  /// What a colouring that counts writes in an element's cell.
  [[nodiscard]] std::int64_t count(const Element& element, model::Position position,
                                   replay::Colouring colouring) const;

  /// For a failure's message.
  [[nodiscard]] std::string describe(const Element& element, model::Position position) const;

 private:
  using Bytes = std::vector<std::uint8_t>;
  using Byte = std::pair<model::Space, std::int64_t>;
  struct Change {
    model::Position position = 0;
    std::uint8_t value = 0;
    std::optional<std::uint32_t> thread;  ///< that stored it; nothing for a snapshot
  };

  void take_access(const model::Event& event, model::Position position,
                   const model::Access& access);
  [[nodiscard]] Bytes at(const replay::Place& place, model::Position position) const;
  [[nodiscard]] Bytes as_found(const replay::Place& place) const;
  [[nodiscard]] bool spells(const Element& element, const Bytes& bytes,
                            const std::string& text) const;

  replay::Side side_;
  std::map<std::string, Element> elements_;
  std::map<Byte, std::vector<Change>> changes_;
  std::map<Byte, std::uint8_t> first_read_;
  std::map<std::int64_t, std::vector<model::Position>> shared_reads_;  ///< by byte
};

}  // namespace smemlab::test
