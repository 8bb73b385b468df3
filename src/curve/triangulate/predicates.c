#include "curve/triangulate/predicates.h"

/*
 * Turns the terms, one at a time, into doubles of growing size whose bits do not overlap, by
 * keeping what each addition rounds away. The largest then outweighs all the others.
 */
int trf_sign_of_sum(double *terms, int count)
{
    for (int i = 1; i < count; i++) {
        for (int j = 0; j < i; j++) {
            double sum = terms[i] + terms[j];
            double taken = sum - terms[i];
            terms[j] = (terms[i] - (sum - taken)) + (terms[j] - taken);
            terms[i] = sum;
        }
    }
    for (int i = count - 1; i >= 0; i--) {
        if (terms[i] != 0) {
            return terms[i] > 0 ? 1 : -1;
        }
    }
    return 0;
}

/* A product of two floats fits in a double. */
int trf_orient_exactly(trf_vec2 a, trf_vec2 b, trf_vec2 c)
{
    double terms[] = {(double)a.x * b.y,  -(double)a.y * b.x, (double)b.x * c.y,
                      -(double)b.y * c.x, (double)c.x * a.y,  -(double)c.y * a.x};
    return trf_sign_of_sum(terms, 6);
}
