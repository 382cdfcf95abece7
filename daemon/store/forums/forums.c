#include "daemon/store/forums/forums.h"

#define HAS_SEAT_THERE                                                                 \
    " EXISTS (SELECT 1 FROM seats WHERE game = games.id AND address LIKE ?1 || ':%')"

#define THREAD_COLUMNS                                                                 \
    " address, kind, subject, seat, forum, number, member, queued_mark, last_sent,"    \
    " shown_turn, shown_at, trying, refusals, uploads "

struct forum_row forums_load(struct store *store, struct arena *arena, const char *name)
{
    const struct rows rows = store_query(store, arena,
                                         "SELECT since, read_began, failing_since, "
                                         "not_before FROM forums WHERE name = ?",
                                         WITH(sql_text(name)));
    if (rows.count == 0) {
        return (struct forum_row){.name = name};
    }
    const struct value *const row = rows.items[0];
    return (struct forum_row){name, row[0].integer, row[1].integer, row[2].integer,
                              row[3].integer};
}

void forums_save(struct store *store, const struct forum_row *forum)
{
    store_run(store, "REPLACE INTO forums VALUES (?,?,?,?,?)",
              WITH(sql_text(forum->name), sql_integer(forum->since),
                   sql_integer(forum->read_began), sql_integer(forum->failing_since),
                   sql_integer(forum->not_before)));
}

struct game_ids forums_games(struct store *store, struct arena *arena, const char *name)
{
    const struct rows rows = store_query(
        store, arena, "SELECT id FROM games WHERE due < ?2 AND" HAS_SEAT_THERE,
        WITH(sql_text(name), sql_integer(NEVER)));
    return (struct game_ids){rows_numbers(arena, rows), rows.count};
}

int64_t forums_first_due(struct store *store, const char *name, int64_t from)
{
    return store_number(
        store,
        "SELECT due FROM games WHERE due >= ?2 AND due < ?3 AND" HAS_SEAT_THERE
        " ORDER BY due LIMIT 1",
        WITH(sql_text(name), sql_integer(from), sql_integer(NEVER)), NEVER);
}

static struct forum_threads threads_of(struct arena *arena, struct rows rows)
{
    const struct forum_threads threads = {
        ARENA_ARRAY(arena, struct forum_thread, rows.count), rows.count};
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        threads.items[i] =
            (struct forum_thread){.address = row[0].text,
                                  .kind = (enum thread_kind)row[1].integer,
                                  .subject = row[2].integer,
                                  .seat = (int32_t)row[3].integer,
                                  .forum = row[4].text,
                                  .number = row[5].integer,
                                  .member = row[6].integer,
                                  .queued_mark = row[7].text,
                                  .last_sent = row[8].integer,
                                  .shown_turn = (int32_t)row[9].integer,
                                  .shown_at = row[10].integer,
                                  .trying = row[11].integer,
                                  .refusals = (int32_t)row[12].integer,
                                  .uploads = row[13].text};
    }
    return threads;
}

bool forum_threads_load(struct store *store, struct arena *arena,
                        struct forum_thread *thread)
{
    const struct forum_threads found = threads_of(
        arena,
        store_query(store, arena,
                    "SELECT" THREAD_COLUMNS "FROM forum_threads"
                    " WHERE (address, kind, subject, seat) = (?,?,?,?)",
                    WITH(sql_text(thread->address), sql_integer(thread->kind),
                         sql_integer(thread->subject), sql_integer(thread->seat))));
    if (found.count > 0) {
        *thread = found.items[0];
    }
    return found.count > 0;
}

void forum_threads_save(struct store *store, const struct forum_thread *thread)
{
    store_run(store,
              "REPLACE INTO forum_threads (" THREAD_COLUMNS
              ") VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
              WITH(sql_text(thread->address), sql_integer(thread->kind),
                   sql_integer(thread->subject), sql_integer(thread->seat),
                   sql_text(thread->forum), sql_integer(thread->number),
                   sql_integer(thread->member), sql_text(thread->queued_mark),
                   sql_integer(thread->last_sent), sql_integer(thread->shown_turn),
                   sql_integer(thread->shown_at), sql_integer(thread->trying),
                   sql_integer(thread->refusals), sql_text(thread->uploads)));
}

