/* What is refused, what is suggested, and what is only talk. */
#include "tests/support/typing.h"

static void what_is_ambiguous_is_refused(void **state)
{
    static const struct typing cases[] = {
        {"1st move 24,5,10", "!ambiguous-place"},
        {"1st move 24, 5, 10", "!ambiguous-place"},
        {"1st move 24,5 18", "!ambiguous-place"},
        {"1st move 24,5 18,5", "!ambiguous-place"},
        {"1st move 24,5;18,5", "!ambiguous-place"},
        {"1st move 24,18. 5", "!ambiguous-place"},
        {"1st move 24 18 30 20", "!ambiguous-place"},
        {"1st move 24.18", "!half-place => 1st move 24,18"},
        {"1st move 24-18", "!half-place => 1st move 24,18"},
        {"1st move 24/18", "!half-place => 1st move 24,18"},
        {"1st move 24", "!half-place"},
        {"1st move 2", "!number-or-name => 1st move to 2"},
        {"1st move 25.4cm,50.8cm", "!wrong-measure => 1st move 10,20"},
        {"1st attack Paks", "!vague-verb => 1st assault Paks"},
        {"1st do not assault Paks", "!vague-verb"},
        {"1st move to Paks", "!not-a-place => 1st move 10,55"},
        {"1st fire at Paks and Grenadiers",
         "!no-else => 1st fire at Paks else Grenadiers"},
        {"1st move Bridge, Farm", "!no-then => 1st move Bridge then Farm"},
        {"1st fire at Paks then move Bridge", "!sequence"},
        {"1st assault Farm?", "!question => 1st assault Farm"},
        {"1st move Bridge if the Paks stay put", "!condition => 1st move Bridge"},
        {"If they come, 1st fire at Paks", "!condition"},
        {"1st move Bridge. Actually, no.", "!extra-words"},
        {"1st assault Paks. Only if they are pinned.", "!condition"},
        {"1st move 24,18 (the bridge)", "!extra-words"},
        {"1st move Bridge or Farm", "!extra-words"},
        {"1st cancel move", "!extra-words"},
        {"1st hold fire at Paks", "!extra-words"},
        {"1st assault Farm north east", "!extra-words => 1st assault Farm"},
    };
    assert_typing(*state, cases);
}

static void a_near_miss_gets_a_suggestion(void **state)
{
    static const struct typing cases[] = {
        {"Shermens advance 30,20", "!unknown-unit => Shermans move 30,20"},
        {"Shermens hold", "!unknown-unit => Shermans hold"},
        {"Move Shermens to the Bridge", "!unknown-unit => Shermans move Bridge"},
        {"Sherm dig in", "!unknown-unit => Shermans dig in"},
        {"Ist hold", "!unknown-unit => 1st hold"},
        {"Shermens mvoe Brigde", "!unknown-unit => Shermans move Bridge"},
        {"1st mave 24,18", "!unknown-verb => 1st move 24,18"},
        {"1st love to Bridge", "!unknown-verb => 1st move Bridge"},
        {"1st holf", "!unknown-verb => 1st hold"},
        {"1st dig on", "!vague-verb => 1st dig in"},
        {"2nd forse march Bridge", "!unknown-verb => 2nd force-march Bridge"},
        {"mave 1st to Bridge", "!unknown-verb => 1st move Bridge"},
        {"1st move Brigde", "!unknown-place => 1st move Bridge"},
        {"1st fire at Packs", "!unknown-target => 1st fire at Paks"},
        {"1st fire at well", "!unknown-target => 1st fire at will"},
        {"1st form sqare", "!expected => 1st form square"},
        {"1st hold and 2nd mave Bridge", "!unknown-verb => 1st hold; 2nd move Bridge"},
        {"egde east", "!misspelt => edge east"},
        {"edge eest", "!expected => edge east"},
        {"ods 1st assault Farm", "!misspelt => odds 1st assault Farm"},
        {"Redy", "!misspelt => ready"},
        {"Cancel my orders", "!not-alone => cancel"},
        {"Could I move 1st to the Bridge?", "!buried => 1st move Bridge"},
        {"tell rde2 go left", "!not-team-mate => tell red2 go left"},
    };
    assert_typing(*state, cases);
}

static void an_order_is_never_taken_for_chat(void **state)
{
    static const struct typing cases[] = {
        {"1st move", "!no-place"},
        {"1st fire", "!no-target => 1st fire at will"},
        {"1st skedaddle", "!unknown-verb"},
        {"2nd carry on", "!no-place"},
        {"2nd move24,18", "!unknown-verb"},
        {"1st and Shermens hold", "!unknown-unit => 1st hold; Shermans hold"},
        {"2nd hold\nfire", "2nd hold | !no-unit"},
        {"1st move Narnia", "!unknown-place"},
        {"1st charge Farm", "1st assault Farm"},
        {"1st fire at M99", "!unknown-target"},
        {"1st move 49,10", "!off-table"},
        {"1st move -3,10", "!off-table"},
        {"1st move 99999999999999999999999,1", "!off-table"},
        {"1st teleport 24,18", "!unknown-verb => 1st move 24,18"},
        {"1st when assaulted panic", "!expected"},
        {"1st when assaulted counter while 0 stands", "!no-count"},
        {"Tigers fire at will", "!unknown-unit"},
        {"Tigers fire at Lions", "!unknown-unit"},
        {"Tigers hold", "!unknown-unit"},
        {"M99 move 24,18", "!unknown-unit"},
        {"Move Tigers to Bridge", "!unknown-unit"},
        {"Move to Bridge", "!no-unit"},
        {"Dig in", "!no-unit"},
        {"Grenadiers move 24,32", "!not-yours"},
        {"M1 hold", "!not-yours"},
        {"24,18", "!stray-place"},
        {"See you at 24, 18", "!stray-place"},
        {"odds 1st hold fire", "!no-odds"},
        {"odds Shermens assault Farm", "!unknown-unit => odds Shermans assault Farm"},
        {"place castle 10,10", "!expected"},
        {"reserves 1st, Tigers", "!unknown-unit"},
        {"tell blue hello", "!not-team-mate"},
        {"delegate bob", "!not-team-mate"},
        {"say", "!nothing-to-say"},
        {"away until", "!no-value"},
        {"1st hold ready", "1st hold | !not-alone => ready"},
    };
    assert_typing(*state, cases);
}

