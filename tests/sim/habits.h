#pragma once

/// What blocks of the kernel `crowd` do besides their usual work.
enum class Habit {
  none,
  // These leave blocks independent.
  add_to_totals,
  write_single_bytes,
  read_unassigned,
  race,
  stray,
  // These make a block depend on earlier ones, or can't be taken back.
  take_tickets,
  read_a_total,
  read_a_neighbour,
  wait_for_a_neighbour,
  read_stale_shared,
  print,
  allocate,
  read_the_clock,
  fail,
};
