#include "course/lesson.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "source/includes.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::course {
namespace {

std::optional<std::int64_t> value_named(const Parameter& parameter, std::string_view text) {
  const auto choice = std::ranges::find(parameter.choices, text, &Choice::label);
  if (choice != parameter.choices.end()) return choice->value;
  const auto value = parse_integer<std::int64_t>(text);
  return value && parameter.allows(*value) ? value : std::nullopt;
}

}  // namespace

std::string_view words_for_work(std::string_view name) {
  const auto kind = std::ranges::find(work_kinds, name, &WorkKind::name);
  return kind == work_kinds.end() ? "" : kind->words;
}

bool Parameter::allows(std::int64_t value) const {
  if (!choices.empty()) return std::ranges::find(choices, value, &Choice::value) != choices.end();
  return value >= min && value <= max && (value - min) % step == 0;
}

std::vector<std::int64_t> Parameter::spread(std::size_t most) const {
  const auto count =
      choices.empty() ? static_cast<std::size_t>((max - min) / step) + 1 : choices.size();
  const std::size_t taken = std::min(count, most);
  std::vector<std::int64_t> values;
  for (std::size_t i = 0; i < taken; ++i) {
    const std::size_t index = i == 0 ? 0 : i * (count - 1) / (taken - 1);
    values.push_back(choices.empty() ? min + (static_cast<std::int64_t>(index) * step)
                                     : choices[index].value);
  }
  return values;
}

std::string Parameter::allowed() const {
  if (choices.empty()) {
    return step == 1 ? fmt::format("{} to {}", min, max)
                     : fmt::format("{} to {} in steps of {}", min, max, step);
  }
  std::vector<std::string> names;
  for (const Choice& choice : choices) {
    const std::string number = std::to_string(choice.value);
    names.push_back(choice.label == number ? number : fmt::format("{} ({})", number, choice.label));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

std::vector<std::uint32_t> SceneSpec::lines_in(std::string_view source) const {
  std::vector<std::uint32_t> numbers;
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(source)) {
    ++number;
    const auto is_in_line = [&](const std::string& piece) {
      return line.find(piece) != std::string_view::npos;
    };
    if (std::ranges::any_of(lines, is_in_line)) numbers.push_back(number);
  }
  return numbers;
}

std::filesystem::path Lesson::file() const { return root / "lessons" / id / "lesson.md"; }

std::vector<const Stage*> Lesson::all_stages() const {
  std::vector<const Stage*> all;
  all.reserve(stages.size() + 2);
  for (const Stage& own : stages) all.push_back(&own);
  if (exercise) all.insert(all.end(), {&exercise->faulty, &exercise->solution});
  return all;
}

const Stage& Lesson::stage(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const Stage* candidate : all_stages()) {
    if (candidate->id == name) return *candidate;
    names.push_back(candidate->id);
  }
  throw Error(fmt::format("{} has no stage `{}`; it has {}", id, name, fmt::join(names, ", ")));
}

const Parameter& Lesson::parameter(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const Parameter& candidate : parameters) {
    if (candidate.name == name) return candidate;
    names.push_back(candidate.name);
  }
  if (names.empty()) names.emplace_back("none");
  throw Error(fmt::format("{} has no parameter `{}`; it has {}", id, name, fmt::join(names, ", ")));
}

const Step& Lesson::step(std::size_t number) const {
  if (number >= 1 && number <= steps.size()) return steps[number - 1];
  throw Error(fmt::format("{} has steps 1 to {}, not {}", id, steps.size(), number));
}

std::string Lesson::source(const std::filesystem::path& relative) const {
  return normalise_text(read_file(root / relative));
}

std::map<std::filesystem::path, std::string> Lesson::sources(
    const std::filesystem::path& relative) const {
  std::map<std::filesystem::path, std::string> texts;
  for (std::vector due{relative}; !due.empty();) {
    const std::filesystem::path next = std::move(due.back());
    due.pop_back();
    if (texts.contains(next)) continue;
    const std::string& text = texts[next] = source(next);
    for (const source::Include& include : source::find_includes(source::Tokens(text))) {
      const std::filesystem::path header = (next.parent_path() / include.name).lexically_normal();
      std::error_code ignored;
      if (include.quoted && std::filesystem::is_regular_file(root / header, ignored))
        due.push_back(header);
    }
  }
  return texts;
}

std::vector<RichText*> Lesson::all_texts() {
  std::vector<RichText*> texts{&rule};
  for (Step& each : steps) {
    texts.insert(texts.end(), {&each.text, &each.more, &each.notes});
    if (!each.question) continue;
    texts.push_back(&each.question->prompt);
    for (Answer& answer : each.question->answers)
      texts.insert(texts.end(), {&answer.choice, &answer.explanation});
  }
  if (!exercise) return texts;
  texts.insert(texts.end(), {&exercise->task, &exercise->explanation});
  for (RichText& hint : exercise->hints) texts.push_back(&hint);
  return texts;
}

std::string id_of_title(std::string_view title) {
  std::string id;
  for (const char byte : lower_case(title)) {
    if ((byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || (byte & 0x80) != 0) {
      id += byte;
    } else if (byte != '\'' && !id.empty() && !id.ends_with('-')) {
      id += '-';
    }
  }
  if (id.ends_with('-')) id.pop_back();
  return id;
}

const Exercise& exercise_of(const Lesson& lesson) {
  if (!lesson.exercise) throw Error(fmt::format("{} has no exercise", lesson.id));
  return *lesson.exercise;
}

Values parse_assignments(const Lesson& lesson, const std::vector<std::string>& assignments) {
  Values values;
  for (const std::string_view assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
      throw Error(fmt::format("`{}` is not of the form NAME=VALUE", assignment));
    }
    const Parameter& parameter = lesson.parameter(trim(assignment.substr(0, equals)));
    const std::string_view text = trim(assignment.substr(equals + 1));
    const auto value = value_named(parameter, text);
    if (!value) {
      throw Error(
          fmt::format("{} cannot be `{}`; it takes {}", parameter.name, text, parameter.allowed()));
    }
    values[parameter.name] = *value;
  }
  return values;
}

}  // namespace smemlab::course
