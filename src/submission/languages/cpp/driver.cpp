// Answers cases with a C++ solution: driver boolean|integer GRIDS MEMORY_MB.
// Each case runs in a fork, so it starts with the globals as their initializers left them.
//
// It does its I/O through stdio. A solution may well have a global named `read` or `write`, and
// the linker would hand that to us in place of the system call.
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <iostream>
#include <new>

#include "entry.hpp"

namespace {

constexpr int kRequests = 3;
constexpr int kReplies = 4;
constexpr int kMostGrids = 2;
constexpr int kMostCells = 64 * 64;
constexpr std::size_t kLongestReply = 1000;
constexpr long kRuntimeMb = 8;
#ifdef __APPLE__
constexpr long kUnitsPerMb = 1 << 20;
#else
constexpr long kUnitsPerMb = 1 << 10;
#endif

int cells[kMostGrids][kMostCells];
gridcheck_grid grids[kMostGrids];

// Reads one line of JSON, in which every digit is a cell. False at the end of the input.
bool read_case(std::FILE* requests) {
    int depth = 0, grid = -1, count = 0;
    for (int c; (c = std::getc(requests)) != '\n';) {
        if (c == EOF) return false;
        if (c == '[' && ++depth == 1) {
            ++grid;
            grids[grid] = {0, 0, cells[grid]};
            count = 0;
        } else if (c == ']' && --depth == 1) {
            grids[grid].columns = count / ++grids[grid].rows;
        } else if (c >= '0' && c <= '9') {
            cells[grid][count++] = c - '0';
        }
    }
    return true;
}

void flush_output() {
    std::cout.flush();
    std::fflush(stdout);
}

// Flushing is not safe in a handler, but the process is lost anyway and its output explains why.
// A second fault takes the default action, and the alarm ends a deadlock.
void flush_and_die(int signal_number) {
    alarm(1);
    flush_output();
    raise(signal_number);
}

void flush_on_fatal_signals() {
    static char spare_stack[1 << 17];
    stack_t stack{};
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_handler = flush_and_die;
    action.sa_flags = SA_ONSTACK | SA_RESETHAND;
    for (int fatal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGTERM}) {
        sigaction(fatal, &action, nullptr);
    }
}

// Runs in the fork.
[[noreturn]] void run_case(bool is_boolean, char* mailbox) {
    const pid_t own_pid = getpid();
    char reply[kLongestReply];
    try {
        const gridcheck_answer answer = gridcheck_call(grids);
        if (is_boolean) {
            std::snprintf(reply, sizeof reply, "answer %s", answer != 0 ? "true" : "false");
        } else {
            std::snprintf(reply, sizeof reply, "answer %lld", answer);
        }
    } catch (const std::bad_alloc&) {
        std::snprintf(reply, sizeof reply, "memory");
    } catch (const std::exception& error) {
        std::snprintf(reply, sizeof reply, "crash 0 uncaught exception: %s", error.what());
    } catch (...) {
        std::snprintf(reply, sizeof reply, "crash 0 uncaught exception");
    }
    std::replace(reply, reply + std::strlen(reply), '\n', ' ');
    // A solution that forks comes back here twice.
    if (getpid() == own_pid) std::strcpy(mailbox, reply);
    flush_output();
    std::_Exit(0);
}

}  // namespace

int main(int, char** arguments) {
    const bool is_boolean = std::strcmp(arguments[1], "boolean") == 0;
    const long memory_mb = std::atol(arguments[3]);
    std::FILE* requests = fdopen(kRequests, "r");
    std::FILE* replies = fdopen(kReplies, "w");
    void* shared = mmap(nullptr, kLongestReply, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (requests == nullptr || replies == nullptr || shared == MAP_FAILED) return EXIT_FAILURE;
    char* mailbox = static_cast<char*>(shared);

    if (gridcheck_parameters() != std::atoi(arguments[2])) {
        std::fprintf(replies, "error 0 `solution` must take %s argument(s) for this puzzle\n", arguments[2]);
        return EXIT_FAILURE;
    }
    flush_on_fatal_signals();
    flush_output();
    std::fputs("ready\n", replies);
    while (std::fflush(replies) == 0 && read_case(requests)) {
        mailbox[0] = '\0';
        const pid_t child = fork();
        if (child == 0) run_case(is_boolean, mailbox);
        int status = 0;
        rusage usage{};
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) return EXIT_FAILURE;
        if (usage.ru_maxrss / kUnitsPerMb > memory_mb + kRuntimeMb) {
            std::fputs("memory\n", replies);
        } else if (mailbox[0] == '\0') {
            std::fprintf(replies, "status %d\n", status);
        } else {
            std::fprintf(replies, "%s\n", mailbox);
        }
    }
}
