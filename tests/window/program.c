#include "window/desktop.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE_MS 60000

program program_start(const char *const *arguments)
{
    int ends[2];
    assert_ok(pipe(ends));
    assert_ok(fcntl(ends[0], F_SETFD, FD_CLOEXEC));
    pid_t id = fork();
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    assert_true(id > 0);
    close(ends[1]);
    return (program){.id = id, .output = ends[0]};
}

/* False once the output has ended. */
static bool read_line(program *self)
{
    size_t length = 0;
    char next = '\0';
    while (length < sizeof self->line - 1) {
        assert_int_equal(poll(&(struct pollfd){self->output, POLLIN, 0}, 1, PATIENCE_MS), 1);
        if (read(self->output, &next, 1) != 1 || next == '\n') {
            break;
        }
        self->line[length++] = next;
    }
    self->line[length] = '\0';
    return next != '\0';
}

const char *program_read_line(program *self)
{
    assert_true(read_line(self));
    return self->line;
}

int program_finish(program *self)
{
    if (read_line(self)) {
        fail_msg("the program went on to say \"%s\"", self->line);
    }
    close(self->output);
    int ending;
    assert_int_equal(waitpid(self->id, &ending, 0), self->id);
    assert_true(WIFEXITED(ending));
    return WEXITSTATUS(ending);
}

int program_close(program *self)
{
    assert_ok(kill(self->id, SIGTERM));
    return program_finish(self);
}
