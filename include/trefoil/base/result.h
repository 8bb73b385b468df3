/** @file How calls report failure. A call that fails has changed nothing. */
#ifndef TRF_BASE_RESULT_H
#define TRF_BASE_RESULT_H

#include <trefoil/base/api.h>

TRF_BEGIN_DECLS

/** Zero is success, so `if (trf_call(...))` reads "if it failed". */
typedef enum trf_result {
    TRF_OK = 0,
    TRF_ERROR_INVALID_ARGUMENT = 1, /**< Missing, not finite or out of range. */
    TRF_ERROR_INVALID_HANDLE = 2,   /**< Null, destroyed, or of another kind. */
    TRF_ERROR_OUT_OF_MEMORY = 3,
    TRF_ERROR_NOT_FOUND = 4,   /**< No such file, name or item. */
    TRF_ERROR_IO = 5,          /**< A file could not be read or written. */
    TRF_ERROR_FORMAT = 6,      /**< A file breaks the rules of its format. */
    TRF_ERROR_UNSUPPORTED = 7, /**< Valid, but it needs something that Trefoil lacks. */
    TRF_ERROR_LIMIT = 8,       /**< Past a stated limit of size or nesting. */
    TRF_ERROR_BUSY = 9,        /**< Not now: a callback is running, or the object is in use. */
    TRF_ERROR_DEVICE = 10,     /**< The graphics driver is missing or has failed. */
    TRF_ERROR_CANCELLED = 11,
} trf_result;

/** A failure with its cause. Text that does not fit is cut short, between characters. */
typedef struct trf_error {
    trf_result code;
    char place[252];    /**< Where in a file, such as "line 3" or "accessors[2]"; else empty. */
    char message[1024]; /**< One line for people, with the file, the place and the cause. */
} trf_error;

/** Is told of a fault that the work went on in spite of. `message` is one line, not retained. */
typedef void trf_warning_handler(const char *message, void *user);

/** A few words for a result, such as "out of memory". Never NULL. */
TRF_API const char *trf_result_describe(trf_result result);

TRF_END_DECLS

#endif
