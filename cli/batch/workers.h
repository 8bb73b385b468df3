/* Drawing a plan in worker processes, so that a crash or a hang costs only the scene that has it.
 */
#ifndef CLI_BATCH_WORKERS_H
#define CLI_BATCH_WORKERS_H

#include "plan.h"

/* Fails if any scene does. It stops early only if no scene could succeed. */
status draw_in_workers(const render_options *options, const plan *work);

#endif
