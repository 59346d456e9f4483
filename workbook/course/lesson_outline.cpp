#include "course/lesson_outline.h"

#include "model/json_keys.h"

namespace smemlab::course {

SMEMLAB_JSON(Choice, label, value)
SMEMLAB_JSON(Parameter, name, label, define, initial, min, max, step, choices)
SMEMLAB_JSON(Stage, id, title, kernel, host, pinned, arguments, findings, without, right_output,
             clean, compile_error)
SMEMLAB_JSON(SceneSpec, left, right, step_id, has_picture, hide_right, values, schedule, seed,
             needs_simulator, view, colouring, moment, right_moment, cells, why, controls,
             names_controls, summary, lines)
SMEMLAB_JSON(Answer, correct)
SMEMLAB_JSON(Question, answers)
SMEMLAB_JSON(Step, id, title, scene, question)
SMEMLAB_JSON(ExerciseTest, values, points, hidden)
SMEMLAB_JSON(SolutionWork, shares, tests)
SMEMLAB_JSON(Rubric, output, safety, budget)
SMEMLAB_JSON(Exercise, faulty, solution, finding, tests, seeded, budget, limits, weights,
             needs_shared, has_solution, solution_work, expected, tolerance, needs_nvcc, macros,
             fixed_definitions)
SMEMLAB_JSON(Lesson, id, title, architecture, tour, teaches, causes, parameters, stages, opening,
             steps, profile_arguments, exercise)

std::string outline_of(const Lesson& lesson) {
  std::string bytes;
  nlohmann::json::to_msgpack(lesson, bytes);
  return bytes;
}

Lesson lesson_from_outline(const std::string& outline) {
  return nlohmann::json::from_msgpack(outline);
}

}  // namespace smemlab::course
