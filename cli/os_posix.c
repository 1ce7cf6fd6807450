#define _XOPEN_SOURCE 700    // NOLINT(bugprone-reserved-identifier): POSIX's own switch
#define _FILE_OFFSET_BITS 64 // NOLINT(bugprone-reserved-identifier)

#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { longest_path = 4096 };

struct os_output {
    int descriptor; // -1 once closed
    bool standard;
    char path[longest_path];
    char temporary[longest_path + 64]; // empty when there is none
    os_output *next;
};

// The signal handler walks this list, so it and its temporary names change only with signals held.
static os_output *open_outputs;
static sigset_t stop_signals;
static int last_error;

static bool failed_with(int error) {
    last_error = error;
    return false;
}

const char *os_error(void) { return strerror(last_error); }

static void hold_signals(bool hold) {
    sigprocmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &stop_signals, NULL);
}

static void stop(int number) {
    for (const os_output *output = open_outputs; output; output = output->next) {
        if (output->temporary[0]) {
            unlink(output->temporary);
        }
    }
    signal(number, SIG_DFL);
    raise(number);
}

char **os_start(char **argv) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigemptyset(&stop_signals);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        sigaddset(&stop_signals, numbers[i]);
        struct sigaction action;
        // One that is ignored, as under nohup, stays so.
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = stop;
            sigaction(numbers[i], &action, NULL);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // A file must not be given the number of a closed standard stream, and so its text too.
    for (int number = 0; number <= STDERR_FILENO; number++) {
        if (fcntl(number, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
    return argv;
}

static const char *crash_excuse;

static void excuse_crash(int number) {
    (void)number;
    const ssize_t written = write(STDERR_FILENO, crash_excuse, strlen(crash_excuse));
    (void)written;
    _exit(1);
}

void os_excuse_crashes(const char *message) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    static char stack[1 << 16]; // the crash may be that the usual one is full
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    crash_excuse = message;
    struct sigaction action = {.sa_flags = SA_ONSTACK};
    action.sa_handler = message ? excuse_crash : SIG_DFL;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        sigaction(numbers[i], &action, NULL);
    }
}

double os_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool os_messages_go_to_terminal(void) { return isatty(STDERR_FILENO); }

void os_write_message(const char *text) { fputs(text, stderr); }

bool os_same_file(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool os_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

FILE *os_open_to_read(const char *path) { return fopen(path, "rb"); }

bool os_make_folder(const char *path, bool *is_new) {
    *is_new = mkdir(path, 0777) == 0;
    return *is_new || errno == EEXIST || failed_with(errno);
}

void os_remove_empty_folder(const char *path) { rmdir(path); }

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

// Unlike realpath, this follows a link to a file that is not there yet.
static bool follow_links(char resolved[longest_path], const char *path) {
    const int most_links = 40;
    char target[longest_path + 1];
    resolved[0] = '\0';
    for (int links = 0; links <= most_links; links++) {
        const size_t kept = path[0] == '/' ? 0 : folder_length(resolved);
        if (kept + strlen(path) >= longest_path) {
            return failed_with(ENAMETOOLONG);
        }
        memcpy(resolved + kept, path, strlen(path) + 1);
        const ssize_t length = readlink(resolved, target, longest_path);
        if (length < 0) {
            return true;
        }
        target[length] = '\0';
        path = target;
    }
    return failed_with(ELOOP);
}

static bool create_temporary(os_output *output, mode_t mode) {
    static unsigned serial;
    int error;
    hold_signals(true);
    do {
        snprintf(output->temporary, sizeof output->temporary, "%.*s.orbital-%ld-%u.tmp",
                 (int)folder_length(output->path), output->path, (long)getpid(), serial++);
        output->descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL, mode);
        error = output->descriptor < 0 ? errno : 0;
    } while (error == EEXIST);
    if (error) {
        output->temporary[0] = '\0';
    }
    hold_signals(false);
    return !error || failed_with(error);
}

// As far as this user and this file system allow. A group that cannot be kept gets no more than
// everyone had.
static void copy_permissions(int descriptor, const struct stat *old) {
    const bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                            fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    const mode_t group = same_group ? S_IRWXG : (mode_t)((old->st_mode & S_IRWXO) << 3U);
    fchmod(descriptor, old->st_mode & (S_IRWXU | group | S_IRWXO));
}

static bool open_file(os_output *output, const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) {
        return errno == ENOENT ? follow_links(output->path, path) && create_temporary(output, 0666)
                               : failed_with(errno);
    }
    if (!S_ISREG(old.st_mode)) {
        output->descriptor = open(path, O_WRONLY | O_NOCTTY);
        return output->descriptor >= 0 || failed_with(errno);
    }
    // Renaming would replace even a file that is marked read-only.
    if (access(path, W_OK) != 0) {
        return failed_with(errno);
    }
    if (!follow_links(output->path, path) || !create_temporary(output, 0600)) {
        return false;
    }
    copy_permissions(output->descriptor, &old);
    return true;
}

os_output *os_output_open(const char *path) {
    os_output *output = calloc(1, sizeof *output);
    if (!output) {
        failed_with(ENOMEM);
        return NULL;
    }
    output->standard = !path;
    output->descriptor = path ? -1 : STDOUT_FILENO;
    hold_signals(true);
    output->next = open_outputs;
    open_outputs = output;
    hold_signals(false);
    if (path && !open_file(output, path)) {
        os_output_free(output);
        return NULL;
    }
    return output;
}

bool os_output_write(os_output *output, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(output->descriptor, (const char *)bytes + done, size - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno == EAGAIN) {
            // Some parents, Node among them, hand over a pipe that does not block.
            poll(&(struct pollfd){.fd = output->descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return failed_with(errno);
        }
    }
    return true;
}

bool os_output_amend(os_output *output, size_t size, const char *text) {
    if (!output->temporary[0]) {
        return true;
    }
    return lseek(output->descriptor, -(off_t)size, SEEK_END) >= 0
               ? os_output_write(output, text, strlen(text))
               : failed_with(errno);
}

bool os_output_close(os_output *output) {
    const int descriptor = output->descriptor;
    if (output->standard) {
        return true;
    }
    // EINVAL: this file system has no such thing to wait for.
    if (output->temporary[0] && fsync(descriptor) != 0 && errno != EINVAL) {
        return failed_with(errno);
    }
    output->descriptor = -1;
    return close(descriptor) == 0 || failed_with(errno);
}

bool os_output_commit(os_output *output) {
    hold_signals(true);
    const bool moved =
        !output->temporary[0] || rename(output->temporary, output->path) == 0 || failed_with(errno);
    if (moved) {
        output->temporary[0] = '\0';
    }
    hold_signals(false);
    return moved;
}

void os_output_free(os_output *output) {
    if (!output) {
        return;
    }
    if (!output->standard && output->descriptor >= 0) {
        close(output->descriptor);
    }
    hold_signals(true);
    if (output->temporary[0]) {
        unlink(output->temporary);
    }
    os_output **link = &open_outputs;
    while (*link != output) {
        link = &(*link)->next;
    }
    *link = output->next;
    hold_signals(false);
    free(output);
}