static void talk_is_only_chat(void **state)
{
    static const struct typing cases[] = {
        {"Nice move!", "chat"},
        {"Second thoughts, sorry", "chat"},
        {"Cheers, Alice", "chat"},
        {"Hi Bob,", "chat"},
        {"Your move.", "chat"},
        {"Good luck, and may the dice be kind", "chat"},
        {"Here are my orders:", "chat"},
        {"Great charge last turn!", "chat"},
        {"Nice move to the Bridge", "chat"},
        {"That was a sneaky move", "chat"},
        {"I will move to the Bridge next turn, I think", "chat"},
        {"Let's move on", "chat"},
        {"Hold on a minute", "chat"},
        {"Hold on", "chat"},
        {"Fire away", "chat"},
        {"Charge!", "chat"},
        {"Run for it", "chat"},
        {"Leave it with me", "chat"},
        {"Take care", "chat"},
        {"Stay safe", "chat"},
        {"Second move was a mistake", "chat"},
        {"1st move of the game and I am already lost", "chat"},
        {"Shermans are at the Bridge at last", "chat"},
        {"Shermans rule!", "chat"},
        {"2nd held!", "chat"},
        {"Shermans fired well", "chat"},
        {"Love Shermans", "chat"},
        {"Go Shermans!", "chat"},
        {"1st time playing this", "chat"},
        {"Second try", "chat"},
        {"The Bridge will hold", "chat"},
        {"Kids leave at 5", "chat"},
        {"Have a good weekend", "chat"},
        {"Must run", "chat"},
        {"I hope the Shermans hold", "chat"},
        {"Grenadiers hold the bridge, I see", "chat"},
        {"Paks fire really hurts", "chat"},
        {"Should 1st assault Farm?", "chat"},
        {"Edge of my seat here", "chat"},
        {"Place your bets", "chat"},
        {"Shift work is killing me", "chat"},
        {"Reserves arrived at last", "chat"},
        {"Odds are against me", "chat"},
        {"Tell me about it", "chat"},
        {"Say, that was close", "chat"},
        {"Away we go", "chat"},
        {"Time zone differences are a real pain", "chat"},
        {"Help me out here, is that legal", "chat"},

        {"I'm not ready", "chat"},
        {"Ready?", "chat"},
        {"I may resign soon", "chat"},
        {"Don't cancel", "chat"},
        {"Status quo, then", "chat"},
        {"1,000 thanks", "chat"},
        {"Back on Jan 3, 2027", "chat"},
        {"I rolled 1, 1, 2 again", "chat"},
        {"Sent from my phone", "chat"},
        {"https://example.org/games?id=1", "chat"},
        {"Alice", "chat"},
        {"ready\nReddy", "ready | chat"},
    };
    assert_typing(*state, cases);
}

static void a_line_that_qualifies_the_order_above_is_no_chat(void **state)
{
    static const struct typing cases[] = {
        {"1st move Bridge\nunless they fire first", "1st move 24,30 | !condition"},
        {"1st move Bridge\nif the Paks stay put", "1st move 24,30 | !condition"},
        {"1st move Bridge\nif you like, we can play again", "1st move 24,30 | chat"},
        {"1st move Bridge\nNo wait, scratch that", "1st move 24,30 | !retraction"},
        {"1st move Bridge\nSorry, I meant Farm", "1st move 24,30 | !retraction"},
        {"1st move Bridge\nI meant to write sooner", "1st move 24,30 | chat"},
    };
    assert_typing(*state, cases);
}

static void two_orders_for_one_slot_clash(void **state)
{
    static const struct typing cases[] = {
        {"1st move Bridge\n1st dig in", "1st move 24,30 | !two-orders"},
        {"1st move Bridge; 1st dig in", "!two-in-line => 1st move Bridge"},
        {"1st move Bridge\n1st fire at Paks\n1st assault Paks",
         "1st move 24,30 | 1st fire at Paks | 1st assault Paks"},
        {"1st hold\n1st cancel\n1st dig in",
         "1st hold | cancel: 1st hold | 1st dig in"},
        {"1st hold\ncancel\n1st dig in", "1st hold | cancel | 1st dig in"},
        {"1st move Narnia\n1st move Bridge", "!unknown-place | 1st move 24,30"},
        {"edge east\nedge west", "edge east | !two-orders"},
        {"place bunker 10,10\nplace bunker 20,10",
         "place bunker 10,10 | place bunker 20,10"},
    };
    assert_typing(*state, cases);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(what_is_ambiguous_is_refused),
        ARENA_TEST(a_near_miss_gets_a_suggestion),
        ARENA_TEST(an_order_is_never_taken_for_chat),
        ARENA_TEST(talk_is_only_chat),
        ARENA_TEST(a_line_that_qualifies_the_order_above_is_no_chat),
        ARENA_TEST(two_orders_for_one_slot_clash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
