#include "parser/orders/intent/paraphrase.h"

#include "parser/orders/intent/readiness.h"

enum { MOST_DATE_TOKENS = 4 };

/* The date of "I'm on holiday until 3 January"; empty if there is none. */
static struct token_span absence_in(struct reading trial)
{
    static const char months[] = "jan|january|feb|february|mar|march|apr|april|may|jun|"
                                 "june|jul|july|aug|august|sep|"
                                 "september|oct|october|nov|november|dec|december";
    reading_take(&trial, "im|i am|ill be|i will be");
    if (!reading_take(&trial,
                      "away|on holiday|on vacation|on leave|offline|travelling") ||
        !reading_take(&trial, "until|till|til")) {
        return (struct token_span){0};
    }
    reading_take(&trial, "the");
    const struct token_span date = {trial.at, reading_next_stop(&trial, trial.at)};
    for (; date.end - date.first <= MOST_DATE_TOKENS && trial.at < date.end;
         trial.at++) {
        if (reading_sees(&trial, months) && date.end - date.first > 1) {
            return date;
        }
    }
    return (struct token_span){0};
}

bool paraphrase_found(struct reading *reading)
{
    struct reading line = *reading;
    const struct token_span all = reading->items->span;
    line.at = all.first;
    const struct token_span date = absence_in(line);
    const char *request = date.end > 0 ? string_format(line.arena, "away until %s",
                                                       reading_typed(&line, date))
                          : readiness_is_implied(&line, all) ? "ready"
                                                             : NULL;
    if (request) {
        reading_fail(reading, MISTAKE_PARAPHRASE, all, request);
    }
    return request != NULL;
}
