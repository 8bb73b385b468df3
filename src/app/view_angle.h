#ifndef TRF_SRC_APP_VIEW_ANGLE_H
#define TRF_SRC_APP_VIEW_ANGLE_H

#include <trefoil/math.h>
#include <trefoil/scene/node.h>

/* What choosing a view needs to know of a subject. Start with empty bounds and zeros. */
typedef struct trf_survey {
    trf_box3 bounds;
    double area;
    double facing[3]; /* the sum of each area times its normal, if it shows from one side only */
} trf_survey;

/* Adds a subtree as it is posed now. */
trf_result trf_survey_add(trf_context *ctx, trf_survey *survey, trf_node subject);

/* The rotation of a camera that shows the subject well. Angles that are not NULL are kept to. */
trf_quat trf_survey_choose_view(const trf_survey *survey, const float *given_azimuth,
                                const float *given_elevation);

#endif
