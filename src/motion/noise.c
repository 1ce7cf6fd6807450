#include "motion/noise.h"

// The finaliser of SplitMix64. Every bit of the result is good, so one hash serves all channels.
static uint64_t noise_hash(uint32_t seed, uint32_t knot) {
    uint64_t bits = ((uint64_t)seed << 32U | knot) + 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27U) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31U;
}

void orb_noise(uint32_t seed, double phase, float values[orb_noise_channels]) {
    const uint32_t channel_bits = 64 / orb_noise_channels;
    const uint32_t highest = (1U << channel_bits) - 1;
    const float middle = (float)highest / 2;

    phase = noise_wrap(phase);
    const int64_t knot = (int64_t)phase;
    const float t = (float)(phase - (double)knot);
    const float s = 1 - t;
    // Six times the basis functions.
    const float weights[] = {s * s * s, 4 - t * t * (6 - 3 * t), 4 - s * s * (6 - 3 * s),
                             t * t * t};

    float sums[orb_noise_channels] = {0};
    for (uint32_t i = 0; i < ORB_COUNT(weights); ++i) {
        const uint64_t bits = noise_hash(seed, (uint32_t)knot + i);
        for (uint32_t channel = 0; channel < orb_noise_channels; ++channel) {
            const int32_t level = (int32_t)(bits >> (channel * channel_bits) & highest);
            sums[channel] += weights[i] * ((float)level - middle);
        }
    }
    for (uint32_t channel = 0; channel < orb_noise_channels; ++channel) {
        values[channel] = sums[channel] * (1 / (6 * middle));
    }
}
