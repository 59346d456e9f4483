#pragma once

#include <map>
#include <string>

#include "course/lesson.h"
#include "course/mistake.h"

namespace smemlab::course {

/// Terms, in lower case, and what they mean.
using Glossary = std::map<std::string, std::string>;

/// Adds the terms of a pack's `lessons/glossary.toml`, if it has one.
void read_glossary(const std::filesystem::path& root, Glossary& glossary,
                   std::vector<Mistake>& mistakes);

/// Gives its `meaning` to the first plain use of each term in each piece of the lesson's text.
void explain_terms(Lesson& lesson, const Glossary& glossary);

}  // namespace smemlab::course
