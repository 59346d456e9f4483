#pragma once

#include "course/format/mistakes.h"
#include "course/rich_text.h"

namespace smemlab::course {

/// Turns each `$formula$` in the paragraph's plain text into spans (docs/writing-lessons.md).
void set_formulas(Paragraph& paragraph, Mistakes& mistakes);

}  // namespace smemlab::course
