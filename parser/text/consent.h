/* A yes or a no to a letter that asked for one. */
#ifndef PARSER_TEXT_CONSENT_H
#define PARSER_TEXT_CONSENT_H

#include "parser/text/remarks.h"

enum consent { CONSENT_UNCLEAR, CONSENT_GIVEN, CONSENT_REFUSED };

/* By the first remark that opens with either, which it marks. */
enum consent consent_take(struct remarks remarks);

#endif
