/* What every command that loads a scene shares: its options, a context and the posed model. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "arguments.h"

#include <trefoil/animation.h>
#include <trefoil/io.h>

#define MAX_CLIPS 64

typedef struct clip_list {
    struct clip_choice {
        const char *name;
        float weight;
    } items[MAX_CLIPS];
    uint32_t count;
} clip_list;

/* All zeros are the defaults. */
typedef struct scene_options {
    clip_list clips;
    double time;
    uint32_t threads;
    const char *asset_root;
} scene_options;

extern const value_kind value_folder; /* const char * */
extern const value_kind value_clip;   /* clip_list */
extern const value_kind value_weight; /* clip_list */

/* The rows of a table of flags that fill in a scene_options. */
// clang-format off
#define SCENE_FLAGS(options)                                                                       \
    {"clip", "NAME", &value_clip, &(options).clips,                                                \
     "Play the clip of this name or index. Repeat to blend.", 0},                                  \
    {"weight", "W", &value_weight, &(options).clips,                                               \
     "Weight of the --clip before it (default 1).", 0},                                            \
    {"time", "SECONDS", &value_seconds, &(options).time,                                           \
     "Pose at this time (default 0). Clips loop.", 0},                                             \
    {"asset-root", "DIR", &value_folder, &(options).asset_root,                                    \
     "Let a model refer to files in this folder too.", 0},                                         \
    {"threads", "N", &value_threads, &(options).threads,                                           \
     "The engine's own threads (default: all cores).", 0}
// clang-format on

typedef struct session {
    const scene_options *options;
    trf_thread_pool *pool;
    trf_context *ctx;
    const char *current_file; /* for the context's warnings, which name none; or NULL */
} session;

typedef struct model {
    const char *name; /* for messages */
    trf_node root;
    trf_mixer mixer; /* null if no clip plays */
} model;

/* The options must outlive the session. Close it whether or not this succeeds. */
status session_open(session *self, const scene_options *options);
void session_close(session *self);

typedef enum images {
    WITHOUT_IMAGES,
    WITH_IMAGES
} images;

/* Loads a file and poses it as the options say. */
status model_load(const session *owner, const char *path, images wanted, model *out);

/* A file on its way to being a model. Reading it touches no context, so any thread may. */
typedef struct model_file {
    const session *owner;
    const char *path;
    images wanted;
    bool stays_at_rest; /* --clip is meant for another file */
    trf_asset *asset;   /* NULL until it has been read, and if that failed */
    trf_error error;
} model_file;

/* model_load() in two steps. The second frees what the first has read. */
void model_read(model_file *file);
status model_add(model_file *file, model *out);

/* Poses a model that has its name and root as the options say. */
status model_pose(const session *owner, model *self);

/* Frees what there is of a model. */
void model_destroy(const session *owner, model *self);

/* A place among the clips of a subtree, in the order by which --clip numbers them. */
typedef struct clip_cursor {
    trf_node root;
    trf_node node; /* starts at the root */
    uint32_t index;
} clip_cursor;

/* Null after the last. */
trf_clip next_clip(const trf_context *ctx, clip_cursor *cursor);

#endif
