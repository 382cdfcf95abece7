#include "parser/orders/frame/frame.h"

#include "parser/orders/grammar/asides.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/frame/framing.h"

/* From a condition to the end of its clause: the order may be suggested without it. */
static bool take_condition(struct framing *framing, struct reading *word)
{
    if (!reading_take(
            word,
            "if|only if|but only|unless|until|till|when|once|provided|"
            "but|while|whilst|assuming|as soon as|as long as|so long as|should")) {
        return false;
    }
    while (!reading_at_stop(word) && !reading_sees(word, ",|)")) {
        const bool revokes = aside_defers(word) || reading_sees(word, "yet|wait") ||
                             (party_starts(word) && reading_follows(word, "but"));
        framing_weaken(framing, revokes ? UNLIKELY : LIKELY);
        word->at++;
    }
    framing_weaken(framing,
                   clause_kind(&framing->clause) == DEED_NONE ? UNLIKELY : LIKELY);
    return true;
}

/* Words that frame nothing. Some are set phrases of an order, and the rest are weighed.
 */
static void pass_over(struct framing *framing, const struct frame_piece *piece)
{
    struct clause *clause = &framing->clause;
    struct reading *reading = &framing->reading;
    struct reading word = *reading;
    word.at = piece->span.first;
    struct reading trial = word;
    if (clause->object && reading_take(&trial, "instead of|rather than|not|and not")) {
        const struct frame_piece other = piece_take(&trial);
        if (other.kind == (clause->aims ? PIECE_FOE : PIECE_PLACE)) {
            reading->at = trial.at;
            return;
        }
    }
    if (take_condition(framing, &word)) {
        reading->at = word.at;
    } else if (reading_take(&word, "via|by way of") && !clause->object) {
        framing_weaken(framing, UNLIKELY);
    } else if (reading_sees(&word, "say|call it|ie|thats|roughly|about|around") &&
               clause->object && here(reading)->kind == TOKEN_NUMBER) {
        return;
    } else {
        word.at = piece->span.first;
        framing_weaken(framing, margin_weigh(&word));
        reading->at = greater(reading->at, word.at);
        framing_doubt_if(framing, !framing->part_is_used || clause->object);
        /* In a part of its own, it may be another unit's name, which "yes" would lose.
         */
        const bool is_apart = framing->has_any && !framing->part_is_used &&
                              tokens_match(&reading->tokens[framing->part_start],
                                           "in|on|at|by|with") == 0;
        framing_weaken(framing, is_apart ? UNLIKELY : SURE);
        framing->has_stray = clause->has_stray = true;
    }
}

/* An unknown word is passed over in "fire a belt at". Anywhere else it may be what the
 * sentence is about, or a denial with a slip in it. */
static bool may_follow_stray(const struct framing *framing,
                             const struct frame_piece *piece)
{
    return framing->last.kind == PIECE_DEED &&
           framing->clause.deed.order == ORDER_FIRE_AT && piece->kind == PIECE_FOE &&
           tokens_match(&framing->reading.tokens[piece->span.first - 1],
                        "at|on|into|upon") > 0;
}

/* Takes talk that is a part of its own, or that trails an order. */
static bool take_remark(struct framing *framing)
{
    struct reading *reading = &framing->reading;
    const struct clause *clause = &framing->clause;
    const bool is_whole = clause->object || clause->way || clause->formation ||
                          clause->deed.kind == DEED_STANDING;
    if (reading->at == framing->part_start) {
        return framing->has_any
                   ? (is_whole || clause->who) && margin_take_remark(reading)
                   : margin_take_opening(reading);
    }
    return is_whole && framing->part_is_used && margin_take_trailer(reading);
}

/* A preposition with nothing after it has lost its noun to some rule. */
static bool dangles(const struct framing *framing)
{
    return framing->last.span.end < framing->reading.at &&
           reading_follows(&framing->reading,
                           "to|at|on|upon|into|with|for|against|the|my");
}

static void take_next(struct framing *framing)
{
    struct reading *reading = &framing->reading;
    struct reading trial = *reading;
    const struct frame_piece piece = piece_take(&trial);
    if (reading->at == framing->part_start && !framing->clause.who &&
        reading_sees(reading, "is|are|am|does|do i|do we|do you|can|will|shall|has") &&
        !reading_sees(reading, "can you|will you")) {
        framing_weaken(framing, UNLIKELY); /* a question, even without its mark */
    }
    if (piece.kind == PIECE_JOINT) {
        framing_doubt_if(framing, framing->has_stray || dangles(framing));
        framing_weaken(framing,
                       !framing->has_any && reading_follows(&trial, "that|there")
                           ? UNLIKELY
                           : SURE);
        framing->is_sequel |= reading_follows(&trial, "then|that|there");
        framing->part_start = reading->at = trial.at;
        framing->part_is_used = framing->has_stray = false;
        return;
    }
    const bool may_be_talk =
        piece.kind >= PIECE_FILLER || piece.kind == PIECE_PRONOUN ||
        (piece.kind == PIECE_DEED &&
         (piece.deed.kind == DEED_LIGHT || piece.deed.kind == DEED_WATCHING ||
          piece.deed.sense == SENSE_TAKING));
    if (may_be_talk && take_remark(framing)) {
        framing->last.span.end = reading->at;
        return;
    }
    reading->at = trial.at;
    if (piece.kind == PIECE_OTHER) {
        pass_over(framing, &piece);
    } else if (piece.kind != PIECE_FILLER) {
        framing_doubt_if(framing,
                         framing->has_stray && !may_follow_stray(framing, &piece));
        framing_add(framing, &piece);
        framing->last = piece;
        framing->has_stray = false;
        framing->part_is_used = true;
        framing->has_any |= piece.kind != PIECE_CORRECTION;
    }
}

struct framed frame_fill(const struct reading *context, const char *sentence)
{
    struct framing framing = {.reading = reading_shielded(context, sentence),
                              .text = text_new(context->arena),
                              .last = {.kind = PIECE_OTHER}};
    struct reading *reading = &framing.reading;
    reading->party = context->party;
    if (context->party.count > 0) {
        reading->mover = *context->party.members;
    }
    sentence_skip_opening(reading);
    framing.part_start = reading->at;
    /* "You send the tanks" may be said to the opponent. */
    framing_doubt_if(&framing, reading_sees(reading, "you|he|they"));
    while (here(reading)->kind != TOKEN_END && framing.certainty != UNLIKELY) {
        take_next(&framing);
    }
    framing_doubt_if(&framing, framing.has_stray || dangles(&framing));
    /* An order that ends in "then" has been cut, or goes on in the next line. */
    framing_weaken(&framing, reading_follows(reading, "then|and") ? UNLIKELY : SURE);
    framing_weaken(&framing,
                   clause_kind(&framing.clause) == DEED_NONE ? UNLIKELY : SURE);
    framing_close(&framing);
    return framing.certainty == UNLIKELY || framing.text.length == 0
               ? (struct framed){0}
               : (struct framed){framing.text.data, framing.certainty == SURE};
}
