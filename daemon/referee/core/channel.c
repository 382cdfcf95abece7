#include "daemon/referee/core/channel.h"

#include "daemon/report/map/map.h"

struct bytes bulletin_map(const struct bulletin *bulletin)
{
    struct bulletin_picture *const picture = bulletin->picture;
    if (picture->png.data == NULL) {
        picture->png = bulletin->facts->maps ? map_png(picture->wording, bulletin->view)
                                             : string_bytes("");
    }
    return picture->png;
}

const struct channel *channel_of(const struct referee *referee, const char *address)
{
    const struct channel *const *channel = referee->channels;
    while (channel[1] != NULL && !(*channel)->owns(address)) {
        channel++;
    }
    return *channel;
}

const struct channel *channel_named(const struct referee *referee, const char *name,
                                    struct fault *fault)
{
    for (const struct channel *const *channel = referee->channels; *channel != NULL;
         channel++) {
        if (string_equals((*channel)->name, name)) {
            return *channel;
        }
    }
    fault_set(fault, "this fieldpost has no channel \"%s\"", name);
    return NULL;
}

struct wording channel_wording(const struct transaction *transaction,
                               const char *address)
{
    const char *const prefix = channel_of(transaction->referee, address)->wording;
    const struct templates *const usual = transaction->referee->templates;
    return (struct wording){
        transaction->arena,
        prefix != NULL ? templates_variant(transaction->arena, usual, prefix) : usual};
}

const char *channel_token(const struct referee *referee, const char *address,
                          const char *token)
{
    return channel_of(referee, address)->knows_senders ? NULL : token;
}

const char *channel_player_name(const struct transaction *transaction,
                                const char *address)
{
    return channel_of(transaction->referee, address)
        ->player_name(transaction->arena, address);
}
