/* Parsed JSON as it is stored, and the C interface of the parser. */
#ifndef TRF_SRC_IO_JSON_ENTRIES_H
#define TRF_SRC_IO_JSON_ENTRIES_H

#include "base/map.h"
#include "base/memory.h"
#include "io/json/json.h"

TRF_BEGIN_DECLS

/* How many zeros must follow the text: the parser reads a whole character before it checks it. */
#define TRF_JSON_PADDING 4

/* The children of a container lie side by side, before it; so the root is the last entry. */
typedef struct trf_json_entry {
    uint32_t key;       /* an offset into the text; 0 for none */
    uint16_t key_start; /* its first bytes, to tell most keys apart without reading them */
    uint8_t type;       /* a trf_json_type */
    union {
        bool boolean;
        double number;
        uint32_t string; /* an offset into the text */
        struct {
            uint32_t first;
            uint32_t count;
        } children;
    } as;
} trf_json_entry;

typedef TRF_ARRAY(trf_json_entry) trf_json_entries;

typedef struct trf_json_parser {
    const trf_allocator *allocator;
    uint32_t max_nesting;
    uint32_t max_entries;
    trf_json_entries entries; /* the caller frees these, after a failure too */
    size_t stop;              /* where parsing ended */
    const char *complaint;    /* for TRF_ERROR_FORMAT */
    bool too_deep;            /* for TRF_ERROR_LIMIT; else there are too many entries */
} trf_json_parser;

/* Parses up to the first zero byte. Strings are unescaped and ended where they lie. */
trf_result trf_json_parse_in_place(trf_json_parser *parser, char *text);

typedef struct trf_json_document {
    trf_reader *reader;
    const char *text;
    const trf_json_entry *entries;
    uint32_t entry_count;
    trf_map
        members; /* of large objects: one more than their place in it, by trf_json_member_hash() */
} trf_json_document;

static inline uint16_t trf_json_key_start(const char *key)
{
    return (uint16_t)(key[0] ? (uint8_t)key[0] | (uint8_t)key[1] << 8 : 0);
}

/* An object with more members is indexed, so that no file can make looking them up quadratic. */
#define TRF_JSON_SMALL_OBJECT 64

static inline uint64_t trf_json_member_hash(const trf_json_entry *object, const char *key)
{
    return trf_hash_combine(trf_hash_string(key), object->as.children.first);
}

TRF_END_DECLS

#endif
