#pragma once

namespace smemlab::bench {

/// Prints the time from an edit of a lesson's kernel to a frame of its new run, beside the time to
/// build that lesson with `nvcc` and run it. Both are medians over the core lessons.
void measure_edits();

}  // namespace smemlab::bench
