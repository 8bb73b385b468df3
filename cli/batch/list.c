#include "list.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct list_reader {
    const char *name;
    FILE *stream;
    char ahead[2 * PATH_MAX]; /* so it always holds a whole entry */
    size_t length;
    bool ends_in_zeros;
} list_reader;

static void consume(list_reader *self, size_t size)
{
    self->length -= size;
    memmove(self->ahead, self->ahead + size, self->length);
    self->length +=
        fread(self->ahead + self->length, 1, sizeof self->ahead - 1 - self->length, self->stream);
    self->ahead[self->length] = '\0';
}

/* A name may really have spaces or quotes around it, so they go only if no file has. */
static char *tidy(char *path)
{
    if (access(path, F_OK) == 0) {
        return path;
    }
    path += strspn(path, " \t");
    size_t length = strlen(path);
    while (length > 0 && strchr(" \t", path[length - 1])) {
        length--;
    }
    bool is_quoted = length > 1 && *path == '"' && path[length - 1] == '"';
    path[length - is_quoted] = '\0';
    return path + is_quoted;
}

static status start(list_reader *self)
{
    consume(self, 0);
    if (!strncmp(self->ahead, "\xff\xfe", 2) || !strncmp(self->ahead, "\xfe\xff", 2)) {
        return fail("%s: the list is in UTF-16; save it as UTF-8", self->name);
    }
    consume(self, strncmp(self->ahead, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    self->ends_in_zeros = strlen(self->ahead) < self->length;
    return STATUS_DONE;
}

static status read_entries(list_reader *self, list_visitor *visit, void *user)
{
    TRY(start(self));
    for (size_t entry = 1; self->length > 0; entry++) {
        char *text = self->ahead;
        size_t size = strcspn(text, self->ends_in_zeros ? "" : "\r\n");
        if (size >= PATH_MAX || (size == 0 && !*text)) {
            return fail("%s: line %zu is not a path", self->name, entry);
        }
        size_t taken = size + (size < self->length) + !strncmp(text + size, "\r\n", 2);
        text[size] = '\0';
        char *path = self->ends_in_zeros ? text : tidy(text);
        TRY(*path ? visit(path, user) : STATUS_DONE);
        consume(self, taken);
    }
    return ferror(self->stream) ? fail("%s: cannot read: %s", self->name, strerror(errno))
                                : STATUS_DONE;
}

status read_list(const char *file, list_visitor *visit, void *user)
{
    bool is_stdin = !strcmp(file, "-");
    list_reader self = {.name = is_stdin ? "standard input" : file,
                        .stream = is_stdin ? stdin : fopen(file, "rb")};
    if (!self.stream) {
        return fail("%s: cannot read: %s", file, strerror(errno));
    }
    status result = read_entries(&self, visit, user);
    if (!is_stdin) {
        fclose(self.stream);
    }
    return result;
}
