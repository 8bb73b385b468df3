/* Loading on a thread. A decoder of images holds the load still at a known point. */
#include "io/model.h"

#include <pthread.h>
#include <semaphore.h>
#include <string.h>

typedef struct gate {
    sem_t reached;
    sem_t opened;
    uint32_t images;
    pthread_t warned_on;
} gate;

static trf_result wait_at_gate(const void *bytes, size_t size, trf_image **out_image,
                               trf_error *error, void *user)
{
    (void)bytes, (void)size, (void)out_image, (void)error;
    gate *self = user;
    if (self->images++ == 0) {
        sem_post(&self->reached);
        sem_wait(&self->opened);
    }
    return TRF_ERROR_UNSUPPORTED;
}

static void note_thread(const char *message, void *user)
{
    assert_contains(message, "absent.png");
    ((gate *)user)->warned_on = pthread_self();
}

static void write_model(void)
{
    static const char model[] = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";
    static const char library[] = "newmtl m\nmap_Kd 1.png\nmap_Ks 2.png\nmap_Ke absent.png\n";
    folder_write("a.obj", model, strlen(model));
    folder_write("a.mtl", library, strlen(library));
    folder_write("1.png", tiny_png, sizeof tiny_png);
    folder_write("2.png", tiny_png, sizeof tiny_png);
}

/* Returns once the job waits in its first image. */
static trf_load_job *start_to_gate(fixture *fix, gate *self)
{
    write_model();
    assert_ok(sem_init(&self->reached, 0, 0));
    assert_ok(sem_init(&self->opened, 0, 0));
    trf_load_desc desc = fixture_load_desc(fix);
    desc.decode_image = wait_at_gate;
    desc.on_warning = note_thread;
    desc.decoder_user = desc.warning_user = self;
    trf_load_job *job;
    assert_ok(trf_load_job_start("a.obj", &desc, &job));
    assert_ok(sem_wait(&self->reached));
    return job;
}

static void the_caller_runs_on_while_a_job_loads(void **state)
{
    gate self = {0};
    trf_load_job *job = start_to_gate(*state, &self);
    assert_false(trf_load_job_is_done(job));
    float fraction = trf_load_job_get_fraction(job);
    assert_true(fraction > 0 && fraction < 1);
    sem_post(&self.opened);
    while (!trf_load_job_is_done(job)) {
        float next = trf_load_job_get_fraction(job);
        assert_true(next >= fraction);
        fraction = next;
        sched_yield();
    }
    assert_near(trf_load_job_get_fraction(job), 1, 0);

    trf_asset *asset;
    trf_node root;
    assert_ok(trf_load_job_finish(job, &asset, NULL));
    assert_true(pthread_equal(self.warned_on, pthread_self()));
    assert_ok(trf_asset_instantiate(context_of(state), asset, TRF_NO_NODE, &root));
    assert_int_equal(model_measure(context_of(state), root).triangles, 1);
    trf_asset_destroy(asset);
}

static void a_cancelled_job_does_no_more_work(void **state)
{
    gate self = {0};
    trf_load_job *job = start_to_gate(*state, &self);
    trf_load_job_cancel(job);
    sem_post(&self.opened);
    trf_asset *asset;
    trf_error error;
    assert_int_equal(trf_load_job_finish(job, &asset, &error), TRF_ERROR_CANCELLED);
    assert_null(asset);
    assert_contains(error.message, "a.obj: the load was cancelled");
    assert_int_equal(self.images, 1);
}

static trf_result load_by_job(fixture *fix, void *user)
{
    trf_load_desc desc = fixture_load_desc(fix);
    desc.asset_root = ".";
    trf_load_job *job;
    trf_result result = trf_load_job_start(user, &desc, &job);
    return result == TRF_OK ? trf_load_job_finish(job, NULL, NULL) : result;
}

static void failures_come_from_finishing(void **state)
{
    assert_int_equal(load_by_job(*state, "absent.obj"), TRF_ERROR_NOT_FOUND);
    write_model();
    fail_each_allocation(NULL, load_by_job, "a.obj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(the_caller_runs_on_while_a_job_loads),
        folder_test(a_cancelled_job_does_no_more_work),
        folder_test(failures_come_from_finishing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