const struct forum_thread *forum_threads_at(struct store *store, struct arena *arena,
                                            const char *forum, struct forum_place place)
{
    /* A member's answers may go to a conversation that is first of all a seat's. */
    const struct forum_threads found = threads_of(
        arena,
        store_query(store, arena,
                    "SELECT" THREAD_COLUMNS "FROM forum_threads WHERE forum = ?"
                    " AND number = ? AND (kind = ?) = ? ORDER BY kind LIMIT 1",
                    WITH(sql_text(forum), sql_integer(place.number),
                         sql_integer(THREAD_TOPIC), sql_integer(place.is_topic))));
    return found.count > 0 ? &found.items[0] : NULL;
}

struct forum_threads forum_threads_all(struct store *store, struct arena *arena,
                                       const char *forum)
{
    return threads_of(arena, store_query(store, arena,
                                         "SELECT" THREAD_COLUMNS
                                         "FROM forum_threads WHERE forum = ?",
                                         WITH(sql_text(forum))));
}

struct forum_threads forum_threads_live(struct store *store, struct arena *arena,
                                        const char *forum)
{
    return threads_of(
        arena,
        store_query(store, arena,
                    "SELECT" THREAD_COLUMNS "FROM forum_threads AS thread"
                    " WHERE forum = ?1 AND kind = ?2 AND EXISTS (SELECT 1 FROM watchers"
                    "  WHERE game = subject AND address = thread.address)"
                    " AND EXISTS (SELECT 1 FROM games WHERE id = subject"
                    "  AND state IN (?3, ?4) AND" HAS_SEAT_THERE ")",
                    WITH(sql_text(forum), sql_integer(THREAD_TOPIC),
                         sql_integer(GAME_RUNNING), sql_integer(GAME_PAUSED))));
}

struct forum_cursors forum_cursors_load(struct store *store, struct arena *arena,
                                        const char *forum, int64_t recheck_after)
{
    const struct rows rows = store_query(
        store, arena,
        "SELECT is_topic, number, activity, last_read, turn, stamp,"
        " (SELECT min(id) FROM forum_messages AS message WHERE read_at > ?"
        "  AND (message.forum, message.is_topic, message.number)"
        "   = (cursor.forum, cursor.is_topic, cursor.number))"
        " FROM forum_cursors AS cursor WHERE forum = ? ORDER BY is_topic, number",
        WITH(sql_integer(recheck_after), sql_text(forum)));
    const struct forum_cursors cursors = {
        ARENA_ARRAY(arena, struct forum_cursor, rows.count), rows.count};
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        cursors.items[i] =
            (struct forum_cursor){.place = {row[0].integer != 0, row[1].integer},
                                  .activity = row[2].integer,
                                  .last_read = row[3].integer,
                                  .turn = (int32_t)row[4].integer,
                                  .stamp = row[5].text,
                                  .recheck_from = row[6].integer};
    }
    return cursors;
}

void forum_cursors_save(struct store *store, const char *forum,
                        const struct forum_cursor *cursor)
{
    store_run(store, "REPLACE INTO forum_cursors VALUES (?,?,?,?,?,?,?)",
              WITH(sql_text(forum), sql_integer(cursor->place.is_topic),
                   sql_integer(cursor->place.number), sql_integer(cursor->activity),
                   sql_integer(cursor->last_read), sql_integer(cursor->turn),
                   sql_text(cursor->stamp)));
}

bool forum_messages_load(struct store *store, struct arena *arena, const char *forum,
                         struct forum_reading *reading)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT version, counted FROM forum_messages"
                    " WHERE (forum, is_topic, number, id) = (?,?,?,?)",
                    WITH(sql_text(forum), sql_integer(reading->place.is_topic),
                         sql_integer(reading->place.number), sql_integer(reading->id)));
    if (rows.count > 0) {
        reading->version = rows.items[0][0].text;
        reading->counted = rows.items[0][1].integer != 0;
    }
    return rows.count > 0;
}

void forum_messages_save(struct store *store, const char *forum,
                         const struct forum_reading *reading, int64_t now)
{
    store_run(store, "REPLACE INTO forum_messages VALUES (?,?,?,?,?,?,?)",
              WITH(sql_text(forum), sql_integer(reading->place.is_topic),
                   sql_integer(reading->place.number), sql_integer(reading->id),
                   sql_text(reading->version), sql_integer(reading->counted),
                   sql_integer(now)));
}

void forum_messages_forget(struct store *store, int64_t before)
{
    store_run(store, "DELETE FROM forum_messages WHERE read_at < ?",
              WITH(sql_integer(before)));
}
