#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/program.h"
#include "source/lexer.h"

namespace smemlab::check {

/// Numbers the source lines that can appear in a trace, in order. Zero is an unknown place.
using LineId = std::uint32_t;

/// Tables about a program that make a place or an array one small number.
class ProgramIndex {
 public:
  explicit ProgramIndex(const model::Program& program);

  [[nodiscard]] const model::Program& program() const { return program_; }
  [[nodiscard]] std::size_t line_count() const { return lines_.size(); }
  [[nodiscard]] model::Location location(LineId line) const { return lines_[line]; }

  /// The innermost line of the user's code.
  [[nodiscard]] LineId line(model::Id site, model::CallPath path) const {
    if (site != model::no_id && site_lines_[site] != 0) return site_lines_[site];
    const auto call = path & model::max_calls;
    return call == 0 ? 0 : call_lines_[call - 1];
  }

  /// One array that stands for all the template instances of a declaration. Keeps `no_id`.
  [[nodiscard]] model::Id declaration(model::Id array) const {
    return array == model::no_id ? array : declarations_[array];
  }

  [[nodiscard]] const source::Tokens& tokens(model::Id file) const { return tokens_[file]; }

  /// Whether a line has the name outside its comments and literals.
  [[nodiscard]] bool mentions(model::Location location, std::string_view name) const {
    return location.known() && tokens_[location.file].mentions(location.line, name);
  }

  /// Of the access, or of the user's call that it lies in.
  [[nodiscard]] model::Site::Result result(model::Id site, model::CallPath path) const {
    if (site != model::no_id && site_lines_[site] != 0) return program_.sites[site].result;
    const auto call = path & model::max_calls;
    return call == 0 ? model::Site::Result::unused : program_.calls[call - 1].result;
  }

  /// Whether both lines are in one function.
  [[nodiscard]] bool in_one_function(LineId one, LineId other) const {
    return !functions_[one].empty() && functions_[one] == functions_[other] &&
           lines_[one].file == lines_[other].file;
  }

  /// Whether a value of the type holds padding.
  [[nodiscard]] bool padded(model::Id type) const { return type != model::no_id && padded_[type]; }

  /// The structs that hold padding. A cast can lay one over any array.
  [[nodiscard]] const std::vector<model::Id>& padded_structs() const { return padded_structs_; }

 private:
  const model::Program& program_;
  std::vector<model::Location> lines_;

  std::vector<std::string_view> functions_;
  std::vector<LineId> site_lines_;
  std::vector<LineId> call_lines_;
  std::vector<model::Id> declarations_;
  std::vector<source::Tokens> tokens_;
  std::vector<bool> padded_;
  std::vector<model::Id> padded_structs_;
};

}  // namespace smemlab::check
