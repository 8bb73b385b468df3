#include "sprig_poses.h"

/* A sine that has a period of 1. */
static float wave(float phase)
{
    return (float)trf_sin(2 * TRF_PI_DOUBLE * phase);
}

/* Rises from 0 to 1 after `start`, and is back at 0 by `end`. */
static float pulse(float phase, float start, float end, float ease)
{
    return trf_smoothstep(phase, start, start + ease) - trf_smoothstep(phase, end - ease, end);
}

static float outward(side which)
{
    return which == LEFT ? 1 : -1;
}

static void set_arm(pose *self, side which, float forward, float out, float bend)
{
    self->angles[SHOULDER + which] = trf_vec3_make(-forward, 0, outward(which) * out);
    self->angles[ELBOW + which].x = -bend;
}

/* Bends a leg so that its sole is this far ahead and up, wherever the hips have been put. */
static void place_foot(pose *self, side which, float ahead, float lift, float toes_down)
{
    float forward = ahead - self->shift.z;
    float down = HIP_HEIGHT + self->shift.y - ANKLE_HEIGHT - lift;
    float reach = trf_vec3_length(trf_vec3_make(self->shift.x, down, forward)) / (2 * LEG_BONE);
    float bend = trf_degrees((float)trf_acos(trf_min(reach, 1)));
    float swing = trf_degrees((float)trf_atan2(forward, down));
    float splay = trf_degrees((float)trf_atan2(-self->shift.x, down));
    self->angles[THIGH + which] = trf_vec3_make(-swing - bend, 0, splay);
    self->angles[KNEE + which].x = 2 * bend;
    self->angles[ANKLE + which] = trf_vec3_make(swing - bend + toes_down, 0, -splay);
}

static void set_scarf(pose *self, float lift, float flutter, float phase)
{
    self->angles[SCARF] = trf_vec3_make(lift + flutter * wave(phase), 0, 8);
    self->angles[SCARF_TIP].x = 2 * flutter * wave(phase - 0.25F);
}

static pose standing(trf_vec3 shift)
{
    pose self = {.shift = shift};
    for (side which = LEFT; which <= RIGHT; which++) {
        place_foot(&self, which, 0, 0, 0);
        set_arm(&self, which, 0, 14, 18);
    }
    set_scarf(&self, 8, 0, 0);
    return self;
}

static pose idle(float phase)
{
    float breath = wave(2 * phase);
    pose self = standing(trf_vec3_make(0.012F * wave(phase), -0.018F + 0.009F * breath, 0));
    self.angles[CHEST].x = 1.5F * wave(2 * phase - 0.1F);
    self.angles[HEAD] = trf_vec3_make(2 * wave(2 * phase - 0.2F), 12 * wave(phase), 0);
    self.angles[SPROUT].z = 9 * wave(2 * phase - 0.3F);
    for (side which = LEFT; which <= RIGHT; which++) {
        set_arm(&self, which, 0, 15 + 2.5F * breath, 18);
    }
    set_scarf(&self, 12, 4, 2 * phase);
    self.blink = pulse(phase, 0.7F, 0.76F, 0.03F);
    return self;
}

typedef struct gait {
    float stride;  /* how far a foot moves while it is down */
    float contact; /* the share of a cycle for which it is */
    float lift;    /* how high it comes between */
    float crouch, bounce, lean, arm_swing, elbow, scarf;
} gait;

static void step(pose *self, side which, const gait *style, float phase)
{
    phase = trf_wrap(phase, 0, 1);
    if (phase < style->contact) {
        place_foot(self, which, style->stride * (0.5F - phase / style->contact), 0, 0);
        return;
    }
    // The foot trails on after it leaves the ground, and reaches out before it lands.
    float swing = (phase - style->contact) / (1 - style->contact);
    float ahead =
        style->stride * (trf_smoothstep(swing, 0, 1) - 0.5F) - style->lift * 0.6F * wave(swing);
    float arc = wave(swing / 2);
    place_foot(self, which, ahead, style->lift * arc * (1.3F - 0.6F * swing),
               arc * (80 - 110 * swing));
}

static pose stride(const gait *style, float phase)
{
    float bob = wave(2 * (phase - style->contact / 2) + 0.25F); // 1 over the planted foot
    float swing = wave(phase + 0.5F - style->contact / 2);      // 1 with the left foot ahead
    pose self = {.shift = {0, -style->crouch + style->bounce * bob, 0}};
    self.angles[CHEST] = trf_vec3_make(style->lean, 0.2F * style->arm_swing * swing, 0);
    self.angles[HEAD] = trf_vec3_make(-0.6F * style->lean, -0.15F * style->arm_swing * swing, 0);
    self.angles[SPROUT].x = -style->lean + 12 * wave(2 * phase);
    for (side which = LEFT; which <= RIGHT; which++) {
        float forward = -outward(which) * style->arm_swing * swing;
        step(&self, which, style, phase + 0.5F * (float)which);
        set_arm(&self, which, forward, 16, style->elbow + 0.3F * forward);
    }
    set_scarf(&self, style->scarf, 0.16F * style->scarf, 2 * phase);
    return self;
}

