/* A loader that is fed by hand: its requests, its events and its misuse. */
#include "io/gltf_file.h"

#include <stdio.h>
#include <string.h>

#define TEXTURED                                                                                   \
    ONE_MESH(TRIANGLE ",'material':0")                                                             \
    ",'materials':[{'emissiveTexture':{'index':0},'normalTexture':{'index':1},"                    \
    "'occlusionTexture':{'index':2}}],'textures':[{'source':0},{'source':1},{'source':2}],"        \
    "'images':[{'uri':'maps\\\\a%20b.png'},{'uri':'./x/../c.png'},{'uri':'./x/../c.png'},"         \
    "{'uri':'unused.png'}]"

typedef struct session {
    gltf_file file;
    trf_loader *loader;
    char events[256];
    trf_load_progress progress;
    const char *destroy_at;
    trf_result nested_result;
} session;

static void note(const trf_event *event, void *user)
{
    session *load = user;
    size_t length = strlen(load->events);
    snprintf(load->events + length, sizeof load->events - length, "%s ", event->name);
    assert_non_null(event->payload);
    if (strcmp(event->name, TRF_EVENT_PROGRESS) == 0) {
        load->progress = *(const trf_load_progress *)event->payload;
    }
    load->nested_result = trf_loader_feed(load->loader, NULL, "", 0);
    if (load->destroy_at && strcmp(event->name, load->destroy_at) == 0) {
        trf_loader_destroy(load->loader);
    }
}

/* Feeds the model, and leaves its buffer to be asked for. */
static void begin(session *load, const trf_load_desc *desc)
{
    assert_ok(trf_loader_create("shop/chair.gltf", desc, &load->loader));
    const char *names[] = {TRF_EVENT_PROGRESS, TRF_EVENT_SUCCESS, TRF_EVENT_ERROR};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_ok(trf_emitter_on(trf_loader_get_emitter(load->loader), names[i], note, load));
    }
    const trf_request *request = trf_loader_next_request(load->loader);
    assert_int_equal(request->kind, TRF_REQUEST_MODEL);
    assert_null(trf_loader_next_request(load->loader));
    gltf_add_triangle(&load->file);
    file_bytes text = gltf_as_text(&load->file, "chair.bin", TEXTURED);
    assert_ok(trf_loader_feed(load->loader, request, text.bytes, text.size));
}

static void feed_buffer(session *load)
{
    const trf_request *request = trf_loader_next_request(load->loader);
    assert_int_equal(request->kind, TRF_REQUEST_DATA);
    assert_string_equal(request->path, "chair.bin");
    assert_ok(trf_loader_feed(load->loader, request, load->file.data, load->file.data_size));
}

static void it_asks_once_for_each_used_file_and_takes_answers_in_any_order(void **state)
{
    fixture *fix = *state;
    trf_load_desc desc = fixture_load_desc(fix);
    session load = {0};
    begin(&load, &desc);
    feed_buffer(&load);
    const trf_request *first = trf_loader_next_request(load.loader);
    const trf_request *second = trf_loader_next_request(load.loader);
    assert_null(trf_loader_next_request(load.loader));
    assert_true(first->kind == TRF_REQUEST_IMAGE && second->kind == TRF_REQUEST_IMAGE);
    assert_string_equal(first->path, "c.png");
    assert_string_equal(second->uri, "maps\\a%20b.png");
    assert_string_equal(second->path, "maps/a b.png");

    trf_asset *asset;
    assert_ok(trf_loader_refuse(load.loader, second, TRF_ERROR_NOT_FOUND, "HTTP 404"));
    assert_int_equal(trf_loader_feed(load.loader, second, "", 0), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_loader_take_asset(load.loader, &asset), TRF_ERROR_BUSY);
    assert_ok(trf_loader_feed(load.loader, first, tiny_png, sizeof tiny_png));
    assert_string_equal(load.events, "progress progress progress progress success ");
    assert_true(load.progress.files_done == 4 && load.progress.files_known == 4);
    assert_int_equal(load.nested_result, TRF_ERROR_BUSY);
    assert_string_equal(fix->warnings, "shop/chair.gltf: a texture is left out: cannot read "
                                       "maps\\a%20b.png: HTTP 404\n");
    assert_string_equal(first->uri, "./x/../c.png");

    assert_ok(trf_loader_take_asset(load.loader, &asset));
    assert_int_equal(trf_loader_take_asset(load.loader, &(trf_asset *){NULL}), TRF_ERROR_NOT_FOUND);
    trf_loader_destroy(load.loader);
    assert_int_equal(trf_nodes_get_count(trf_asset_get_context(asset)), 2);
    trf_asset_destroy(asset);
}

