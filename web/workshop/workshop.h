#pragma once

#include <nlohmann/json.hpp>

#include "grading/judge.h"
#include "pages/showings.h"

/// What a page's reader may have run, by a server or by a worker in the browser. Requests and
/// replies are JSON (docs/contributing/formats.md), and a bad request throws an `Error`.
namespace smemlab::web {

struct Reply {
  nlohmann::json fields;
  Showings showings;
};

/// A step with other values, another schedule or edited kernels.
Reply run_step(const runs::Runs& runs, const course::Lesson& lesson, const nlohmann::json& request,
               model::Settings settings, const Job& job);

/// The verdict on an answer to the lesson's exercise, and its picture.
Reply check_answer(const runs::Runs& runs, const course::Lesson& lesson,
                   const grading::Marker& marker, const nlohmann::json& request,
                   const model::Settings& settings, const Job& job);

/// The report on a playground's kernel, with its launches.
Reply run_playground(const runs::Runs& runs, const nlohmann::json& request,
                     const model::Settings& settings, const Job& job);

}  // namespace smemlab::web
