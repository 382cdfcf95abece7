#include "parser/text/consent.h"

static enum consent consent_of(const struct remark *remark)
{
    const int32_t after_no = 1 + remark_match(remark, 1, ",");
    if (remark_match(remark, 0,
                     "decline|declined|cancel|withdraw|i decline|i withdraw|challenge "
                     "declined|nope|not this time|sorry , no") > 0 ||
        (remark_match(remark, 0, "no") > 0 &&
         (remark->count == 1 ||
          remark_match(remark, after_no, "thanks|thank|sorry") > 0))) {
        return CONSENT_REFUSED;
    }
    return remark_match(
               remark, 0,
               "yes|confirm|confirmed|accept|accepted|ok|okay|ready|yep|yeah|sure|"
               "agreed|gladly|i accept|i confirm|challenge accepted|game on|"
               "you're on") > 0
               ? CONSENT_GIVEN
               : CONSENT_UNCLEAR;
}

enum consent consent_take(struct remarks remarks)
{
    for (int32_t i = 0; i < remarks.count; i++) {
        const enum consent consent = consent_of(&remarks.items[i]);
        if (consent != CONSENT_UNCLEAR) {
            remarks.items[i].is_used = true;
            return consent;
        }
    }
    return CONSENT_UNCLEAR;
}
