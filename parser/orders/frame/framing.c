#include "parser/orders/frame/framing.h"

#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/places.h"
#include "parser/orders/frame/classes.h"

enum { RESTATED_WITHIN = 8 * INCH };

static const char goals[] =
    "to|into|onto|toward|towards|for|>|as far as|up|down|over|"
    "off|out|back|on to|forward|across|all the way|half "
    "way|behind|beyond|past|through|short of|just short of|next to|inside";
static const char passages[] = "via|through|thru|over|across|past|by way of";
static const char whereabouts[] = "in|on|at|by|near|behind|inside|next to|beside";

void framing_weaken(struct framing *framing, enum certainty certainty)
{
    framing->certainty =
        certainty > framing->certainty ? certainty : framing->certainty;
}

void framing_doubt_if(struct framing *framing, bool is_doubtful)
{
    framing_weaken(framing, is_doubtful ? LIKELY : SURE);
}

static const char *typed(const struct framing *framing, const struct frame_piece *piece)
{
    return reading_typed(&framing->reading, piece->span);
}

static bool opens_with(const struct framing *framing, const struct frame_piece *piece,
                       const char *words)
{
    return tokens_match(&framing->reading.tokens[piece->span.first], words) > 0;
}

static bool comes_after(const struct framing *framing, const struct frame_piece *piece,
                        const char *words)
{
    return piece->span.first > 0 &&
           tokens_match(&framing->reading.tokens[piece->span.first - 1], words) > 0;
}

static bool holds(const struct framing *framing, const struct frame_piece *piece,
                  const char *words)
{
    int32_t at = piece->span.first;
    while (at < piece->span.end &&
           tokens_match(&framing->reading.tokens[at], words) == 0) {
        at++;
    }
    return at < piece->span.end;
}

static bool is_infantry(const struct framing *framing, struct party party)
{
    const struct party infantry = framing->reading.lexicon->groups.own[GROUP_INFANTRY];
    int32_t count = 0;
    while (count < party.count && party_holds(infantry, party.members[count])) {
        count++;
    }
    return count > 0 && count == party.count;
}

/* The next clause is for the same units, unless it names others. */
void framing_close(struct framing *framing)
{
    struct clause *clause = &framing->clause;
    /* Beside words that were not understood, two deeds may be one, and a place that
     * the table lacks may have been lost. */
    framing->has_loose_words |= clause->has_stray;
    const bool lacks_place = clause_kind(clause) != DEED_STANDING && !clause->object;
    if (framing->certainty != SURE && framing->has_loose_words &&
        (framing->text.length > 0 || lacks_place)) {
        framing_weaken(framing, UNLIKELY);
    }
    /* Tanks and guns may support with their fire, from where they are. */
    framing_doubt_if(framing,
                     clause->deed.is_guess && !(clause->deed.kind == DEED_JOINING &&
                                                is_infantry(framing, clause->party)));
    framing_weaken(framing, framing->certainty != SURE &&
                                    clause->deed.order == ORDER_LEAVE && !clause->object
                                ? UNLIKELY
                                : SURE);
    framing_weaken(framing, clause_write(&framing->reading, clause, &framing->text));
    *clause = (struct clause){.who = clause->who,
                              .party = clause->party,
                              .is_correction = clause->is_correction,
                              .before = clause_kind(clause)};
}

static void add_own(struct framing *framing, const struct frame_piece *piece)
{
    struct clause *clause = &framing->clause;
    if ((clause->deed.kind == DEED_JOINING || clause->deed.kind == DEED_WATCHING) &&
        !clause->object && framing->part_is_used &&
        (clause->who || framing->reading.party.count > 0)) {
        clause->object = typed(framing, piece);
        return;
    }
    if (piece->party.count == 0 && clause->who &&
        comes_after(framing, piece, "with|using")) {
        return; /* "with the MG", where that is no unit */
    }
    const bool is_empty = clause_kind(clause) == DEED_NONE;
    const bool is_agent =
        comes_after(framing, piece, "with") ||
        (comes_after(framing, piece, "for") &&
         (clause->deed.kind <= DEED_LIGHT || clause->deed.kind == DEED_NOTHING));
    const bool is_object =
        !is_agent && comes_after(framing, piece, "to|at|on|upon|in|into|against|for");
    if (clause->is_named || (clause->who && !framing->part_is_used)) {
        framing_weaken(framing, is_empty || is_agent ? UNLIKELY : SURE);
        framing_close(framing);
    } else if (clause->who && clause->object) {
        framing_doubt_if(framing, !is_agent);
    }
    framing_weaken(framing, is_object ? UNLIKELY : SURE);
    clause->who = typed(framing, piece);
    clause->party = piece->party;
    clause->is_named = true;
    if (piece->party.count > 0) {
        framing->reading.mover = *piece->party.members;
    }
}

