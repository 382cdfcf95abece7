#include "daemon/web/answer.h"

#include "daemon/report/json/json.h"

struct answer answer_json(struct arena *arena, enum web_status status, json_t *value)
{
    return (struct answer){status, JSON_TYPE,
                           string_bytes(json_written(arena, value, JSON_COMPACT))};
}

json_t *error_json(const struct wording *wording, const char *const *list)
{
    const char *const key = string_format(wording->arena, "web.error.%s", list[0]);
    return json_pack("{ss so}", "error", list[0], "message",
                     words_json(wording->arena, say(wording, key, list + 1)));
}
