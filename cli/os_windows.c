#include "os.h"

// The guard lets tools that read every file pass over this one elsewhere.
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include <shellapi.h>

enum { longest_path = 32768 };

struct os_output {
    HANDLE handle; // invalid once closed
    bool standard;
    wchar_t path[longest_path];
    wchar_t temporary[longest_path + 64]; // empty when there is none
    os_output *next;
};

// Ctrl-C's handler walks this list on a thread of its own, so the lock guards it and its names.
static os_output *open_outputs;
static SRWLOCK outputs_lock = SRWLOCK_INIT;
static DWORD last_error;

static const DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

static bool failed_with(DWORD error) {
    last_error = error;
    return false;
}

static bool failed(void) { return failed_with(GetLastError()); }

const char *os_error(void) {
    static char text[1024];
    wchar_t wide[256];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  last_error, 0, wide, ARRAYSIZE(wide), NULL);
    while (length > 0 && wcschr(L"\r\n .", wide[length - 1])) {
        wide[--length] = 0;
    }
    if (!length || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL)) {
        snprintf(text, sizeof text, "Windows error %lu", last_error);
    }
    return text;
}

static bool widen(wchar_t wide[longest_path], const char *text) {
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, longest_path) || failed();
}

// Keeps the lock, so that no file is made or moved before the default handler ends the process.
static BOOL WINAPI stop(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&outputs_lock);
    for (const os_output *output = open_outputs; output; output = output->next) {
        if (output->temporary[0]) {
            DeleteFileW(output->temporary);
        }
    }
    return FALSE;
}

char **os_start(char **argv) {
    (void)argv; // in the ANSI code page, which loses most of Unicode
    SetConsoleCtrlHandler(stop, TRUE);
    _setmode(_fileno(stdin), _O_BINARY);
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    // One block holds the pointers, then the text: at most 3 bytes for each UTF-16 unit.
    const size_t pointers = (size_t)count + 1;
    const size_t room = 3 * (wcslen(GetCommandLineW()) + pointers + MAX_PATH);
    char **words = wide ? calloc(1, pointers * sizeof *words + room) : NULL;
    size_t used = 0;
    for (int i = 0; words && i < count; i++) {
        words[i] = (char *)(words + pointers) + used;
        used += (size_t)WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i], (int)(room - used),
                                            NULL, NULL);
    }
    LocalFree(wide);
    last_error = ERROR_NOT_ENOUGH_MEMORY;
    return words;
}

double os_seconds(void) { return (double)GetTickCount64() / 1000; }

static bool is_console(HANDLE handle) {
    DWORD mode;
    return GetConsoleMode(handle, &mode);
}

bool os_messages_go_to_terminal(void) { return is_console(GetStdHandle(STD_ERROR_HANDLE)); }

void os_write_message(const char *text) {
    static wchar_t wide[longest_path];
    DWORD written;
    if (os_messages_go_to_terminal() && widen(wide, text)) {
        WriteConsoleW(GetStdHandle(STD_ERROR_HANDLE), wide, (DWORD)wcslen(wide), &written, NULL);
    } else {
        fputs(text, stderr);
    }
}

// Not a named pipe, whose server would take the look for its one client.
static HANDLE open_to_look(const char *path) {
    static const char pipes[] = "\\\\.\\pipe\\";
    static wchar_t wide[longest_path];
    return _strnicmp(path, pipes, strlen(pipes)) != 0 && widen(wide, path)
               ? CreateFileW(wide, 0, share_all, NULL, OPEN_EXISTING, 0, NULL)
               : INVALID_HANDLE_VALUE;
}

bool os_is_file(const char *path) {
    HANDLE file = open_to_look(path);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    const bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK;
    CloseHandle(file);
    return is_on_disk;
}

FILE *os_open_to_read(const char *path) {
    static wchar_t wide[longest_path];
    return widen(wide, path) ? _wfopen(wide, L"rb") : NULL;
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity) {
    HANDLE file = open_to_look(path);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    const bool found =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, identity);
    CloseHandle(file);
    return found;
}

