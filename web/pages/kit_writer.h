#pragma once

#include "pages/kit.h"
#include "presentation/slide.h"

namespace smemlab::web {

/// The values that a reader may give parameters, by name.
using Choices = std::map<std::string, std::vector<std::int64_t>>;

/// Fills a lesson's kit by running its host programs on the simulator. All that it is given must
/// outlive it.
class KitWriter {
 public:
  KitWriter(const runs::Runs& runs, const course::Lesson& lesson, const Job& job);

  /// Prepares every combination of some values of the step's controls, and gives those. Nothing if
  /// a browser can't run the step at all.
  std::optional<Choices> add_step(const presentation::Slide& slide);

  /// Gives why a browser can't judge the exercise, as a clause; empty if it can.
  std::string add_exercise();

  /// What `add_exercise` gave.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }
  [[nodiscard]] const Kit& kit() const { return kit_; }

 private:
  struct Recording {
    model::Script script;
    bool is_right = false;
    bool is_whole = false;  ///< the host made all its calls
    /// As the hosts do that hold each element to one expected value.
    bool counts_wrong = false;
  };

  /// Null if the stage does not compile.
  const Recording* record(const model::Request& request, bool keeps_code);
  std::string try_exercise();
  bool add_stage(const presentation::Slide& slide, const std::string& stage);
  bool add_combinations(presentation::Slide slide, Choices choices);

  const runs::Runs& runs_;
  const course::Lesson& lesson_;
  const Job& job_;
  Kit kit_;
  std::string obstacle_;
  std::map<std::string, std::optional<Recording>> recordings_;
};

}  // namespace smemlab::web
