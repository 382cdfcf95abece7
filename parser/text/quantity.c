#include "parser/text/quantity.h"

#include <inttypes.h>

#include "rules/base/geometry.h"

bool decimal_scan(const char **cursor, int64_t *decimal)
{
    const int64_t huge = INT64_C(10000000000);
    const char *at = *cursor;
    if (!is_digit(at[*at == '.'])) {
        return false;
    }
    int64_t whole = 0;
    for (; is_digit(*at); at++) {
        whole = whole < huge ? whole * 10 + (*at - '0') : whole;
    }
    *decimal = whole * DECIMAL_ONE;
    if (*at == '.' && is_digit(at[1])) {
        int64_t place = DECIMAL_ONE;
        for (at++; is_digit(*at); at++) {
            place /= 10;
            *decimal += place * (*at - '0');
        }
    }
    *cursor = at;
    return true;
}

int32_t decimal_length(int64_t decimal, int32_t unit)
{
    const int64_t most = INT64_C(100000) * DECIMAL_ONE;
    const int64_t size = decimal < 0 ? -decimal : decimal;
    const int64_t length =
        ((size < most ? size : most) * unit + DECIMAL_ONE / 2) / DECIMAL_ONE;
    return (int32_t)(decimal < 0 ? -length : length);
}

int32_t measure_named(const char *word, size_t length)
{
    static const struct {
        const char *name;
        int32_t unit;
    } measures[] = {
        {"\"", INCH},
        {"''", INCH},
        {"in", INCH},
        {"ins", INCH},
        {"inch", INCH},
        {"inches", INCH},
        {"cm", CENTIMETRE},
        {"cms", CENTIMETRE},
        {"centimetre", CENTIMETRE},
        {"centimetres", CENTIMETRE},
        {"centimeter", CENTIMETRE},
        {"centimeters", CENTIMETRE},
        {"mm", CENTIMETRE / 10},
        {"ft", 12 * INCH},
        {"feet", 12 * INCH},
    };
    for (size_t i = 0; length > 0 && i < COUNT_OF(measures); i++) {
        if (measures[i].name[0] == word[0] &&
            bytes_equal(string_bytes(measures[i].name), (struct bytes){word, length})) {
            return measures[i].unit;
        }
    }
    return 0;
}

void length_write(struct text *text, int32_t length, int32_t unit)
{
    const int64_t size = length < 0 ? -(int64_t)length : length;
    int64_t scale = 1;
    int64_t scaled = (size + unit / 2) / unit;
    while ((scaled * unit + scale / 2) / scale != size) {
        scale *= 10;
        scaled = (size * scale + unit / 2) / unit;
    }
    text_addf(text, "%s%" PRId64, length < 0 ? "-" : "", scaled / scale);
    text_add(text, scale > 1 ? "." : "");
    for (int64_t place = scale / 10; place > 0; place /= 10) {
        text_add_char(text, (char)('0' + scaled / place % 10));
    }
}

const char *length_written(struct arena *arena, int32_t length, int32_t unit)
{
    struct text text = text_new(arena);
    length_write(&text, length, unit);
    return text.data;
}
