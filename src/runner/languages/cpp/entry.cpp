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

template <class T> auto has_room(rank<1>) -> decltype(some<T>().pop_back(), char());
template <class T> long has_room(rank<0>);
template <class T> auto has_order(rank<1>) -> decltype(T(0.5) * T(2), char());
template <class T> long has_order(rank<0>);
template <class T> constexpr bool is_number = !__is_class(T) && !__is_enum(T) && sizeof has_order<T>(rank<1>()) == 1;

// Whether a value of this type can be an argument, or with `is_result` an answer.
template <class T, bool is_result> constexpr bool can_pass() {
    if constexpr (is_same<T, void>) {
        return true;
    } else if constexpr (is_list<T> && !is_text<T>) {
        return (is_result || sizeof has_room<T>(rank<1>()) == 1) && can_pass<typename T::value_type, is_result>();
    } else if constexpr (is_pair<T>) {
        using First = typename plain<typename T::first_type>::type;
        return is_result && can_pass<First, true>() && can_pass<typename T::second_type, true>();
    } else {
        return is_node<T> || is_text<T> || is_number<T>;
    }
}

template <class T> const char* name_of() { return __builtin_strstr(__PRETTY_FUNCTION__, "T = ") + 4; }

template <class T, bool is_result> void describe() {
    const char* const name = name_of<T>();
    const char* const node = is_tree<T> ? "TreeNode" : "ListNode";
    if (!can_pass<T, is_result>() || (is_node<T> && !__builtin_strstr(name, node))) {
        const int length = int(__builtin_strlen(name)) - 1;
        gridcheck_put("%.*s", length < 100 ? length : 100, name);
    } else if constexpr (is_same<T, void> || is_node<T>) {
        gridcheck_put(is_same<T, void> ? "void" : is_tree<T> ? "tree" : "list");
    } else if constexpr (is_text<T>) {
        gridcheck_put("text");
    } else if constexpr (is_list<T> && !is_map<T>) {
        gridcheck_put("[");
        describe<typename T::value_type, is_result>();
    } else if constexpr (is_same<T, bool> || is_same<T, char>) {
        gridcheck_put(is_same<T, bool> ? "boolean" : "character");
    } else if constexpr (is_number<T>) {
        gridcheck_put(T(0.5) != 0 ? "f%d" : T(-1) < 0 ? "i%d" : "u%d", int(8 * sizeof(T)));
    } else {
        gridcheck_put("any");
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
        gridcheck_put(value - value == 0 ? "%.16e" : "{\"other\":\"%g\"}", double(value));
    } else {
        gridcheck_put(T(-1) < 0 ? "%lld" : "%llu", static_cast<long long>(value));
    }
}

template <class Function, class... Parameters>
using result_of = typename plain<decltype(some<Function>()(static_cast<Parameters&&>(some<Parameters>())...))>::type;

template <class Function, class... Parameters> void gridcheck_describe(types<Parameters...>, int number, Function) {
    gridcheck_put("types %d\t", number);
    describe<result_of<Function, Parameters...>, true>();
    ((gridcheck_put("\t"), describe<typename plain<Parameters>::type, false>()), ...);
    gridcheck_put("\n");
}

// Calls the function and puts its result, perhaps in a list after what its arguments have become.
template <class Function, class... Kept> void call(types<>, bool with_arguments, Function function, const Kept&... kept) {
    const auto begin = [&] {
        gridcheck_returned();
        if (with_arguments) gridcheck_put("["), ((put(kept), gridcheck_put(",")), ...);
    };
    if constexpr (is_same<decltype(function()), void>) {
        function(), begin(), gridcheck_put("null");
    } else {
        const auto answer = function();
        begin(), put(answer);
    }
    if (with_arguments) gridcheck_put("]");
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

// A class may have public helpers of any types. No case calls those.
template <class Function, class... Parameters> void gridcheck_call(types<Parameters...> all, bool with_arguments, Function function) {
    if constexpr ((can_pass<result_of<Function, Parameters...>, true>() && ... && can_pass<typename plain<Parameters>::type, false>())) {
        first_nodes = nullptr;
        call(all, with_arguments, function);
    }
}

// The overloads of `gridcheck_parameters_of` for each number of arguments.
template <int> struct arity {};
#include "pickers.hpp"

template <class Result, class... All, class Any> types<All...> gridcheck_parameters_of(Result (*)(All...), Any, rank<0>);
template <class Result, class Owner, class... All, class Any> types<All...> gridcheck_parameters_of(Result (Owner::*)(All...), Any, rank<0>);
template <class Result, class Owner, class... All, class Any> types<All...> gridcheck_parameters_of(Result (Owner::*)(All...) const, Any, rank<0>);

}  // namespace gridcheck

using gridcheck_best = gridcheck::rank<3>;
template <int N> using gridcheck_arity = gridcheck::arity<N>;

#include "provided.hpp"
#define main gridcheck_leftover_main
#include "__solution__.cpp"
// GRIDCHECK_EACH gives a macro each function's number, its arity, its address and a call of it.
#include "calls.hpp"

#define GRIDCHECK_ARGUMENTS static_cast<decltype(gridcheck_all)&&>(gridcheck_all)...
#define GRIDCHECK_WITH(action, detail, count, address, ...)                                           \
    action(decltype(gridcheck_parameters_of(address, gridcheck_arity<count>(), gridcheck_best()))(), \
           detail, [](auto&&... gridcheck_all) { return __VA_ARGS__; });
#define GRIDCHECK_DESCRIBE(number, ...) GRIDCHECK_WITH(gridcheck_describe, number, __VA_ARGS__)
#define GRIDCHECK_CALL(number, ...) GRIDCHECK_WITH(gridcheck_call, gridcheck_with_arguments, __VA_ARGS__)
#define GRIDCHECK_CASE(number, ...) case number: GRIDCHECK_CALL(number, __VA_ARGS__) break;

extern "C" void gridcheck_describe() { GRIDCHECK_EACH(GRIDCHECK_DESCRIBE) }

extern "C" void gridcheck_call(bool gridcheck_with_arguments) {
    gridcheck_put("answer ");
#ifdef GRIDCHECK_CLASS
    gridcheck_put("[");
    for (auto gridcheck_left = gridcheck_integer(); gridcheck_left > 0; --gridcheck_left) {
        switch (gridcheck_integer()) { GRIDCHECK_EACH(GRIDCHECK_CASE) }
        gridcheck_put(gridcheck_left > 1 ? "," : "]");
    }
#else
    GRIDCHECK_EACH(GRIDCHECK_CALL)
#endif
    gridcheck_put("\n");
}
