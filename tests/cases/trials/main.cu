#include "calls.h"
#include "memory.h"
#include "threads.h"
#include "values.h"

int main(int count, char** words) { return finish(trials().at(words[1])(count > 2)); }
