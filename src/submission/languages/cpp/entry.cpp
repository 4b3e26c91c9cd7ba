// Calls `solution` with whatever vector types it declares. The solution sees no header that it
// did not include itself, and none of its macros can touch the templates, which come first.
#include "entry.hpp"

template <class T> struct gridcheck_plain { using type = T; };
template <class T> struct gridcheck_plain<const T> : gridcheck_plain<T> {};
template <class T> struct gridcheck_plain<T&> : gridcheck_plain<T> {};
template <class T> struct gridcheck_plain<T&&> : gridcheck_plain<T> {};

template <class Parameter> auto gridcheck_argument(const gridcheck_grid& grid) {
    typename gridcheck_plain<Parameter>::type rows;
    rows.reserve(grid.rows);
    for (int row = 0; row < grid.rows; ++row) {
        rows.emplace_back(grid.cells + row * grid.columns, grid.cells + (row + 1) * grid.columns);
    }
    return rows;
}

template <class Result, class Only>
gridcheck_answer gridcheck_apply(Result (*function)(Only), const gridcheck_grid* grids) {
    auto only = gridcheck_argument<Only>(grids[0]);
    return static_cast<gridcheck_answer>(function(only));
}

template <class Result, class First, class Second>
gridcheck_answer gridcheck_apply(Result (*function)(First, Second), const gridcheck_grid* grids) {
    auto first = gridcheck_argument<First>(grids[0]);
    auto second = gridcheck_argument<Second>(grids[1]);
    return static_cast<gridcheck_answer>(function(first, second));
}

template <class Result, class... Parameters>
gridcheck_count gridcheck_arity(Result (*)(Parameters...)) {
    return sizeof...(Parameters);
}

#define main gridcheck_leftover_main
#include "__solution__.cpp"

gridcheck_count gridcheck_parameters() { return gridcheck_arity(::solution); }

gridcheck_answer gridcheck_call(const gridcheck_grid* gridcheck_grids) {
    return gridcheck_apply(::solution, gridcheck_grids);
}
