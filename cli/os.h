// All that the command asks of the operating system: os_posix.c or os_windows.c. Text is UTF-8.
#ifndef CLI_OS_H
#define CLI_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

// Call first. Makes a closed pipe an error rather than a death, has Ctrl-C remove temporary files,
// and makes standard input binary. Returns the command line in UTF-8, or null.
char **os_start(char **argv);

// Why the last of these calls to fail did so.
const char *os_error(void);

// While `message` is not null, a crash writes it to standard error and ends the program with
// status 1. It is for a library that trusts its input; no output may be open.
void os_excuse_crashes(const char *message);

// From a clock that never goes back.
double os_seconds(void);

bool os_messages_go_to_terminal(void);
// To standard error.
void os_write_message(const char *text);

// Whether both lead to one file on a disk, through any links.
bool os_same_file(const char *path, const char *other);

// Whether it leads to a file on a disk, and not to a folder, a pipe, a device or nothing.
bool os_is_file(const char *path);
// As bytes. Null on failure.
FILE *os_open_to_read(const char *path);

// One that is there already will do.
bool os_make_folder(const char *path, bool *is_new);
void os_remove_empty_folder(const char *path);

// Bytes go to a temporary file beside the one that `path` leads to through any links, with that
// file's permissions. A pipe or a device is written directly, as is standard output (a null path).
typedef struct os_output os_output;

// Null on failure.
os_output *os_output_open(const char *path);
bool os_output_write(os_output *output, const void *bytes, size_t size);
// Writes `text` over a file's last `size` bytes, and on past them. What is written directly is left
// as it is.
bool os_output_amend(os_output *output, size_t size, const char *text);
// Waits for the disk, so that a full one is found now.
bool os_output_close(os_output *output);
// Puts a closed output in its file's place.
bool os_output_commit(os_output *output);
// Removes the temporary file unless it was committed. Takes null.
void os_output_free(os_output *output);

#endif
