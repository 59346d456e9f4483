#pragma once

#include <map>
#include <mutex>
#include <string>

#include "course/catalogue.h"
#include "grading/judge.h"

namespace smemlab::server {

/// What the server does, apart from HTTP. Any thread may call it.
class Classroom {
 public:
  /// Everything runs on the simulator. `runs` must outlive this.
  Classroom(const runs::Runs& runs, course::Catalogue catalogue, const model::Settings& settings,
            bool solutions, const Job& job);

  /// "index.html", or a lesson's page, which is made when first asked for. Null if there is none.
  const std::string* page(const std::string& name);

  /// A step with other values, another schedule or edited kernels.
  std::string run(const std::string& request_text, const std::stop_token& stop);

  /// The verdict on an answer to an exercise, and its picture.
  std::string check(const std::string& request_text, const std::stop_token& stop);

 private:
  struct Prepared {
    std::mutex page_mutex;
    std::string page;
    std::mutex marker_mutex;
    grading::Marker marker;
  };

  const grading::Marker& marker_of(const course::Lesson& lesson);

  const runs::Runs& runs_;
  course::Catalogue catalogue_;
  model::Settings settings_;
  bool solutions_;
  Job job_;
  std::string index_;
  std::map<std::string, Prepared> prepared_;  ///< by lesson
};

}  // namespace smemlab::server