static bool goes(enum deed_kind kind)
{
    return kind == DEED_LIGHT || kind == DEED_GOING || kind == DEED_RUSHING;
}

static void add_deed(struct framing *framing, const struct frame_piece *piece)
{
    struct clause *clause = &framing->clause;
    const struct deed deed = piece->deed;
    const bool is_bare = !clause->object && !clause->way && !clause->road;
    /* "Run and get to", "fire a salvo at". */
    if (is_bare &&
        (deed.kind == DEED_LIGHT
             ? framing->part_is_used && clause->deed.kind > DEED_LIGHT
             : deed.kind == DEED_AIMING && clause->deed.kind == DEED_AIMING &&
                   deed.order == clause->deed.order)) {
        return;
    }
    if (clause->deed.kind == DEED_NONE &&
        (is_bare || goes(deed.kind) || clause->aims || !clause->is_goal)) {
        framing_doubt_if(framing, !is_bare && !goes(deed.kind) &&
                                      !framing->part_is_used && !clause->aims);
        clause->deed = deed;
    } else if (clause->deed.kind == DEED_LIGHT &&
               (is_bare || (clause->aims && framing->part_is_used))) {
        clause->deed = deed;
    } else if (goes(clause->deed.kind) && goes(deed.kind) && deed.kind != DEED_LIGHT &&
               (is_bare ? clause->deed.order != ORDER_LEAVE
                        : deed.order == clause->deed.order)) {
        framing->is_sequel |=
            !framing->part_is_used &&
            !string_ends_with(framing->reading.tokens[piece->span.first].word, "ing");
        clause->is_hasty |= is_bare && clause->deed.order == ORDER_RUN;
        if (is_bare && clause->deed.order != ORDER_FORCE_MARCH) {
            clause->deed = deed;
        }
    } else {
        framing_doubt_if(framing, framing->part_is_used && is_bare);
        /* A turn moves before it fires, whatever was written first. */
        framing_doubt_if(framing, framing->is_sequel && goes(deed.kind) &&
                                      clause->deed.kind == DEED_AIMING);
        framing_close(framing);
        clause->deed = deed;
    }
}

static void add_foe(struct framing *framing, const char *foe)
{
    struct clause *clause = &framing->clause;
    framing_weaken(framing, !clause->object ? SURE : clause->aims ? LIKELY : UNLIKELY);
    framing->foe = foe;
    clause->object = clause->object ? string_format(framing->reading.arena,
                                                    "%s else %s", clause->object, foe)
                                    : foe;
    clause->aims = true;
}

static void add_further_place(struct framing *framing, const struct frame_piece *piece)
{
    struct clause *clause = &framing->clause;
    struct arena *arena = framing->reading.arena;
    const char *place = typed(framing, piece);
    const bool is_exact = coordinates_in(&framing->reading, piece->span).end > 0;
    const bool travels = goes(clause_kind(clause));
    if (clause->aims) {
        /* "The Paks in the wood": the name has said enough. */
        framing_weaken(framing,
                       opens_with(framing, piece, whereabouts) ? SURE : UNLIKELY);
    } else if (travels && clause->is_passage) {
        clause->object = string_format(arena, "%s to %s", clause->object, place);
    } else if (travels && (framing->is_sequel || opens_with(framing, piece, "on to"))) {
        clause->object = string_format(arena, "%s then %s", clause->object, place);
    } else if (travels && opens_with(framing, piece, "through|thru|over|across")) {
        clause->object = string_format(
            arena, "%s via %s", clause->object,
            reading_typed(&framing->reading,
                          (struct token_span){piece->span.first + 1, piece->span.end}));
    } else if (within(clause->point, piece->point, RESTATED_WITHIN) &&
               is_exact != clause->is_exact) {
        /* One place, said twice. */
        clause->object =
            is_exact ? string_format(arena, "at %s", place) : clause->object;
    } else {
        framing_weaken(framing, UNLIKELY);
    }
    clause->is_passage = false;
}

static bool names_building(const struct framing *framing,
                           const struct frame_piece *piece)
{
    struct reading word = framing->reading;
    for (word.at = piece->span.first; word.at < piece->span.end; word.at++) {
        struct reading trial = word;
        const struct ref ref = landmark_take(&trial, KIND_BIT(REF_TERRAIN));
        if (ref.kind == REF_TERRAIN) {
            return reading_board(&word)->terrain[ref.index].kind == TERRAIN_BUILDING;
        }
    }
    return false;
}

