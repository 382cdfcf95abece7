#include "tests/support/testing.h"

#include "daemon/config/address.h"
#include "daemon/mail/compose.h"
#include "parser/mail/mail.h"

static struct mail_draft plain_draft(void)
{
    return (struct mail_draft){.from = "referee@example.test",
                               .from_name = "The referee",
                               .to = "alice@example.test",
                               .subject = "Turn 2",
                               .date = 1800000000,
                               .message_id = "one@example.test",
                               .text = "Your move.\n"};
}

/* Checks too that it is ASCII, in CRLF lines that no server will refuse. */
static const char *composed(struct arena *arena, const struct mail_draft *draft)
{
    struct bytes raw;
    struct fault fault;
    assert_true(mail_compose(arena, draft, &raw, &fault));
    for (const char *line = raw.data; line < raw.data + raw.length; line += 2) {
        const char *const start = line;
        while ((*line >= ' ' && *line <= '~') || *line == '\t') {
            line++;
        }
        assert_true(line - start <= 998);
        assert_memory_equal(line, "\r\n", 2);
    }
    return raw.data;
}

static struct mail read_back(struct arena *arena, const struct mail_draft *draft)
{
    return mail_read(arena, string_bytes(composed(arena, draft)));
}

static void a_plain_reply_has_exactly_these_bytes(void **state)
{
    struct mail_draft draft = plain_draft();
    draft.origin = MAIL_AUTO_REPLIED;
    draft.in_reply_to = "<two@example.test>";
    draft.references = (const char *[]){"root@x", "bad\r\nBcc: a@x", "<two@x>"};
    draft.reference_count = 3;
    assert_string_equal(composed(*state, &draft),
                        "Date: Fri, 15 Jan 2027 08:00:00 +0000\r\n"
                        "From: The referee <referee@example.test>\r\n"
                        "To: alice@example.test\r\n"
                        "Subject: Turn 2\r\n"
                        "Message-ID: <one@example.test>\r\n"
                        "In-Reply-To: <two@example.test>\r\n"
                        "References: <root@x>\r\n <two@x>\r\n"
                        "Auto-Submitted: auto-replied\r\n"
                        "X-Auto-Response-Suppress: OOF, AutoReply\r\n"
                        "X-Fieldpost: 1\r\n"
                        "MIME-Version: 1.0\r\n"
                        "Content-Type: text/plain; charset=utf-8\r\n"
                        "Content-Transfer-Encoding: 7bit\r\n"
                        "\r\n"
                        "Your move.\r\n");
}

static void any_subject_reads_back_as_text(void **state)
{
    const char *const long_word = string_format(*state, "x%02000d y", 0);
    const char *const cases[][2] = {
        {"Größe über Ærø — 戦争ゲーム 戦争ゲーム 戦争ゲーム then plain 🎲", NULL},
        {"=?utf-8?B?QQ==?= stays as typed", NULL},
        {long_word, NULL},
        {"one\r\nBcc: eve@example.test\r\n\r\nbody", "one Bcc: eve@example.test body"},
        {"caf\xE9 \x1B[2J", "café [2J"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct mail_draft draft = plain_draft();
        draft.subject = cases[i][0];
        const struct mail mail = read_back(*state, &draft);
        assert_string_equal(mail.subject, cases[i][cases[i][1] != NULL]);
        assert_string_equal(mail.plain_part, draft.text);
        assert_lacks(composed(*state, &draft), "\nBcc");
    }
}

static void a_name_cannot_add_a_sender(void **state)
{
    struct mail_draft draft = plain_draft();
    draft.from_name = "Zoë\" <eve@example.test>, \"";
    const struct mail mail = read_back(*state, &draft);
    assert_int_equal(mail.from_count, 1);
    assert_string_equal(mail.from, draft.from);
    assert_int_equal(mail.kind, MAIL_OWN);
}

static void any_text_reads_back_unchanged(void **state)
{
    const char *const texts[] = {"Zoë = 3 \n\ttabbed\t\n.\nFrom here\n",
                                 "\n--=_alternative--\nafter\n",
                                 string_format(*state, "%03000d\n", 0),
                                 string_format(*state, "%074dé%072d \n", 0, 0)};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct mail_draft draft = plain_draft();
        draft.text = texts[i];
        assert_string_equal(read_back(*state, &draft).plain_part, texts[i]);
        draft.html = "<p>Hello</p>";
        assert_string_equal(read_back(*state, &draft).plain_part, texts[i]);
    }
}

static void pictures_go_with_the_html_and_attachments_after(void **state)
{
    struct mail_draft draft = plain_draft();
    draft.html = "<img src=\"cid:map@x\">";
    draft.files = (const struct letter_file[]){
        {"pad \"é\".html", "text/html", string_bytes("<p>"), NULL},
        {"map.png", "image/png", {"\x89P\0G", 4}, "map@x"}};
    draft.file_count = 2;
    static const char *const in_order[] = {
        "multipart/mixed",
        "multipart/alternative",
        "text/plain",
        "multipart/related",
        "text/html",
        "Content-ID: <map@x>\r\nContent-Disposition: inline; filename=map.png",
        "\r\n\r\niVAARw==\r\n",
        "--=_related--",
        "--=_alternative--",
        "attachment; filename*=UTF-8''pad%20%22%C3%A9%22.html\r\n\r\n<p>",
        "--=_mixed--"};
    const char *at = composed(*state, &draft);
    for (size_t i = 0; i < COUNT_OF(in_order); i++) {
        assert_contains(at, in_order[i]);
        at = strstr(at, in_order[i]);
    }
}

static void what_would_reach_another_recipient_is_refused(void **state)
{
    struct mail_draft drafts[] = {plain_draft(), plain_draft(), plain_draft()};
    drafts[0].to = "a@example.test>\r\nRCPT TO:<b@example.test";
    drafts[1].headers = &(struct mail_header){"bcc", "eve@example.test"};
    drafts[1].header_count = 1;
    drafts[2].message_id = "a>\r\nBcc: <eve@example.test";
    for (size_t i = 0; i < COUNT_OF(drafts); i++) {
        struct bytes raw;
        struct fault fault;
        assert_false(mail_compose(*state, &drafts[i], &raw, &fault));
    }
}

static void only_bare_addresses_pass(void **state)
{
    (void)state;
    static const char *const good[] = {"a@b", "o'neil+game.2@mail-1.example.org"};
    static const char *const bad[] = {"",       "a",     "@b",     "a@",  "a@b@c",
                                      "a..b@c", "a@b.",  "a@b\n",  "é@b", "a@b,c@d",
                                      "<a@b>",  "a b@c", "\"a\"@b"};
    struct fault fault;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(address_check(good[i], &fault));
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(address_check(bad[i], &fault));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_plain_reply_has_exactly_these_bytes),
        ARENA_TEST(any_subject_reads_back_as_text),
        ARENA_TEST(a_name_cannot_add_a_sender),
        ARENA_TEST(any_text_reads_back_unchanged),
        ARENA_TEST(pictures_go_with_the_html_and_attachments_after),
        ARENA_TEST(what_would_reach_another_recipient_is_refused),
        cmocka_unit_test(only_bare_addresses_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
