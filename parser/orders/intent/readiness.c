#include "parser/orders/intent/readiness.h"

#include "parser/orders/grammar/party.h"
#include "parser/orders/frame/talk.h"

/* No clause that matters here is longer, which keeps the search linear. */
enum { MOST_CLAUSE_TOKENS = 14 };

static const char joiners[] = "and|&|so|then|but";
static const char writer[] =
    "im|i am|am|we are|were|i m|me|mark me|mark me as|count me|"
    "consider me|i declare myself|that makes me|thats me";
static const char padding[] =
    "ok|okay|k|kk|alright|ta|thx|right|well|now|all|quite|also|then|here|please|pls|"
    "thanks|thank you|"
    "cheers|sir|mate|ref|referee|from me|for me|from my side|from my end|on my side|"
    "on my end|at my end|at this end|for my part|for now|this turn|for this turn|"
    "for the turn|this go|for this go|this round|for this round|for today|"
    "at last|finally";

static bool ends_clause(const struct reading *reading)
{
    return here(reading)->kind == TOKEN_END ||
           here(reading)->kind == TOKEN_PUNCTUATION || reading_sees(reading, joiners);
}

static void skip_padding(struct reading *reading)
{
    for (int32_t i = 0; i < MOST_CLAUSE_TOKENS && !reading_sees_name(reading) &&
                        reading_take(reading, padding);
         i++) {
    }
}

/* "That's everything", "orders complete", "end of my turn", "run the turn". */
static bool take_ending(struct reading *reading)
{
    static const char finished[] = "done|finished|complete|completed|set|over|ended|"
                                   "ends|in|sent|submitted|final";
    static const char work[] = "turn|go|move|moves|orders|round";
    if (reading_take(reading, "good to go|go ahead|carry on|over to you|no more orders|"
                              "no further orders|nothing else|nothing more|"
                              "nothing further|roll the dice|no orders|"
                              "i pass|pass|thatll do|that will do")) {
        return true;
    }
    struct reading trial = *reading;
    const bool points =
        reading_take(&trial, "thats|that is|this is|those are|thatll be");
    reading_take(&trial, "you can|you may|u can|feel free to");
    const bool closes =
        reading_take(&trial, "end|end of|the end of|that concludes|this concludes|"
                             "that completes|that ends|run|resolve|process|play");
    const bool is_own = reading_take(&trial, "im|i am|we are|were|ive|i have|we have");
    const bool is_whole =
        reading_take(&trial, points ? "all|it|me|everything|the lot|my lot" : "all");
    const bool has_article = reading_take(&trial, "my|the|our|this|of my");
    const bool has_work = reading_take(&trial, work);
    reading_take(&trial, "is|are");
    const bool is_finished = reading_take(&trial, has_work   ? finished
                                                  : is_whole ? "done|finished|set"
                                                  : is_own   ? "done|finished|finish"
                                                             : "done|finished");
    if (is_finished && (is_own || reading_sees(&trial, "with"))) {
        reading_take(&trial, "with");
        reading_take(&trial, "my turn|my orders|my go|my moves|the turn|the orders");
    }
    const bool ends = is_finished || (closes && has_work) ||
                      (points && (is_whole || (has_article && has_work)));
    reading->at = ends ? trial.at : reading->at;
    return ends;
}

/* What one may be ready for, if it is the turn. */
static void skip_purpose(struct reading *reading)
{
    struct reading trial = *reading;
    if (reading_take(&trial, "to go|to roll|to play|to proceed|to continue|to resolve|"
                             "to go on|to move on|as ill ever be|and waiting")) {
        reading->at = trial.at;
    } else if (reading_take(&trial, "for|to end|to finish|to run|to resolve|to play")) {
        reading_take(&trial, "you to run|you to resolve|you to process|you to roll");
        reading_take(&trial, "the|my|this");
        reading_take(&trial, "next");
        if (reading_take(&trial, "turn|round|results|result|resolution|dice|report")) {
            reading_take(&trial, "to run|to be run|to be resolved|to be played");
            reading->at = trial.at;
        }
    }
}

static bool is_asked(const struct reading *reading)
{
    struct reading rest = *reading;
    for (int32_t i = 0; i < MOST_CLAUSE_TOKENS && reading_take(&rest, "!|."); i++) {
    }
    return reading_sees(&rest, "?");
}

/* The clause that starts here. */
static struct readiness read_clause(struct reading clause)
{
    const int32_t start = clause.at;
    skip_padding(&clause);
    const bool guesses = reading_take(&clause, "i think|i guess|i suppose|i believe");
    if (take_ending(&clause)) {
        skip_padding(&clause);
    }
    const struct known_name *seat =
        lexicon_match(clause.lexicon, here(&clause), KIND_BIT(REF_SEAT), 1).name;
    const bool is_seat = seat && seat->ref.index == clause.lexicon->view->seat;
    clause.at += is_seat;
    const bool is_own = reading_take(&clause, is_seat ? "is" : writer);
    skip_padding(&clause);
    if (reading_sees_name(&clause) || !reading_take(&clause, "ready|rdy")) {
        return (struct readiness){0};
    }
    skip_padding(&clause);
    skip_purpose(&clause);
    skip_padding(&clause);
    if (ends_clause(&clause)) {
        return is_asked(&clause) ? (struct readiness){0}
                                 : (struct readiness){since(&clause, start), !guesses};
    }
    if (!is_own && !reading_sees(&clause, "when|whenever|if|as soon as|once|i think|"
                                          "i guess|i suppose|by")) {
        return (struct readiness){0}; /* "..., ready to assault" */
    }
    for (; !ends_clause(&clause); clause.at++) {
        if (clause.at > start + MOST_CLAUSE_TOKENS || reading_sees_name(&clause) ||
            party_starts(&clause)) {
            return (struct readiness){0};
        }
    }
    return (struct readiness){since(&clause, start), false};
}