static void a_missing_buffer_raises_one_error(void **state)
{
    trf_load_desc desc = fixture_load_desc(*state);
    session load = {0};
    begin(&load, &desc);
    const trf_request *request = trf_loader_next_request(load.loader);
    assert_int_equal(trf_loader_refuse(load.loader, request, TRF_ERROR_IO, "timed out"),
                     TRF_ERROR_IO);
    assert_int_equal(trf_loader_feed(load.loader, request, "", 0), TRF_ERROR_IO);
    assert_string_equal(load.events, "progress error ");
    const trf_error *error = trf_loader_get_error(load.loader);
    assert_string_equal(error->place, "buffers[0]");
    assert_string_equal(error->message,
                        "shop/chair.gltf: buffers[0]: cannot read chair.bin: timed out");
    assert_null(trf_loader_next_request(load.loader));
    trf_loader_destroy(load.loader);
}

static void cancelling_even_an_image_ends_the_load(void **state)
{
    trf_load_desc desc = fixture_load_desc(*state);
    session load = {0};
    begin(&load, &desc);
    feed_buffer(&load);
    assert_int_equal(trf_loader_refuse(load.loader, trf_loader_next_request(load.loader),
                                       TRF_ERROR_CANCELLED, NULL),
                     TRF_ERROR_CANCELLED);
    assert_string_equal(load.events, "progress progress error ");
    trf_loader_destroy(load.loader);
}

static void feed_images(session *load)
{
    for (int i = 0; i < 2; i++) {
        assert_ok(trf_loader_feed(load->loader, trf_loader_next_request(load->loader), tiny_png,
                                  sizeof tiny_png));
    }
}

static void a_handler_may_destroy_the_loader(void **state)
{
    trf_load_desc desc = fixture_load_desc(*state);
    session early = {.destroy_at = TRF_EVENT_PROGRESS};
    begin(&early, &desc);
    assert_string_equal(early.events, "progress ");

    session late = {.destroy_at = TRF_EVENT_SUCCESS};
    begin(&late, &desc);
    feed_buffer(&late);
    feed_images(&late);
    assert_contains(late.events, "success");
}

static void each_image_is_decoded_once_through_the_scheduler(void **state)
{
    fixture *fix = *state;
    uint32_t tasks = 0;
    trf_load_desc desc = fixture_load_desc(fix);
    desc.scheduler = &(trf_scheduler){schedule_backward, &tasks};
    session load = {0};
    begin(&load, &desc);
    feed_buffer(&load);
    feed_images(&load);
    assert_int_equal(tasks, 2);
    assert_int_equal(fix->warning_count, 0);
    trf_loader_destroy(load.loader);
}

static void warnings_stop_after_a_hundred(void **state)
{
    fixture *fix = *state;
    char members[8192] = "'cameras':[";
    for (int i = 0; i < 300; i++) {
        size_t length = strlen(members);
        const char *separator = i == 150 ? "],'nodes':[" : i ? "," : "";
        snprintf(members + length, sizeof members - length, "%s{'camera':%d}%s", separator, i % 150,
                 i == 299 ? "]" : "");
    }
    gltf_load(fix, &(gltf_file){0}, members);
    assert_int_equal(fix->warning_count, 101);
}

static void null_arguments_are_refused(void **state)
{
    (void)state;
    trf_loader *loader;
    trf_asset *asset;
    assert_int_equal(trf_loader_create(NULL, NULL, &loader), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_loader_create("a", &(trf_load_desc){0}, &loader),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_null(loader);
    assert_null(trf_loader_next_request(NULL));
    assert_int_equal(trf_loader_feed(NULL, NULL, "", 0), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_loader_take_asset(NULL, &asset), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_asset_load(NULL, NULL, &asset, NULL), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_asset_load_memory(NULL, 1, NULL, &asset, NULL),
                     TRF_ERROR_INVALID_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(it_asks_once_for_each_used_file_and_takes_answers_in_any_order),
        fixture_test(a_missing_buffer_raises_one_error),
        fixture_test(cancelling_even_an_image_ends_the_load),
        fixture_test(a_handler_may_destroy_the_loader),
        fixture_test(each_image_is_decoded_once_through_the_scheduler),
        fixture_test(warnings_stop_after_a_hundred),
        fixture_test(null_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
