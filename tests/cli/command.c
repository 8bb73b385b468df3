#include "cli/command.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static size_t read_and_close(FILE *file, char *text, size_t capacity)
{
    rewind(file);
    size_t size = fread(text, 1, capacity, file);
    assert_true(size < capacity);
    text[size] = '\0';
    fclose(file);
    return size;
}

outcome run_with(streams to, const char *const *arguments)
{
    static char out_text[4 << 20], err_text[64 << 10];
    FILE *out = tmpfile(), *err = tmpfile();
    assert_true(out && err);
    posix_spawn_file_actions_t actions;
    assert_ok(posix_spawn_file_actions_init(&actions));
    posix_spawn_file_actions_adddup2(&actions, to.out ? to.out : fileno(out), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, to.err ? to.err : fileno(err), STDERR_FILENO);
    pid_t child;
    assert_ok(posix_spawn(&child, TEST_COMMAND, &actions, NULL, (char *const *)arguments, environ));
    posix_spawn_file_actions_destroy(&actions);
    int ending;
    assert_int_equal(waitpid(child, &ending, 0), child);
    size_t out_size = read_and_close(out, out_text, sizeof out_text);
    read_and_close(err, err_text, sizeof err_text);
    assert_true(WIFEXITED(ending));
    return (outcome){WEXITSTATUS(ending), out_text, out_size, err_text};
}

void check_outcome(outcome result, int status, const char *words, const char *file, int line)
{
    const char *line_end = strchr(result.err, '\n');
    bool said = words ? line_end && !line_end[1] && strstr(result.err, words) : !*result.err;
    if (result.status != status || !said) {
        print_error("status %d with \"%s\", not %d with \"%s\"\n", result.status, result.err,
                    status, words ? words : "");
        _fail(file, line);
    }
}

void write_text(const char *path, const char *text)
{
    folder_write(path, text, strlen(text));
}

void write_scene(const char *path, const char *fields)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file,
            "{\"metadata\":{\"version\":4.6,\"type\":\"Object\"},"
            "\"geometries\":[{\"uuid\":\"cube\",\"type\":\"BoxGeometry\","
            "\"width\":2,\"height\":2,\"depth\":2}],"
            "\"materials\":[{\"uuid\":\"red\",\"type\":\"MeshBasicMaterial\",\"color\":16711680},"
            "{\"uuid\":\"matte\",\"name\":\"Chalk\",\"type\":\"MeshLambertMaterial\"}],"
            "\"animations\":[{\"uuid\":\"slide\",\"name\":\"Slide\",\"duration\":2,\"tracks\":["
            "{\"name\":\"cube.position\",\"type\":\"vector\",\"times\":[0,2],"
            "\"values\":[0,0,0,8,0,0]}]},"
            "{\"uuid\":\"lift\",\"name\":\"Lift\",\"duration\":1,\"tracks\":["
            "{\"name\":\"cube.position\",\"type\":\"vector\",\"times\":[0,1],"
            "\"values\":[0,0,0,0,4,0]}]}],"
            "\"object\":{\"type\":\"Scene\",%s}}",
            fields);
    assert_ok(fclose(file));
}

void write_cube(const char *path)
{
    write_scene(path, "\"animations\":[\"slide\",\"lift\"],\"children\":[" RED_CUBE "]");
}
