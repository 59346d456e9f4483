// The kinds that no block shows: `host/` and the runtime find them.
#include "check/check.h"

namespace smemlab::check {

const CheckDefinition failed_call_check;
const CheckDefinition unwritten_output_check;
const CheckDefinition unread_data_check;
const CheckDefinition wrong_output_check;
const CheckDefinition not_a_number_check;
const CheckDefinition suspicious_call_check;

}  // namespace smemlab::check
