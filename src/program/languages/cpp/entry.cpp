// Calls `solution` with whatever types it declares. The solution sees no header that it did not
// include itself, and none of its macros can touch the templates, which come first.
extern "C" {
long long gridcheck_integer();
double gridcheck_real();
const char* gridcheck_bytes(long long length);
void gridcheck_put(const char* format, ...);
void gridcheck_returned();
}

namespace gridcheck {

template <class T> struct plain { using type = T; };
template <class T> struct plain<const T> : plain<T> {};
template <class T> struct plain<T&> : plain<T> {};
template <class T> struct plain<T&&> : plain<T> {};

// An overload with a higher number is preferred.
template <int N> struct rank : rank<N - 1> {};
template <> struct rank<0> {};
template <class...> struct types {};

template <class T> T& some();
template <class T> auto has_text(rank<1>) -> decltype(some<T>().c_str(), char());
template <class T> long has_text(rank<0>);
template <class T> auto has_items(rank<1>) -> decltype(some<T>().begin(), char());
template <class T> long has_items(rank<0>);
template <class T> constexpr bool is_text = sizeof has_text<T>(rank<1>()) == 1;
template <class T> constexpr bool is_list = sizeof has_items<T>(rank<1>()) == 1;
template <class T> constexpr bool is_boolean = false;
template <> constexpr bool is_boolean<bool> = true;

template <class T> void describe() {
    if constexpr (is_text<T>) {
        gridcheck_put("text");
    } else if constexpr (is_list<T>) {
        gridcheck_put("[");
        describe<typename T::value_type>();
    } else if constexpr (is_boolean<T>) {
        gridcheck_put("boolean");
    } else {
        gridcheck_put(T(0.5) != 0 ? "f%d" : T(-1) < 0 ? "i%d" : "u%d", int(8 * sizeof(T)));
    }
}

template <class T> T take() {
    if constexpr (is_text<T>) {
        const long long length = gridcheck_integer();
        return T(gridcheck_bytes(length), length);
    } else if constexpr (is_list<T>) {
        // No spare capacity, so that the first place past the end is not ours.
        T list(gridcheck_integer());
        for (auto&& item : list) item = take<typename T::value_type>();
        return list;
    } else if constexpr (T(0.5) != 0 && !is_boolean<T>) {
        return T(gridcheck_real());
    } else {
        return T(gridcheck_integer());
    }
}

template <class T> void put(const T& value) {
    if constexpr (is_text<T>) {
        gridcheck_put("\"");
        for (unsigned char c : value) gridcheck_put(c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
        gridcheck_put("\"");
    } else if constexpr (is_list<T>) {
        const char* separator = "";
        gridcheck_put("[");
        for (const typename T::value_type& item : value) {
            gridcheck_put("%s", separator);
            put(item);
            separator = ",";
        }
        gridcheck_put("]");
    } else if constexpr (is_boolean<T>) {
        gridcheck_put(value ? "true" : "false");
    } else if constexpr (T(0.5) != 0) {
        gridcheck_put(value - value == 0 ? "%.17g" : "{\"other\":\"%g\"}", double(value));
    } else {
        gridcheck_put(T(-1) < 0 ? "%lld" : "%llu", static_cast<long long>(value));
    }
}

template <class... Parameters> void describe_all(types<Parameters...>) {
    ((gridcheck_put("parameter "), describe<typename plain<Parameters>::type>(), gridcheck_put("\n")), ...);
}

// Reads the arguments in order, and passes each as its parameter wants it.
template <class Function> void call(types<>, Function function) {
    const auto answer = function();
    gridcheck_returned();
    gridcheck_put("answer ");
    put(answer);
    gridcheck_put("\n");
}

template <class First, class... Rest, class Function> void call(types<First, Rest...>, Function function) {
    auto first = take<typename plain<First>::type>();
    call(types<Rest...>(), [&](auto&&... rest) {
        return function(static_cast<First&&>(first), static_cast<decltype(rest)&&>(rest)...);
    });
}

// The overloads of `gridcheck_parameters_of` for this number of arguments.
#include "signatures.hpp"

template <class Result, class... All> types<All...> gridcheck_parameters_of(Result (*)(All...), rank<0>);

}  // namespace gridcheck

using gridcheck_best = gridcheck::rank<3>;
template <class Types> void gridcheck_describe_all() { gridcheck::describe_all(Types()); }
template <class Types, class Function> void gridcheck_call_with(Function function) { gridcheck::call(Types(), function); }
#define GRIDCHECK_TYPES decltype(gridcheck_parameters_of(::solution, gridcheck_best()))

#define main gridcheck_leftover_main
#include "__solution__.cpp"

extern "C" void gridcheck_describe() { gridcheck_describe_all<GRIDCHECK_TYPES>(); }

extern "C" void gridcheck_call() {
    gridcheck_call_with<GRIDCHECK_TYPES>([](auto&&... gridcheck_all) {
        return ::solution(static_cast<decltype(gridcheck_all)&&>(gridcheck_all)...);
    });
}
