/* The kinds of value that options take. Each reads all of its text or refuses it. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include <trefoil/math.h>

typedef struct value_kind {
    const char *expected; /* completes "--flag takes ..." */
    bool (*read)(const char *text, void *out);
} value_kind;

/* A finite number in decimal notation. */
bool read_number(const char *text, double *out);

/* Digits alone, for a number up to `most`. */
bool read_whole_number(const char *text, uint32_t most, uint32_t *out);

/* `count` finite numbers, with commas between them. */
bool read_numbers(const char *text, int count, float *out);

/* Which of `count` names the text is, in any letter case; or -1. */
int read_name(const char *text, const char *const *names, int count);

typedef struct size_value {
    uint32_t width;
    uint32_t height;
} size_value;

typedef struct point_value {
    bool given;
    trf_vec3 point;
} point_value;

typedef struct color_value {
    bool given;
    trf_color color;
    float alpha;
} color_value;

extern const value_kind value_switch;   /* bool, set by an option that has no value */
extern const value_kind value_text;     /* const char * */
extern const value_kind value_seconds;  /* double */
extern const value_kind value_threads;  /* uint32_t */
extern const value_kind value_samples;  /* uint32_t */
extern const value_kind value_frames;   /* uint32_t */
extern const value_kind value_positive; /* double */
extern const value_kind value_fov;      /* float, in radians */
extern const value_kind value_size;     /* size_value */
extern const value_kind value_point;    /* point_value */
extern const value_kind value_color;    /* color_value */
extern const value_kind value_device;   /* trf_device */

#endif