static pose walking(float phase)
{
    return stride(&(gait){0.52F, 0.5F, 0.09F, 0.05F, 0.025F, 4, 30, 25, 28}, phase);
}

static pose running(float phase)
{
    return stride(&(gait){0.58F, 0.22F, 0.24F, 0.04F, -0.045F, 15, 55, 75, 62}, phase);
}

/* The capsule does the rising. */
static pose jump(float phase)
{
    float tuck = trf_smoothstep(phase, 0, 0.5F);
    pose self = {0};
    self.angles[CHEST] = trf_vec3_make(4, 12 * tuck, 0);
    self.angles[HEAD] = trf_vec3_make(-10, -10 * tuck, 0);
    self.angles[SPROUT].x = -25;
    place_foot(&self, LEFT, 0.16F * tuck, 0.26F * tuck, 20);
    place_foot(&self, RIGHT, -0.2F * tuck, 0.08F * tuck, 55);
    set_arm(&self, LEFT, -45 * tuck, 35, 40);
    set_arm(&self, RIGHT, 60 + 70 * tuck, 35, 35);
    set_scarf(&self, 25, 8, phase);
    return self;
}

static pose fall(float phase)
{
    pose self = {0};
    self.angles[HEAD].x = 10;
    self.angles[SPROUT].z = 12 * wave(2 * phase);
    for (side which = LEFT; which <= RIGHT; which++) {
        float own = phase + 0.5F * (float)which;
        place_foot(&self, which, 0.12F * wave(own), 0.1F + 0.05F * wave(own + 0.25F), 25);
        set_arm(&self, which, 15 * wave(own), 100 + 12 * wave(own + 0.25F), 20);
    }
    set_scarf(&self, 115, 12, 2 * phase);
    return self;
}

static pose greet(float phase)
{
    float raised = pulse(phase, 0, 1, 0.17F);
    pose self = standing(trf_vec3_make(0.03F * raised, -0.015F, 0));
    self.angles[CHEST].z = -7 * raised;
    self.angles[HEAD] = trf_vec3_make(-5 * raised, 0, -7 * raised);
    self.angles[SPROUT].z = 14 * raised * wave(4 * phase - 0.2F);
    set_arm(&self, RIGHT, 10 * raised, 14 + 92 * raised, 18 * (1 - raised));
    self.angles[ELBOW + RIGHT].z = -raised * (32 + 26 * wave(4 * phase));
    return self;
}

static pose dance(float phase)
{
    float beat = 4 * phase, sway = wave(beat), spin = trf_smoothstep(phase, 0.7F, 0.95F);
    pose self = {.shift = {0.08F * sway, -0.07F + 0.04F * wave(2 * beat + 0.25F), 0}};
    self.angles[HIPS].y = 360 * spin;
    self.angles[CHEST] = trf_vec3_make(0, 16 * sway, 10 * sway);
    self.angles[HEAD] = trf_vec3_make(7 * wave(2 * beat), 0, -14 * wave(beat - 0.1F));
    self.angles[SPROUT].z = -28 * wave(beat - 0.25F);
    for (side which = LEFT; which <= RIGHT; which++) {
        float own = outward(which) * sway;
        place_foot(&self, which, 0, 0.1F * trf_max(-own, 0), 0);
        set_arm(&self, which, 20, 75 + 45 * own, 50 - 30 * own);
    }
    set_scarf(&self, 30, 12, 2 * beat);
    return self;
}

static pose punch(float phase)
{
    float wind = pulse(phase, 0, 0.42F, 0.16F), hit = pulse(phase, 0.28F, 0.46F + 0.3F, 0.12F);
    float ready = pulse(phase, 0, 1, 0.2F);
    pose self = standing(trf_vec3_make(0, -0.015F - 0.07F * ready, 0.1F * hit - 0.04F * wind));
    self.angles[CHEST] = trf_vec3_make(12 * hit, 42 * hit - 35 * wind, 0);
    self.angles[HEAD].y = -0.8F * self.angles[CHEST].y;
    self.angles[SPROUT].x = 30 * hit - 20 * wind;
    place_foot(&self, LEFT, 0.2F * ready, 0, 0);
    place_foot(&self, RIGHT, -0.14F * ready, 0, 0);
    set_arm(&self, LEFT, 25 * ready - 50 * hit, 18, 18 + 80 * ready);
    set_arm(&self, RIGHT, 100 * hit - 45 * wind, 14 + 25 * hit, 18 + 85 * ready - 100 * hit);
    set_scarf(&self, 10 + 40 * hit, 6, 2 * phase);
    return self;
}

const move moves[MOVE_COUNT] = {
    {"Idle", 4.8F, idle},   {"Walking", 0.6F, walking}, {"Running", 0.5F, running},
    {"Jump", 0.5F, jump},   {"Fall", 0.7F, fall},       {"Wave", 1.9F, greet},
    {"Dance", 3.6F, dance}, {"Punch", 0.8F, punch},
};
