/* Rewrites that leave words out. They come last, so that all else is tried with them
 * in. */
#include "parser/orders/frame/classes.h"
#include "parser/orders/restating/rewrite.h"

#define PLEASANTRY                                                                     \
    "that was|it was|what a|nice|good|great|lovely|well played|well done|thanks|"      \
    "thank you|cheers|sorry for|sorry about|ouch|here we go|no time to"

/* clang-format off */
const struct rewrite rewrites_of_asides[] = {
    /* Manner. */
    {{"@adverb", "and|but|yet|,", "=@adverb"}, ""},
    {{"!@start", "?,", "?very|nice and|as", "@adverb",
      "?and quiet|as possible|as you can|as they can|does it"}, ""},
    {{"?,", "with|in|under|at",
      ("*skirmish|open|close|loose|all|great|due|extreme|the utmost|some|good|"
      "a steady|a cautious|a walking|normal"),
      ("caution|care|gusto|vigour|vigor|haste|order|force|strength|silence|cover|pace|"
      "elan|determination|a will|a cheer|a yell|a roar|enthusiasm|purpose|confidence|"
      "courage|spirit|stealth|urgency|fury|abandon|extreme prejudice|drums beating|"
      "colours flying")}, ""},
    {{"?,|-|and", ("head on|frontally|for me|as soon as they can manage|"
      "as soon as they can manage it|report on arrival|report when in position|"
      "thank you|if you please|if you would|if you will|if you dont mind|if thats ok|"
      "if that is ok|if you would be so kind|thank you very much|thanks very much|"
      "many thanks|thanks a lot|much obliged|ta|ty|tia|kindly|sir|mate|old chap|"
      "old boy|my friend|buddy|ref|referee|pronto|as soon as possible|"
      "as soon as you can|as soon as they can|stat|sharpish|forthwith|straight away|"
      "without delay|on my order now|like hell|like mad|nice and slow|nice and easy|"
      "slow and steady|once more|once again|as before|as usual|as normal|this time|"
      "this go|this round|for this round|for the turn|for the present|for a bit|"
      "for a while|a while|a bit longer|for effect|with all haste|at any cost|"
      "no matter what|come what may|to the last man|for the emperor|for glory|"
      "en masse|apiece|bayonets fixed|with fixed bayonets|guns blazing|"
      "with guns blazing|with all theyve got|with everything theyve got|"
      "with all they have|up and at em|up and at them|on the spot|as 1|as one|"
      "as they go|on the way|on the move|en route|as it goes|as you go|while moving|"
      "whilst moving|from there|from here|from where they are|anyway|after all|"
      "regardless|i think|i guess|i suppose|i reckon|until further notice|"
      "until further orders|until ordered otherwise|until told otherwise|"
      "and no further|but no further|no dawdling|no hanging about|dont dawdle|dont hang about|"
      "until relieved|till further notice|" FELLOWS)}, ""},
    {{"!@start", "?,", "each|@manner"}, ""},
    {{",", "break|break break", ","}, ","},
    {{",|-", ("over|out|over and out|how copy|acknowledge|confirm|execute|execute now|"
      "time now|move now|move out|go|go go go|fire|fire for effect|fire when ready|"
      "wait out|end|lets go|get moving|chop chop"), "=@end"}, ""},
    {{"?,", "at", "?a|an",
      ("normal|safe|steady|walking|regular|standard|usual|discreet|respectful|slow|"
      "easy|leisurely|cautious|close|long|short|point blank|max|maximum|extreme"),
      "speed|pace|distance|range|rate"}, ""},
    {{"!@start", "?,", "like", "!@pause", ("?" DETERMINER), "+@strange", "=@pause"},
      ""},
    {{"1@target", "with",
      "+grenades|bayonets|rifles|knives|fire|and|small arms|everything", "=@pause"},
      "%1"},
    {{"1@site", "for", "take|hold|capture|defend|secure|occupy|control", "it"}, "%1"},
    {{",|and|but", "only", "=@firing"}, ","},
    {{"1@site", "over|out|over and out|stop", "=@end"}, "%1"},
    {{"1@foe", "over|out|over and out", "=@end"}, "%1"},
    {{"1@verb", "over and out|over", "=@end"}, "%1"},
    {{"1@own", "~traverse|swing the turrets|turn the turrets", "?left|right", "and|,",
      "=@firing"}, "%1"},
    {{"1@own", "first", ("=" ONWARD)}, "%1"},
    {{"1dig in|digs in|overwatch|hold|holds|hold position", "?,", "?just", "in case",
      "@aim"}, "%1"},
    {{"1@formation|rally|rallies|dismount|overwatch", "?from",
      "where they are|where it is|where you are|in place|on the spot"}, "%1"},
    {{"?,", "that|which", "would be|will be|d be",
      "great|grand|lovely|good|nice|fine|super|perfect|splendid|appreciated", "=@end"},
      ""},
    {{"~make|get", "themselves|yourselves|itself", "comfortable|at home|settled",
      "and"}, ""},
    {{"themselves|itself|yourselves|yourself|himself"}, ""},
    {{"still|just|simply|now|also|then|each|both|all|first|go", "=@verb", "!@start"},
      ""},
    {{"1@verb", "fast|hard|slow|low|quiet|first|together|now|tight"}, "%1"},

    {{"1@site", "?,", "and|then|and then", "~dig in", "?,",
      ("on arrival|upon arrival|on arriving|once there|when there|when they arrive|"
      "when you arrive|when they get there|when you get there|once they arrive|"
      "once they get there")}, "%1 and dig in"},

    {{"1hold fire|hold their fire|hold your fire|overwatch|hold|wait|stay put", "?,",
      "until|till", "i say so|i say|i say otherwise|i give the word|i tell them|told"},
      "%1"},
    {{"1wait|waits|hold|holds|stay put|stays put", "until|till", "next turn", "=@end"},
      "%1"},
    {{"1@foe", "?,", "and|to", "finish them off|wipe them out|drive them off|kill them",
      "=@pause"}, "%1"},
    {{"1@foe", "while", "they are|theyre|it is", "?still",
      "shaken|pinned|disordered|in the open|exposed|weak", "=@pause"}, "%1"},
    {{"1@site", "?,", "and", "~take up|take|find|assume", "?a|their",
      "?good|firing|hull down|defensive", "position|positions", "?there", "=@pause"},
      "%1"},
    {{"1@formation", "?,", "?just", "in case", "@aim"}, "%1"},
    {{"!@subject", ",", "never mind|no matter|regardless of", "@aim", "=@end"}, ""},
    {{"!@subject", ",", "as", "@own", "is|are", "!@ing", "!to|about", "@aim",
      "=@end"}, ""},
    {{"stop|quit", "!@verb", "@ing", "*@word", "and|,", "=@verb"}, ""},

    /* Purpose: an infinitive, a participle, or a second verb that orders nothing. */
    {{"!@subject", "?,",
      ("to|in order to|so as to|to try and|to try to|hoping to|aiming to|looking to|"
      "ready to"),
      ("support|cover|protect|guard|screen|block|help|watch|get|keep|stop|secure|hold|"
      "take|draw|see|spot|scout|have|look|find|meet|reinforce|threaten|flank|cut|deny|"
      "contest|claim|grab|capture|seize|pin|soften|suppress|slow|be|make|give|provide|"
      "gain|set up|act|lure|tempt|bait|distract|stay|shield|delay|harass|observe|"
      "intercept|head off|bring|open up|put|force|prevent"), "!@site", "@aim"}, ""},
    {{"!@subject", "?,", "to|in order to|so as to", "@strange",
      "=the|a|an|some|their|them|his|him|those|that|any|my|our|us|it", "@aim"}, ""},
    {{"?,", "and|&|then",
      ("~support|spot|look out|look for|keep a look out|keep their eyes|keep your eyes|"
      "stay alert|stay sharp|stay low|keep low|prepare|get ready|be ready|stand ready|"
      "await|wait for|wait there|wait and see|see what|hope|pray|catch their breath|"
      "have a look|take a look|have a brew|brew up some|report|scout|recce|"
      "stay out of|keep out of|hold it|hold there|hold on to it|stay there|sit there|"
      "secure it|defend it|take it|hold that|take cover|keep their heads down|"
      "keep your heads down"), "@aim"}, ""},
    {{"?,", "and|&|then",
      "~cover|protect|watch|observe|screen|guard|keep an eye|keep watch on", "?on|over",
      "!@site", "!on|over", "@aim"}, ""},
    {{"!@subject", "?,|(", "?while|whilst",
      ("keeping|staying|hugging|using|making|watching|covering|supporting|protecting|"
      "screening|guarding|hoping|looking|trying|taking advantage|scanning|singing|"
      "cheering|yelling|screaming|shouting|praying"), "!@road", "!@site",
      ("!off|to the|left|right|north|east|south|west|behind|close to|clear|away|"
      "for the"), "@aim", "?)"}, ""},
    {{"!@subject", "?,", "for", "a better|a clear|a good|better|some|a|the",
      "shot|view|look|angle|cover|protection|line of sight|field of fire|win|kill",
      "@aim"}, ""},
    {{"!@subject", "?,", ("in the hope of|in hopes of|with a view to|with the aim of|"
      "with the intention of|for the purpose of|in an attempt to|in an effort to|"
      "in a bid to"), "@aim"}, ""},
    {{"!@subject", "?,", "to|in order to|so as to", "get|be|set up|line up|prepare|have",
      "+@word|@target", "next turn", "=@end"}, ""},
    {{",|-", "not that", "@aim", "=@end"}, ""},
    {{"!@subject", "?,", "where", (THEY), "can|will|should",
      "be|see|get|have|cover|watch|support|keep|stay|do", "@aim"}, ""},
    {{"!@subject", "?,", "before",
      "he|you|the enemy|things|it gets|it is|its|anything|anyone|they", "@aim"}, ""},
    {{"!@subject", "?,", "before", "@foe", "get|gets|do|does|can|arrive|reach|grab|take",
      "@aim"}, ""},

    /* Remarks that are set off by a mark. */
    {{"!@start", "(", "@remark", ")"}, ""},
    {{"!@start", ",|-", "!@pause", "@remark", "=@end"}, ""},
    {{"1@target", "as", "=i|we|they|it|its|theyre|that|thats", "@remark", "=@end"},
      "%1"},
    {{"@start", "@foe", "is|are|look|looks", "@remark", ",|-", "?so", "=@own"}, ""},
    {{"@start", "?on|over on|in|down", "?the|my",
      "left|right|centre|center|middle|main effort|elsewhere", "?flank|wing|side",
      ",|:|-", "=@own"}, ""},
    {{"@start", "1@own", "is|are|look|looks", "@aim", ",|-", "so", "?i will|ill|lets",
      "2@verb", "them|it"}, "%2 %1"},
    {{"@start", "1@own", "is|are|look|looks", "@aim", ",|-", "so", (THEY
      "|theyll|itll")}, "%1"},
    {{"@start", "@preamble", ",|-", "so", "!@end"}, ""},
    {{"@start", ("=" PLEASANTRY), "@preamble", ",|-|:", "1@own", "!can|could|hit"},
      "%1"},
    {{"@start", ("=" PLEASANTRY), "@preamble", ",|-|:", "=@verb|ill|im|lets"}, ""},
    {{"@start", "?let|get|have|give", "1@own", "?,", "@figure", "+,|-|:|and"}, "%1"},
    /* Anything else before an order that could not change it. */
    {{"@start", "@lead"}, ""},
    {{NULL}, NULL},
};
/* clang-format on */
