// Calls a function with whatever types it declares. The solution sees no header that it did not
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
template <class T> auto has_keys(rank<1>) -> decltype(some<typename T::mapped_type>(), char());
template <class T> long has_keys(rank<0>);
template <class T> auto has_two(rank<1>) -> decltype(some<T>().second, char());
template <class T> long has_two(rank<0>);
template <class T> constexpr bool is_map = sizeof has_keys<T>(rank<1>()) == 1;
template <class T> constexpr bool is_pair = sizeof has_two<T>(rank<1>()) == 1;
template <class T, class U> constexpr bool is_same = false;
template <class T> constexpr bool is_same<T, T> = true;

#include "nodes.hpp"

template <class T> void describe() {
    if constexpr (is_node<T>) {
        gridcheck_put(is_tree<T> ? "[?i32" : "[i32");
    } else if constexpr (is_text<T>) {
        gridcheck_put("text");
    } else if constexpr (is_list<T>) {
        gridcheck_put("[");
        describe<typename T::value_type>();
    } else if constexpr (is_same<T, bool> || is_same<T, char>) {
        gridcheck_put(is_same<T, bool> ? "boolean" : "character");
    } else {
        gridcheck_put(T(0.5) != 0 ? "f%d" : T(-1) < 0 ? "i%d" : "u%d", int(8 * sizeof(T)));
    }
}

template <class T> T take() {
    if constexpr (is_node<T>) {
        return take_nodes(T());
    } else if constexpr (is_text<T>) {
        const long long length = gridcheck_integer();
        return T(gridcheck_bytes(length), length);
    } else if constexpr (is_list<T>) {
        // No spare capacity, so that the first place past the end is not ours.
        T list(gridcheck_integer());
        for (auto&& item : list) item = take<typename T::value_type>();
        return list;
    } else if constexpr (is_same<T, char>) {
        return *gridcheck_bytes(gridcheck_integer());
    } else if constexpr (T(0.5) != 0 && !is_same<T, bool>) {
        return T(gridcheck_real());
    } else {
        return T(gridcheck_integer());
    }
}

inline void put_letter(unsigned char c) { gridcheck_put(c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c); }

template <class T> void put(const T& value) {
    if constexpr (is_node<T>) {
        put_nodes(value);
    } else if constexpr (is_text<T> || is_same<T, char>) {
        gridcheck_put("\"");
        if constexpr (is_text<T>) for (char c : value) put_letter(c); else put_letter(value);
        gridcheck_put("\"");
    } else if constexpr (is_list<T>) {
        const char* separator = "";
        gridcheck_put(is_map<T> ? "{\"map\":[" : "[");
        for (const typename T::value_type& item : value) {
            gridcheck_put("%s", separator);
            put(item);
            separator = ",";
        }
        gridcheck_put(is_map<T> ? "]}" : "]");
    } else if constexpr (is_pair<T>) {
        gridcheck_put("["), put(value.first), gridcheck_put(","), put(value.second), gridcheck_put("]");
    } else if constexpr (is_same<T, bool>) {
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

// Calls the function, and answers with its result or else with what its arguments have become.
template <class Function, class... Kept> void call(types<>, bool with_arguments, Function function, const Kept&... kept) {
    const auto begin = [] { gridcheck_returned(), gridcheck_put("answer "); };
    if (with_arguments) {
        [[maybe_unused]] const char* separator = "";
        (void)function(), begin(), gridcheck_put("[");
        ((gridcheck_put("%s", separator), put(kept), separator = ","), ...);
        gridcheck_put("]");
    } else if constexpr (is_same<decltype(function()), void>) {
        function(), begin(), gridcheck_put("null");
    } else {
        const auto answer = function();
        begin(), put(answer);
    }
    gridcheck_put("\n");
}

// A parameter that is no reference gets a copy, if the argument is looked at afterwards.
template <class Parameter, class T> decltype(auto) pass(T& argument, bool is_kept) {
    if constexpr (is_same<Parameter, T>) return is_kept ? T(argument) : T(static_cast<T&&>(argument));
    else return static_cast<Parameter&&>(argument);
}

// Reads the arguments in order, and passes each as its parameter wants it.
template <class First, class... Rest, class Function, class... Kept>
void call(types<First, Rest...>, bool with_arguments, Function function, const Kept&... kept) {
    auto first = take<typename plain<First>::type>();
    const auto with_first = [&](auto&&... rest) {
        return function(pass<First>(first, with_arguments), static_cast<decltype(rest)&&>(rest)...);
    };
    call(types<Rest...>(), with_arguments, with_first, kept..., first);
}

// The overloads of `gridcheck_parameters_of` for this number of arguments.
#include "signatures.hpp"

template <class Result, class... All> types<All...> gridcheck_parameters_of(Result (*)(All...), rank<0>);
template <class Result, class Owner, class... All> types<All...> gridcheck_parameters_of(Result (Owner::*)(All...), rank<0>);
template <class Result, class Owner, class... All> types<All...> gridcheck_parameters_of(Result (Owner::*)(All...) const, rank<0>);

}  // namespace gridcheck

using gridcheck_best = gridcheck::rank<3>;
template <class Types> void gridcheck_describe_all() { gridcheck::describe_all(Types()); }
template <class Types, class Function> void gridcheck_call_with(bool with_arguments, Function function) {
    gridcheck::call(Types(), with_arguments, function);
}

// GRIDCHECK_NAMED and GRIDCHECK_CALLED, and whatever the judge puts above the file.
#include "call.hpp"
#define GRIDCHECK_TYPES decltype(gridcheck_parameters_of(GRIDCHECK_NAMED, gridcheck_best()))

#define main gridcheck_leftover_main
#include "__solution__.cpp"

extern "C" void gridcheck_describe() { gridcheck_describe_all<GRIDCHECK_TYPES>(); }

extern "C" void gridcheck_call(bool gridcheck_with_arguments) {
    gridcheck_call_with<GRIDCHECK_TYPES>(gridcheck_with_arguments, [](auto&&... gridcheck_all) {
        return GRIDCHECK_CALLED(static_cast<decltype(gridcheck_all)&&>(gridcheck_all)...);
    });
}