bool os_same_file(const char *path, const char *other) {
    BY_HANDLE_FILE_INFORMATION a;
    BY_HANDLE_FILE_INFORMATION b;
    return identify(path, &a) && identify(other, &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

static size_t folder_length(const wchar_t *path) {
    size_t length = wcslen(path);
    while (length > 0 && !wcschr(L"\\/:", path[length - 1])) {
        length--;
    }
    return length;
}

static bool create_temporary(os_output *output, PSECURITY_DESCRIPTOR permissions) {
    static unsigned serial;
    SECURITY_ATTRIBUTES attributes = {sizeof attributes, permissions, FALSE};
    const size_t folder = folder_length(output->path);
    DWORD error;
    AcquireSRWLockExclusive(&outputs_lock);
    wmemcpy(output->temporary, output->path, folder);
    do {
        swprintf(output->temporary + folder, ARRAYSIZE(output->temporary) - folder,
                 L".orbital-%lu-%u.tmp", GetCurrentProcessId(), serial++);
        output->handle = CreateFileW(output->temporary, GENERIC_WRITE, FILE_SHARE_DELETE,
                                     &attributes, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        error = output->handle == INVALID_HANDLE_VALUE ? GetLastError() : 0;
    } while (error == ERROR_FILE_EXISTS);
    if (error) {
        output->temporary[0] = 0;
    }
    ReleaseSRWLockExclusive(&outputs_lock);
    return !error || failed_with(error);
}

// Null where the file system has none.
static PSECURITY_DESCRIPTOR read_permissions(HANDLE file) {
    DWORD size = 0;
    GetKernelObjectSecurity(file, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    PSECURITY_DESCRIPTOR permissions = size ? malloc(size) : NULL;
    if (permissions &&
        !GetKernelObjectSecurity(file, DACL_SECURITY_INFORMATION, permissions, size, &size)) {
        free(permissions);
        return NULL;
    }
    return permissions;
}

static bool open_file(os_output *output, const char *path) {
    if (!widen(output->path, path)) {
        return false;
    }
    // Opening the old file finds out now whether it is read-only, a folder, or in use.
    HANDLE old = CreateFileW(output->path, GENERIC_WRITE, share_all, NULL, OPEN_EXISTING, 0, NULL);
    if (old == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND ? create_temporary(output, NULL) : failed();
    }
    if (GetFileType(old) != FILE_TYPE_DISK) {
        output->handle = old;
        return true;
    }
    // Follows links. Where it cannot, the path stays as it was.
    GetFinalPathNameByHandleW(old, output->path, longest_path, 0);
    PSECURITY_DESCRIPTOR permissions = read_permissions(old);
    CloseHandle(old);
    const bool created = create_temporary(output, permissions);
    free(permissions);
    return created;
}

os_output *os_output_open(const char *path) {
    os_output *output = calloc(1, sizeof *output);
    if (!output) {
        failed_with(ERROR_NOT_ENOUGH_MEMORY);
        return NULL;
    }
    // Writing to the handle passes by the C library, which would turn "\n" into "\r\n".
    output->handle = path ? INVALID_HANDLE_VALUE : GetStdHandle(STD_OUTPUT_HANDLE);
    output->standard = !path;
    AcquireSRWLockExclusive(&outputs_lock);
    output->next = open_outputs;
    open_outputs = output;
    ReleaseSRWLockExclusive(&outputs_lock);
    if (output->standard || open_file(output, path)) {
        return output;
    }
    os_output_free(output);
    return NULL;
}

bool os_output_write(os_output *output, const void *bytes, size_t size) {
    const size_t most_at_once = 1U << 30U;
    DWORD written = 0;
    for (size_t done = 0; done < size; done += written) {
        if (!WriteFile(output->handle, (const char *)bytes + done,
                       (DWORD)min(size - done, most_at_once), &written, NULL)) {
            return failed();
        }
    }
    return true;
}

bool os_output_amend(os_output *output, size_t size, const char *text) {
    if (!output->temporary[0]) {
        return true;
    }
    const LARGE_INTEGER back = {.QuadPart = -(LONGLONG)size};
    return SetFilePointerEx(output->handle, back, NULL, FILE_END)
               ? os_output_write(output, text, strlen(text))
               : failed();
}

bool os_output_close(os_output *output) {
    HANDLE handle = output->handle;
    if (output->standard) {
        return true;
    }
    if (output->temporary[0] && !FlushFileBuffers(handle)) {
        return failed();
    }
    output->handle = INVALID_HANDLE_VALUE;
    return CloseHandle(handle) || failed();
}

bool os_output_commit(os_output *output) {
    AcquireSRWLockExclusive(&outputs_lock);
    const bool moved = !output->temporary[0] ||
                       MoveFileExW(output->temporary, output->path, MOVEFILE_REPLACE_EXISTING) ||
                       failed();
    if (moved) {
        output->temporary[0] = 0;
    }
    ReleaseSRWLockExclusive(&outputs_lock);
    return moved;
}

void os_output_free(os_output *output) {
    if (!output) {
        return;
    }
    if (!output->standard && output->handle != INVALID_HANDLE_VALUE) {
        CloseHandle(output->handle);
    }
    AcquireSRWLockExclusive(&outputs_lock);
    if (output->temporary[0]) {
        DeleteFileW(output->temporary);
    }
    for (os_output **link = &open_outputs; *link; link = &(*link)->next) {
        if (*link == output) {
            *link = output->next;
            break;
        }
    }
    ReleaseSRWLockExclusive(&outputs_lock);
    free(output);
}

bool os_make_folder(const char *path, bool *is_new) {
    static wchar_t wide[longest_path];
    if (!widen(wide, path)) {
        return false;
    }
    *is_new = CreateDirectoryW(wide, NULL);
    return *is_new || GetLastError() == ERROR_ALREADY_EXISTS || failed();
}

void os_remove_empty_folder(const char *path) {
    static wchar_t wide[longest_path];
    if (widen(wide, path)) {
        RemoveDirectoryW(wide);
    }
}

static const char *crash_excuse;

static LONG WINAPI excuse_crash(EXCEPTION_POINTERS *exception) {
    (void)exception;
    os_write_message(crash_excuse);
    ExitProcess(1);
}

void os_excuse_crashes(const char *message) {
    crash_excuse = message;
    SetUnhandledExceptionFilter(message ? excuse_crash : NULL);
}
#endif
