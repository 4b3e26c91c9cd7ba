// What the driver and the solution's translation unit share. It includes nothing, and every name
// has a prefix, so that it cannot clash with the solution's globals and macros.
#pragma once

struct gridcheck_grid {
    int rows;
    int columns;
    const int* cells;
};

using gridcheck_answer = long long;
using gridcheck_count = int;

gridcheck_count gridcheck_parameters();
gridcheck_answer gridcheck_call(const gridcheck_grid* gridcheck_grids);
