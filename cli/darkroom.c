#include "darkroom.h"

#include "demo/demo.h"
#include "frames.h"

#include <trefoil/scene.h>

#include <pthread.h>
#include <stdio.h>
#include <string.h>

typedef struct job {
    darkroom *owner;
    model_file file; /* without a path for the demo */
    model subject;
    trf_shot *shot;
    double load_seconds;
} job;

static void *read_scene(void *user)
{
    job *self = user;
    double start = trf_time_now();
    if (self->file.path) {
        model_read(&self->file);
    }
    self->load_seconds = trf_time_now() - start;
    return NULL;
}

/* Starting the driver takes about as long as reading a model, so the two are done at once. */
static status read_and_start_renderer(job *self)
{
    darkroom *owner = self->owner;
    pthread_t reader;
    bool overlaps = !owner->renderer && owner->options->scene.threads != 1 &&
                    pthread_create(&reader, NULL, read_scene, self) == 0;
    if (!overlaps) {
        read_scene(self);
    }
    trf_result result = TRF_OK;
    if (!owner->renderer) {
        trf_renderer_desc desc = trf_renderer_desc_default();
        desc.device = owner->options->device;
        result = trf_renderer_create(owner->session.ctx, &desc, &owner->renderer);
    }
    if (overlaps) {
        pthread_join(reader, NULL);
    }
    // A bad file is the more useful thing to hear of.
    if (self->file.path && !self->file.asset) {
        return STATUS_DONE;
    }
    owner->has_no_device = result != TRF_OK;
    return check(owner->session.ctx, NULL, result);
}

static status add_subject(job *self)
{
    if (self->file.path) {
        return model_add(&self->file, &self->subject);
    }
    const session *open = &self->owner->session;
    self->subject.name = "the demo";
    TRY(check(open->ctx, self->subject.name, create_demo(open->ctx, &self->subject.root)));
    return model_pose(open, &self->subject);
}

/* Looks in the stage first. A failure lists the cameras that there are. */
static status find_camera(const job *self, const char *name, trf_node *out)
{
    const trf_context *ctx = self->owner->session.ctx;
    const trf_node roots[] = {self->owner->shot.stage, self->subject.root};
    char known[1024] = "";
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        for (trf_node node = roots[i]; node.id; node = trf_node_get_next(ctx, roots[i], node)) {
            if (trf_node_get_kind(ctx, node) != TRF_NODE_CAMERA) {
                continue;
            }
            if (!strcmp(trf_node_get_name(ctx, node), name)) {
                *out = node;
                return STATUS_DONE;
            }
            if (length < sizeof known) {
                length += (size_t)snprintf(known + length, sizeof known - length, "%s\"%s\"",
                                           length ? ", " : "", trf_node_get_name(ctx, node));
            }
        }
    }
    return fail("%s: there is no camera \"%s\"; the scene has %s", self->subject.name, name,
                length ? known : "no cameras");
}

static trf_result pose_frame(trf_context *ctx, uint32_t frame, void *user)
{
    const job *self = user;
    const render_options *options = self->owner->options;
    return trf_mixer_set_time(ctx, self->subject.mixer, options->scene.time + frame / options->fps);
}

static status set_up_shot(job *self)
{
    const darkroom *owner = self->owner;
    trf_shot_desc desc = owner->shot;
    if (owner->options->camera) {
        TRY(find_camera(self, owner->options->camera, &desc.camera));
    }
    if (self->subject.mixer.id && desc.frames > 1) {
        desc.pose = pose_frame;
        desc.pose_user = self;
    }
    trf_context *ctx = owner->session.ctx;
    return check(ctx, self->subject.name,
                 trf_shot_create(ctx, self->subject.root, &desc, &self->shot));
}

static status run_job(job *self, const char *output)
{
    const darkroom *owner = self->owner;
    TRY(read_and_start_renderer(self));
    double start = trf_time_now();
    TRY(add_subject(self));
    TRY(set_up_shot(self));
    return record_frames(&(take){
        .options = owner->options,
        .ctx = owner->session.ctx,
        .renderer = owner->renderer,
        .shot = self->shot,
        .scene = self->subject.name,
        .output = output,
        .load_seconds = self->load_seconds + trf_time_now() - start,
        .shows_progress = owner->shows_progress,
    });
}

status darkroom_draw(darkroom *self, const char *scene, const char *output)
{
    job work = {.owner = self,
                .file = {.owner = &self->session, .path = scene, .wanted = WITH_IMAGES}};
    self->session.current_file = scene;
    status result = run_job(&work, output);
    trf_shot_destroy(work.shot);
    model_destroy(&self->session, &work.subject);
    trf_asset_destroy(work.file.asset);
    return result;
}

status darkroom_open(darkroom *self, const render_options *options)
{
    *self = (darkroom){.options = options, .shot = describe_shot(options)};
    TRY(session_open(&self->session, &options->scene));
    trf_context *ctx = self->session.ctx;
    if (options->stage) {
        trf_load_desc desc = trf_load_desc_default();
        desc.asset_root = options->scene.asset_root;
        TRY(check(ctx, NULL,
                  trf_node_load(ctx, TRF_NO_NODE, options->stage, &desc, &self->shot.stage)));
    }
    return load_look(ctx, &options->look, &self->shot);
}

void darkroom_close(darkroom *self)
{
    trf_renderer_destroy(self->renderer);
    session_close(&self->session);
}
