// From gfx11, cards are known to cut each term down to a common step before they add, so the sum is not the
// correctly rounded one. For earlier processors nothing is known, and it is.
#include "sim/alu/float_dot.h"

#include <float.h>

#include "isa/integer_math.h"
#include "sim/mode.h"

// How far the step lies below the products' exponents, and below the leading bit of the largest term.
enum { PRODUCT_BITS = 24, SUM_BITS = 26, NO_EXPONENT = -1000 };

static double flushed(double value) {
    return zero_below(value, FLT_MIN);
}

static int leading_bit(double value) {
    return value == 0 ? NO_EXPONENT : ilogb(value);
}

static double steps_in(double value, int step) {
    return floor(ldexp(value, -step));
}

// A term of the other sign than c is taken in ones' complement.
static double add_as_gfx11(const double products[2], double c, int product_step) {
    int step = GREATER(product_step,
                       GREATER(leading_bit(c), GREATER(leading_bit(products[0]), leading_bit(products[1]))) -
                           SUM_BITS);
    double total = steps_in(fabs(c), step);
    for (unsigned i = 0; i < 2; i++)
        total += !signbit(products[i]) == !signbit(c) ? steps_in(fabs(products[i]), step)
                                                      : -steps_in(fabs(products[i]), step) - 1;
    return products[0] == 0 && products[1] == 0 && c == 0 ? 0
                                                          : ldexp(signbit(c) ? -total : total, step) + 0.0;
}

// The products are added first, on a step of their own.
static double add_as_gfx12(const double products[2], double c, int product_step) {
    int step = GREATER(product_step, GREATER(leading_bit(c), FLT_MIN_EXP - 1) - SUM_BITS);
    double total = steps_in(steps_in(products[0], product_step) + steps_in(products[1], product_step),
                            step - product_step);
    return ldexp(total + (leading_bit(c) >= step ? steps_in(c, step) : 0), step) + 0.0;
}

float float_dot(uint32_t a, uint32_t b, float c, NarrowFormat format, uint32_t mode) {
    const uint32_t nan_of_factor = 0xffc00a3d, invalid = 0xffc00000, quiet = 0x400000;
    bool keeps_denormals = mode & MODE_IS_GFX12, has_nan = false;
    double products[2], addend = keeps_denormals ? c : flushed(c);
    int exponent = NO_EXPONENT, least = 1 - format.bias;
    for (unsigned i = 0; i < 2; i++) {
        double x = format.bias == NARROW_F16.bias ? half_to_double(a >> 16 * i) : bf16_to_float(a >> 16 * i);
        double y = format.bias == NARROW_F16.bias ? half_to_double(b >> 16 * i) : bf16_to_float(b >> 16 * i);
        has_nan |= isunordered(x, y);
        double least_factor = keeps_denormals ? 0 : mode & MODE_FLUSHES_PRODUCTS ? ldexp(1, least) : FLT_MIN;
        products[i] = zero_below(x, least_factor) * zero_below(y, least_factor);
        if (mode & MODE_IS_GFX11_ON && products[i] != 0 && isfinite(products[i]))
            exponent = GREATER(exponent, GREATER(ilogb(x), least) + GREATER(ilogb(y), least));
    }
    double sum = products[0] + products[1] + addend;
    if (isnan(sum))
        return float_of_bits(has_nan && mode & MODE_IS_GFX11_ON              ? nan_of_factor
                             : isnan(products[0] + products[1]) || !isnan(c) ? invalid
                                                                             : float_bits(c) | quiet);
    if (mode & MODE_IS_GFX11_ON && isfinite(sum))
        sum = (mode & MODE_IS_GFX12 ? add_as_gfx12 : add_as_gfx11)(products, addend, exponent - PRODUCT_BITS);
    // gfx11 rounds as if exponents had no lower limit, and flushes to +0.
    if (!keeps_denormals && mode & MODE_IS_GFX11_ON && fabsf((float)(2 * sum)) < 2 * FLT_MIN)
        return 0;
    return keeps_denormals ? (float)sum : (float)flushed((float)sum);
}