static void add_place(struct framing *framing, const struct frame_piece *piece)
{
    struct clause *clause = &framing->clause;
    const bool is_parted = (!framing->part_is_used ||
                            (clause->deed.sense == SENSE_REVERSED && clause->object)) &&
                           opens_with(framing, piece, goals);
    if (is_parted && !goes(clause_kind(clause)) && clause_kind(clause) != DEED_NONE &&
        (clause->object || clause->deed.kind != DEED_AIMING)) {
        framing_close(framing); /* "fire at will, and on to the Mill" */
        framing_doubt_if(framing, framing->is_sequel);
    }
    if (clause->object) {
        add_further_place(framing, piece);
    } else {
        clause->object = typed(framing, piece);
        clause->is_exact = coordinates_in(&framing->reading, piece->span).end > 0;
        clause->is_goal =
            holds(framing, piece, goals) || clause->is_exact || !piece->is_named;
        clause->is_building = names_building(framing, piece);
        clause->is_fixed = clause->is_exact || piece->is_named;
        clause->is_passage = opens_with(framing, piece, passages) ||
                             comes_after(framing, piece, "cross|crosses|crossing");
        clause->is_distance =
            here(&framing->reading)[-1].kind == TOKEN_NUMBER
                ? piece->span.end - piece->span.first == 1
                : piece->span.end - piece->span.first == 2 &&
                      reading_follows(&framing->reading, "in|inch|inches|cm");
    }
    clause->point = piece->point;
    framing->is_sequel = false;
}

/* After a place, "on the left" only says which, and must be true of it. */
static void add_way(struct framing *framing, const struct frame_piece *piece)
{
    struct clause *clause = &framing->clause;
    const struct box table = table_box(reading_board(&framing->reading));
    const bool is_flank = opens_with(framing, piece, "on|over") ||
                          comes_after(framing, piece, "the|my|our|their");
    if (clause->object && !clause->aims && !clause->is_distance) {
        struct point from = point_between(table.low, table.high);
        if (!is_flank) {
            lexicon_position(framing->reading.lexicon, framing->reading.mover, &from);
        }
        framing_doubt_if(framing, framing->is_sequel || !goes(clause_kind(clause)) ||
                                      comes_after(framing, piece, "and") ||
                                      dot_product(point_minus(clause->point, from),
                                                  piece->point) <= 0);
    } else if (!clause->aims) {
        framing_weaken(framing, clause->way ? UNLIKELY : SURE);
        clause->way = typed(framing, piece);
        clause->is_flank = is_flank;
    }
}

void framing_add(struct framing *framing, const struct frame_piece *piece)
{
    struct clause *clause = &framing->clause;
    switch (piece->kind) {
    case PIECE_OWN:
        add_own(framing, piece);
        break;
    case PIECE_DEED:
        add_deed(framing, piece);
        break;
    case PIECE_FOE:
        clause->is_goal = comes_after(framing, piece, "on");
        add_foe(framing, typed(framing, piece));
        break;
    case PIECE_ANY_FOE:
        framing_weaken(framing, clause->deed.order == ORDER_FIRE_AT ||
                                        clause->deed.kind == DEED_WATCHING
                                    ? SURE
                                    : UNLIKELY);
        clause->deed.kind = DEED_WATCHING;
        clause->awaits_any = true;
        clause->awaits_move =
            comes_after(framing, piece, "ambush|ambushes") ||
            holds(framing, piece,
                  "come|comes|coming|cross|crosses|crossing|moves|moving|appears|shows|"
                  "tries|approaches|enters|steps|pokes");
        break;
    case PIECE_PRONOUN:
        if (clause->deed.kind == DEED_AIMING && !clause->object) {
            add_foe(framing, framing->foe ? framing->foe : "them");
        }
        break;
    case PIECE_PLACE:
        add_place(framing, piece);
        break;
    case PIECE_WAY:
        add_way(framing, piece);
        break;
    case PIECE_FLANK:
        clause->is_flank = true;
        break;
    case PIECE_ORIGIN:
        clause->has_origin = true;
        break;
    case PIECE_SIDE:
        clause->side = typed(framing, piece);
        break;
    case PIECE_ROAD:
        /* The verb may have taken the "up" of "up the road". */
        clause->road = string_format(framing->reading.arena, "%s%s",
                                     opens_with(framing, piece, "the") ? "along " : "",
                                     typed(framing, piece));
        break;
    case PIECE_FORMATION:
        /* "Out of column" does not say into what. */
        framing_weaken(framing,
                       clause->formation || comes_after(framing, piece, "of|from")
                           ? UNLIKELY
                           : SURE);
        clause->formation = formation_words[piece->formation];
        break;
    case PIECE_HASTE:
        clause->is_hasty = true;
        clause->may_march = opens_with(framing, piece, MARCHING_PACE);
        break;
    case PIECE_A_LITTLE:
        clause->is_short = true;
        break;
    default:
        clause->is_correction = true;
        /* It may take back any order above it, or any before it in the sentence. */
        framing_doubt_if(framing, framing->reading.antecedent.has_any);
        framing_weaken(framing, framing->text.length > 0 ||
                                        (framing->has_any &&
                                         !opens_with(framing, piece, "instead"))
                                    ? UNLIKELY
                                    : SURE);
    }
}
