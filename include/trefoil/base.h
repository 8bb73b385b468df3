/** @file The context, errors, memory, tasks, events and time: all that knows nothing of 3D. */
#ifndef TRF_BASE_H
#define TRF_BASE_H

#include <trefoil/base/allocator.h>
#include <trefoil/base/api.h>
#include <trefoil/base/clock.h>
#include <trefoil/base/context.h>
#include <trefoil/base/events.h>
#include <trefoil/base/result.h>
#include <trefoil/base/tasks.h>

#endif
