/* Rewrites of what follows the verb: targets, places and ways. */
#include "parser/orders/frame/classes.h"
#include "parser/orders/restating/rewrite.h"

#define ANY_FOE                                                                        \
    "enemy|enemies|target|targets|enemy unit|enemy units|unit|thing|hostiles|"         \
    "hostile|one|contacts|foe"

/* clang-format off */
const struct rewrite rewrites_of_objects[] = {
    /* Targets. */
    {{"1@located"}, "%1"},
    {{"the", "1@noun"}, "%1"},
    {{"@firing", "?at|on", "?the", "nearest|closest", "@strange", "=@pause"},
      "fire at will"},
    {{"@firing", "?at|on", "?the|any|all|a",
      "?nearest|closest|best|first|easiest|visible|available|whichever|whatever|any",
      (ANY_FOE
      "|anything|whichever|whatever|whatevers|whoevers|anyone|whoever|anybody|everything"),
      "?that|which",
      ("?in range|in sight|within range|in view|available|visible|you see|they see|"
      "you can see|they can see|it can see|is closest|is nearest|is in range|"
      "is the closest|is the nearest|comes into range|comes into view|shows itself|presents itself|they like|"
      "you like|they can hit|of opportunity|moves"), "=@pause"}, "fire at will"},
    {{"@firing", ("at will|freely|at your discretion|at their discretion|at discretion|"
      "as they please|as they like|as they see fit|as they wish|as you like|"
      "as you wish|as needed|as required"), "?on|at|against", "?any|the|all", ("?"
      ANY_FOE "|anything"), "?in range|in sight", "=@pause"}, "fire at will"},
    {{"the|those|that|these|his|your|their",
      ("+pesky|damned|damn|bloody|blasted|wretched|nasty|annoying|infernal|darn|"
      "stupid|cheeky|evil|dastardly|advancing|approaching|oncoming|exposed|pinned|"
      "dug in|hostile|opposing|german|american|british|french|russian|blue|red|"
      "remaining|surviving|lurking|poor"), "=@foe"}, "the"},
    {{"enemys|opponents|hostile|german|blue|red|blues|reds|ur", "=@foe"}, ""},
    {{"1@foe", "!@verb", (UNIT_NOUN
      "|position|positions|of yours|of his|over there|ahead|opposite|in front|"
      "in front of them|to their front|to the front|again|once more")}, "%1"},
    {{"1@foe", "position|positions", "=@pause"}, "%1"},
    {{"either|marker|blind|contact|unit", "=@foe"}, ""},
    {{"1@foe", "tanks|guns|infantry|gun|tank|riflemen"}, "%1"},
    {{"1@foe", "?,",
      "?currently|sitting|hiding|lurking|dug in|over|that are|who are|which are",
      "at|in|on|by|near|behind|across|beyond|inside|next to|holding|crossing", "@site"},
      "%1"},
    {{"1@foe", "(", "?at", "@pair", ")"}, "%1"},
    {{"1@firing", "2?at|on", "3@foe", "to the|on the", "@way", "?flank"}, "%1 %2 %3"},
    {{"1@foe", "with|using", "?all", ("?" DETERMINER), "?main|machine",
      ("he|ap|guns|gun|rifles|muskets|mgs|weapons|cannon|shells|high explosive|"
      "everything"), "=@pause"}, "%1"},
    {{"1@foe", "?first|as first choice|as primary|by preference", "?,|(|-",
      "?or|and|but",
      ("if not possible|if that fails|if they cant|if you cant|if it cant|"
      "if out of range|if not in range|if not visible|if no los|if no shot|"
      "if they are dead|if theyre dead|if theyre gone|if they are gone|"
      "if they cant see them|if you cant see them|if theyre out of range|"
      "if they are out of range|if theyre out of sight|failing which|alternatively|"
      "secondary target|secondary|second choice|backup|back up target|fallback|"
      "alternate|alternate target"), "?,|:|then|is", "?@firing", "?at|on", "2@foe",
      "?)"}, "%1 else %2"},
    {{"1else|or|otherwise", "?@firing", "?at|on", "2@foe", "?instead", "?,", "if|when",
      ("?" THEY "|theyre|the first"),
      ("cant|cannot|are not|arent|not|no|out of range|out of sight|are out of range|"
      "need be|necessary|needed|that fails"),
      "*see|hit|reach|them|it|be|seen|possible|visible|in range|in sight|shot|los"},
      "else %2"},
    {{"1@foe", "first|as first choice|by preference", "=,|else|or|otherwise"}, "%1"},
    {{"else|otherwise|or", "@firing", "?at|on", "=@foe"}, "else"},
    {{"1@foe", "?,", "if|when|provided", ("?" THEY "|theyre|its"), "?are|is",
      ("can see them|can see it|in range|in sight|visible|within range|have a shot|"
      "have line of sight|have los|can hit them|can reach them|can reach")}, "%1"},
    {{"1@assaulting", ("?" UPON), "?the", "2@compass", "wall|side|face|door|gate|end",
      "of", "3@site"}, "%1 %3 %2"},
    {{"1@assaulting", "from|on", "?the", "2@compass", "?side", "3@target"}, "%1 %3 %2"},
    {{"1@assaulting", "to|toward|towards|for|in to", "=@target"}, "%1"},
    {{"1@own", "vs|v|versus", "=@foe"}, "%1 attack"},
    {{"?,", "going|passing|moving|coming|travelling|routing",
      "=via|by way of|through|by road|along"}, ""},

    {{"?,", "going|passing", "by", "=@site"}, "via"},
    {{"?,", "?going|coming", "round|around", "the corner", "=via"}, ""},

    /* A place that is named twice, or pointed back to. */
    {{(ONWARD), "1@site", "?,", "?and|but", "~stop|halt|stay", "?just|a little|a bit",
      "2?@length", "short of it|before it|short", "=@pause"}, "to %2 short of %1"},
    {{"@moving", ("*" PARTICLE), ("?" ONWARD), "1@site", "?,", "and|then|and then|to",
      "~occupy|enter|garrison|get inside|go inside|go in|get in|move in", "?it",
      "=@pause"}, "occupy %1"},
    {{"1@own", "to|>", "2@site", "?,", "and|then|and then",
      "~occupy|enter|garrison|get inside|go inside|go in|get in|move in", "?it",
      "=@pause"}, "%1 occupy %2"},
    {{"@moving", ("*straight|" PARTICLE), (ONWARD "|at"), "1@target", "?,",
      "and|then|and then|to",
      "2@assaulting", "it|them"}, "%2 %1"},
    {{(ONWARD), "1@site", "?,", "and|then|and then", "~cross|go over|get across", "it"},
      "over %1"},
    {{"toward|towards|at|on|up to|closer to", "1@foe", "2?,", "3and|then|and then",
      "4@firing", "?at|on", "them|it|em"}, "towards %1 %2 %3 %4 at %1"},
    {{"1@moving", "on|at|upon|against|up on|in on", "=@foe"}, "%1 towards"},
    {{"~cross|get over|get across|go over|go across", "?the river|the stream|the water",
      "at|by|via|over|using", "=@site"}, "cross"},
    {{"1@foe", "?,", "?with", "2@foe", "as|for", "?a|the",
      "secondary|backup|second choice|alternate|fallback", "?target"}, "%1 else %2"},
    {{"~cross|pass|go over", "1@site", "?,", "and|then", "~stop|halt", "2@length",
      "3@way",
      "of it"}, "head %2 %3 of %1"},
    {{"behind|beside|by|near|across|over|beyond", "1@site", "?,", "?on|to", "?the|just",
      "2@compass", "side|of it", "=@pause"}, "%2 of %1"},
    {{"1short of|before", "2@site", "?,", "on", "our|my|this|the near", "side"},
      "%1 %2"},
    /* Places. */
    {{"*.|,", "?on|along", "axis|axis of advance|route", "?:|is", "1@road"}, "along %1"},
    {{"*.|,", "?on|along", "axis|axis of advance", "?:|is", "=@way"}, ""},
    {{"*.|,", "route", "?:|is", "via|through"}, "via"},
    {{"!@start", "+.|,", "obj|objective", "?:|is", "=@site"}, "to"},
    {{"1@road|@way", "obj|objective", "?:|is", "=@site"}, "%1 to"},
    {{"1@moving|forward|onward|onwards", "+.|!", "=to|into|toward|towards"}, "%1"},
    {{"1@moving", "4?@own", ("2*" PARTICLE "|north|east|south|west"), "until|till|til",
      ("?they reach|it reaches|you reach|they get to|you get to|it gets to|they hit|"
      "you hit|reaching|they are at|they arrive at"), "3@site", "=@pause"},
      "%1 %4 %2 to %3"},
    {{"1@moving", "2?@own", "on|along|by|down|up", "?the", "road|street", "until|till|til",
      "3@site", "=@pause"}, "%1 %2 to %3 by road"},
    {{"1@moving", "2?@own", "until|till|til", "3@site", "on|along|by", "?the",
      "road|street", "=@pause"}, "%1 %2 to %3 by road"},
    {{"?the",
      ("line of|phase line|vicinity|vicinity of|area of|ivo|general direction of|"
      "direction of|objective at|village of|shelter of|safety of|region of|zone of"),
      "=@site"}, ""},
    {{(DETERMINER), "+@strange", "=@name"}, "the"},
    {{"?the", "near|nearest|nearer|this|our|my", "end|side|bank", "of", "=@site"},
      "short of"},
    {{"?the", "far|further|other|opposite|his|their|enemy", "end|side|bank", "of",
      "=@site"}, "beyond"},
    {{"?the",
      ("tree line|fringes|edges|border|outskirts|margin|boundary|verge|foot|base|bank|"
      "banks|shore"), "of", "=@site"}, "edge of"},
    {{"?the", "crest|summit|peak|heart|depths|interior", "of", "=@site"}, "middle of"},
    {{"on top of|up onto|up on to|atop", "=@site"}, "onto"},
    {{"a|the", "position|spot|point|place|location|ground|area",
      "=behind|near|beside|next to|just|in front of|by|at|on|between|short of|@length"},
      ""},
    {{"a|the", "position|spot|point|place|location|ground|area", "=@way"}, ""},
    {{"1@site",
      ("objective|obj|marker|area|itself|position|proper|ahead|up ahead|ahead of them|"
      "in front of them|in front|to their front|in front of you|over there|there"),
      "!of|@site"}, "%1"},
    {{"the|that|those",
      ("+little|big|old|small|nice|lovely|damned|damn|bloody|blasted|precious|handy|"
      "convenient|stone|vital|wretched|good old"), "=@site"}, "the"},
    {{"round|around|along|up|down|by|via", "the", "1@compass", "2side|edge|end", "of",
      "=@site"}, "to %1 %2 of"},
    {{(ONWARD), "1@site", "?,", "but|and", "dont|do not|not",
      "~cross|go over|go across", "?it", "=@pause"}, "to short of %1"},
    {{"on a|on", "bearing|heading|course", "?of", "=@way"}, ""},
    {{"?somewhere", "about|around|approximately|approx|near|round about", "=@pair"},
      ""},
    {{"1near|beside|behind|inside|outside", "of|from|to", "=@site"}, "%1"},
    {{"1@site", "?,", "?and", "ending|finishing|ending up|stopping", "at|on|in",
      "2@site"}, "%1 then %2"},
    {{"?the", "1@site", "2edge|near edge|side", "=@pause"}, "edge of %1"},
    {{"1@site", "wall|gate|door|corner|edge", "=at"}, "%1"},
    {{"1@site", "2@compass", "edge|side|end", "=@pause"}, "%2 edge of %1"},
    {{("just inside|just into|just within|well into|deep into|deep in|right into|"
      "right onto|further into|deeper into|in among|among|amongst"), "=@site"}, "into"},
    {{"?up", "adjacent to|close by|hard by|right by|nearby|next|up next to|level with",
      "=@target"}, "next to"},
    {{"a little|a bit|a little bit|slightly|a touch|a tad|immediately|somewhat",
      "=short of|behind|before|beyond|past|in front of"}, ""},
    {{"a little|a bit|slightly|a touch|immediately", "1@way", "of"}, "%1 of"},
    {{"within", "1@length", "of"}, "%1 short of"},
    {{"1@length", "2@way", "from", "=@site"}, "%1 %2 of"},
    {{"straight|right", "=@way"}, ""},
    {{"1@moving", "from", ("?" OWNING "|the"), "current|present|start|starting",
      (POSITION)}, "%1"},
    {{"1@length", "2@way", "?,", "toward|towards|in the direction of", "@target"},
      "%1 %2"},
    {{"1@way", "2@length", "?,", "toward|towards|in the direction of", "@target"},
      "%1 %2"},
    {{"1@moving", "2@way", "?,", ("3" ONWARD), "4@site", "?,", "?by|for", "5@length",
      "=@pause"}, "%1 %5 towards %4"},
    {{"toward|towards", "1@target", "?,", "?by|for", "2@length", "=@pause"},
      "%2 towards %1"},

    /* Roads. */
    {{"~stay on|keep to|stick to|use|take|follow|get on|keep on|get onto", "1@road",
      "?,", "and|to", "2@moving"}, "%2 along %1"},
    {{"~stay on|keep to|stick to|use|keep on", "1@road", ("=" ONWARD "|@way")},
      "move along %1"},
    {{(ONWARD), "1@site", "?,|(|and|but",
      "~stay on|keep to|stick to|use|take|follow|keep on|by|via|on|along", "@road",
      "?all the way|the whole way", "?)"}, "to %1 by road"},
    {{"~stay on|keep to|stick to|keep on", "1@road", "?,", "and", "2@moving", "3?@way",
      "4@length"}, "%2 %3 %4 along %1"},
    {{"with|in", "the road", "=@end"}, "by road"},
    {{"road move|road march"}, "move by road"},
    {{("cross country|across country|over open ground|across the open|"
      "across the fields|across open ground|on foot")}, ""},
    {{"1advance|advances|push|pushes|forward", "2?@length", "up|down|along|on|in",
      "the|my|our", "left|right|middle|centre|center", "?flank|side|wing", "3?@length",
      "=@pause"}, "%1 %2 %3"},
    {{"a little|a bit|a short way|slightly|a touch", "?,", "?say|about|by|just",
      "=@length"}, ""},
    {{"up on|out on|over on|up at|over at|out onto", "=@site"}, "on"},
    {{"1@verb", "-|:|="}, "%1"},
    {{"1@moving",
      "+on|over|along|off|out|round|around|across|right|all the way|back on", ("="
      ONWARD "|@way")}, "%1"},
    {{"?,", "and|then|and then",
      ("?~carry on|continue|go on|keep going|press on|push on|from there|after that|"
      "next"), "?on|onward|onwards", "to|toward|towards", "=@site"}, "then"},
    {{NULL}, NULL},
};
/* clang-format on */