/* Whether the clause here is only an ending, and takes it if so. */
static bool take_ending_clause(struct reading *reading)
{
    struct reading trial = *reading;
    reading_take(&trial, "i think");
    if (!take_ending(&trial)) {
        return false;
    }
    skip_padding(&trial);
    take_ending(&trial);
    skip_padding(&trial);
    if (!ends_clause(&trial) || is_asked(&trial)) {
        return false;
    }
    reading->at = trial.at;
    return true;
}

static bool names_troops(struct reading word, int32_t end)
{
    while (word.at < end &&
           (!party_starts(&word) || reading_sees(&word, "all|everything"))) {
        word.at++;
    }
    return word.at < end;
}

/* "..., done" or "... and that's me" at the end of a line, which the order before it
 * must not swallow. */
static struct readiness last_ending(const struct reading *reading, int32_t end)
{
    struct reading clause = *reading;
    for (int32_t at = greater(reading->at + 1, end - MOST_CLAUSE_TOKENS); at < end;
         at++) {
        clause.at = at;
        if (reading_take_punctuation(&clause, ",-.;!") ||
            reading_sees(&clause, "and thats|and that|and im|and i|and we")) {
            reading_take(&clause, "and");
            if (!reading_sees_name(&clause) &&
                !reading_sees(&clause, "go ahead|carry on") &&
                take_ending_clause(&clause) && reading_at_stop(&clause) &&
                reading_next_stop(&clause, clause.at) + 1 >= end) {
                return names_troops(*reading, at)
                           ? (struct readiness){{at, clause.at}, false}
                           : (struct readiness){0};
            }
        }
    }
    return (struct readiness){0};
}

struct readiness readiness_find(const struct reading *reading)
{
    struct reading rest = *reading;
    while (!reading_at_end(&rest) && !reading_sees(&rest, "ready|rdy")) {
        rest.at++;
    }
    if (reading_at_end(&rest)) {
        return last_ending(reading, rest.at);
    }
    int32_t joint = reading->at; /* where the marks and words before a clause begin */
    for (rest.at = reading->at; !reading_at_end(&rest); rest.at++) {
        const int32_t named =
            lexicon_match(rest.lexicon, here(&rest), MOVERS | LANDMARKS, INT32_MAX)
                .length;
        if (named > 0) {
            joint = rest.at + named;
            rest.at = joint - 1;
            continue;
        }
        if (reading_sees(&rest, joiners) || token_is_punctuation(here(&rest), ",-")) {
            continue;
        }
        const bool opens = rest.at > joint || rest.at == reading->at ||
                           token_is_punctuation(here(&rest) - 1, ".!?;");
        struct readiness found = opens ? read_clause(rest) : (struct readiness){0};
        if (found.span.end > 0) {
            /* In "dug in and ready" it may be the troops that are. */
            found.is_plain &= !(reading_follows(&rest, "and|&") &&
                                reading_sees(&rest, "ready") && joint > reading->at &&
                                tokens_match(&rest.tokens[joint - 1],
                                             "done|finished|complete|set|sent") == 0);
            found.span.first = joint;
            return found;
        }
        joint = rest.at + 1;
    }
    return (struct readiness){0};
}

bool readiness_is_clouded(const struct reading *reading, struct token_span talk)
{
    struct reading word = *reading;
    for (word.at = talk.first; word.at < talk.end;) {
        if (take_ending_clause(&word) || reading_take(&word, padding)) {
            continue;
        }
        if (talk_is_doubt(&word) || party_starts(&word) ||
            reading_sees(&word,
                         "?|aim|steady|set|type|typed|write|wrote|hang on|hold on|will|"
                         "ill|by|thought|more to")) {
            return true;
        }
        word.at++;
    }
    return false;
}

/* A short line that is all about ending the turn, in whatever order its words come, and
 * with room for one that is not known: "turn finito, done", "yep ready boss". */
static bool dwells_on_ending(struct reading word, struct token_span talk)
{
    static const char small[] = "i|im|am|ive|have|we|my|our|the|this|thats|me|with|"
                                "for|and|so|you can|you may|yes|yep|yeah|next";
    bool is_ready = false;
    bool is_finished = false;
    bool has_work = false;
    int32_t strangers = 0;
    for (word.at = talk.first; word.at < talk.end;) {
        if (reading_take(&word, "ready|rdy")) {
            is_ready = true;
        } else if (reading_take(&word, "done|finish|finished|complete|completed|end|"
                                       "resolve|process|execute|run|submit")) {
            is_finished = true;
        } else if (reading_take(&word, "turn|orders|moves")) {
            reading_take(&word, "is|are");
            has_work = true;
        } else if (!reading_take(&word, small) && !reading_take(&word, padding)) {
            if (talk_is_doubt(&word) || reading_sees_name(&word) ||
                words_is_prose(&word.lexicon->words, here(&word)) ||
                reading_sees(&word, "?|get|getting|nearly|half|soon|never|will")) {
                return false;
            }
            strangers += here(&word)->kind != TOKEN_PUNCTUATION;
            word.at++;
        }
    }
    return strangers <= 1 && (is_ready || (is_finished && has_work));
}

bool readiness_is_implied(const struct reading *reading, struct token_span talk)
{
    struct reading word = *reading;
    bool opens = true;
    bool ends = false;
    for (word.at = talk.first; word.at < talk.end && !ends; word.at++) {
        opens &= !reading_sees(&word, "well done");
        ends = opens && take_ending_clause(&word);
        opens = ends_clause(&word) || (opens && reading_sees(&word, padding));
    }
    return ends || dwells_on_ending(word, talk);
}
