// The fork server for C and C++, compiled as whichever the solution is.
//
// With GRIDCHECK_FUNCTION it is `main`, and each fork makes its calls with the globals as their
// initializers left them. Without, it runs before the program's own initializers, and each fork
// simply goes on to them and to `main`. A plain launch only explains crashes, and never forks.
#include <execinfo.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __cplusplus
#include <exception>
#include <iostream>
#include <new>
extern "C" {
#endif

enum { START = 3, DONE = 4, REQUEST = 5, REPORT = 6, MOST_FRAMES = 96 };

static void write_all(int descriptor, const char* bytes, size_t length) {
    for (ssize_t count = 0; length > 0 && count >= 0; bytes += count, length -= (size_t)count) {
        count = write(descriptor, bytes, length);
    }
}

// It allocates nothing, since the heap may be what is broken.
__attribute__((format(printf, 2, 3))) static void say(int descriptor, const char* format, ...) {
    char line[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line - 1, format, values);
    va_end(values);
    for (char* line_break; (line_break = strchr(line, '\n'));) *line_break = ' ';
    strcat(line, "\n");
    write_all(descriptor, line, strlen(line));
}

static void flush_output(void) {
#ifdef __cplusplus
    std::cout.flush();
#endif
    fflush(stdout);
}

// Little of this is safe in a handler, but the process is lost anyway and this explains why.
// A second fault takes the default action, and the alarm ends a deadlock.
static void explain_and_die(int signal_number) {
    void* frames[MOST_FRAMES];
    alarm(2);
    const int count = backtrace(frames, MOST_FRAMES);
    // After this handler and the kernel's frame comes the very instruction. The rest are returns.
    for (int index = 2; index < count; ++index) {
        say(REPORT, "address %zu", (size_t)frames[index] - (index > 2));
    }
    flush_output();
    raise(signal_number);
}

static void explain_fatal_signals(void) {
    static char spare_stack[1 << 17];
    static stack_t stack;
    static struct sigaction action;
    const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGTERM};
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, NULL);
    action.sa_handler = explain_and_die;
    action.sa_flags = SA_ONSTACK | SA_RESETHAND;
    for (size_t index = 0; index < sizeof fatal / sizeof *fatal; ++index) {
        sigaction(fatal[index], &action, NULL);
    }
}

#ifdef __cplusplus
// Nothing is unwound before this, so the abort still shows the line of the throw.
static void explain_exception() {
    try {
        if (std::current_exception()) throw;
    } catch (const std::bad_alloc&) {
        say(REPORT, "memory");
    } catch (const std::exception& error) {
        say(REPORT, "crash uncaught exception: %s", error.what());
    } catch (...) {
        say(REPORT, "crash uncaught exception");
    }
    abort();
}
#endif

#ifdef GRIDCHECK_SANITIZED
const char* __asan_get_report_description(void);
void __ubsan_get_current_report_data(const char** kind, const char** message, const char** file,
                                     unsigned* line, unsigned* column, char** address);

void __asan_on_error(void) { say(REPORT, "crash %s", __asan_get_report_description()); }

void __ubsan_on_report(void) {
    const char *kind, *message, *file;
    unsigned line, column;
    char* address;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    say(REPORT, "undefined %u %s", strstr(file, "__solution__") ? line : 0, message);
}
#endif

// Returns only in a fork, once for each case, with the byte that started it.
static char serve(void) {
#ifdef __APPLE__
    const long units_per_kb = 1 << 10;
#else
    const long units_per_kb = 1;
#endif
#ifdef __cplusplus
    std::set_terminate(explain_exception);
#endif
    explain_fatal_signals();
    if (!getenv("GRIDCHECK_DRIVING")) return 'c';
#ifdef __clang__
    say(REPORT, "version clang %d.%d.%d", __clang_major__, __clang_minor__, __clang_patchlevel__);
#else
    say(REPORT, "version GCC " __VERSION__);
#endif
    say(DONE, "0 0");
    for (char mode; read(START, &mode, 1) == 1;) {
        int status = 0;
        struct rusage usage;
        const pid_t child = fork();
        if (child == 0) return mode;
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) break;
        const long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
        const long microseconds = seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
        say(DONE, "%d %ld %ld", status, usage.ru_maxrss / units_per_kb, microseconds);
    }
    _exit(0);
}

#ifndef GRIDCHECK_FUNCTION
// GCC on macOS takes no priority. There the order of linking puts this first.
#ifdef __APPLE__
__attribute__((constructor))
#else
__attribute__((constructor(101)))
#endif
static void serve_first(void) { serve(); }
#else
static char* request;
static char* answer;
static size_t answer_length, answer_room;

void gridcheck_describe(void);
void gridcheck_call(bool answers_with_arguments);

long long gridcheck_integer(void) { return (long long)strtoull(request, &request, 10); }

double gridcheck_real(void) { return strtod(request, &request); }

const char* gridcheck_bytes(long long length) { return (request += 1 + length) - length; }

void gridcheck_put(const char* format, ...) {
    va_list values;
    // The answer is sent whole, so that a crash on the way cannot end up inside its line.
    if (answer_length + 128 > answer_room) answer = (char*)realloc(answer, answer_room = 2 * answer_room + 4096);
    va_start(values, format);
    answer_length += (size_t)vsnprintf(answer + answer_length, 128, format, values);
    va_end(values);
}

static pid_t caller;

// A solution that forks comes back twice.
void gridcheck_returned(void) {
    if (getpid() != caller) _exit(0);
}

static void flush_answer(void) {
    write_all(REPORT, answer, answer_length);
    answer_length = 0;
    flush_output();
}
#endif

#ifdef __cplusplus
}
#endif

#ifdef GRIDCHECK_FUNCTION
int main() {
    static char small[1 << 12];
    struct stat file;
    gridcheck_describe();
    flush_answer();
    const char mode = serve();
    if (fstat(REQUEST, &file) != 0) return EXIT_FAILURE;
    const size_t length = (size_t)file.st_size;
    request = length < sizeof small ? small : (char*)calloc(length + 1, 1);
    if (pread(REQUEST, request, length, 0) != file.st_size) return EXIT_FAILURE;
    caller = getpid();
    gridcheck_call(mode == 'a');
    flush_answer();
    _exit(0);
}
#endif
