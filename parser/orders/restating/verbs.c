/* Rewrites of the verb: its synonyms, and a light verb with a noun, as in "launch an
 * assault". */
#include "parser/orders/frame/classes.h"
#include "parser/orders/restating/rewrite.h"

#define LIGHT                                                                          \
    "~make|do|take|give|launch|mount|begin|start|conduct|perform|carry out|put in|"    \
    "go in for|have|try|attempt|execute|deliver|press|press home|continue|resume|"     \
    "commence|lead|roll for|roll"
#define SHOTS                                                                          \
    "fire|shot|shots|round|rounds|shell|shells|volley|volleys|salvo|burst|bursts|"     \
    "lead|pop|crack|pot shot|pot shots|barrage|broadside|he|ap|high explosive|"        \
    "musketry|firing|shooting"
#define GIVING                                                                         \
    "~put|pour|pump|lay|lay down|put down|bring|direct|concentrate|focus|take|"        \
    "have|give|send|lob|throw|drop|loose|loose off|let off|rain|unleash|open|"         \
    "provide|deliver|make|do|shift|switch|keep up|fire|shoot|get|continue|resume|"     \
    "commence"

/* clang-format off */
const struct rewrite rewrites_of_verbs[] = {
    /* What is done first in order to do something else. */
    {{("~fix bayonets|get up|stand up|saddle up|wake up|hurry up|turn|turn round|"
      "turn around|rotate|swivel|take aim|aim|start up|start engines|load up|steady|"
      "get a grip|stop messing about"), "and|,|to|&", "=@verb"}, ""},
    {{"~get|break|take", "?out", ("?" DETERMINER), "shovels|spades|entrenching tools",
      "?out", "?and|,", "?~dig in|dig"}, "dig in"},
    {{"@moving", ("*" PARTICLE), ("?" ONWARD), "and|&",
      "=occupy|enter|garrison|take|seize|secure|capture|hold|defend|cross"}, ""},
    {{"1seize|take|capture|secure|occupy|seizes|takes|captures|secures|occupies",
      "and|&", "~hold|secure|defend", "=@site"}, "%1"},
    {{"1@firing", "?at|on", "?,", "and|then|and then|&", "2@assaulting", "3@target"},
      "fire at %3 and %2 %3"},
    /* Overwatch, smoke and facing, whose nouns decide the order whatever the verb. */
    {{("~go|get|set|set up|stay|remain|stand|sit|be|provide|establish|take up|take|"
      "assume|maintain|keep|enter|switch|hold|adopt|put|wait"), "?to|into|on|in|onto",
      "?a|an", "over watch", "?position|positions|mode|duty"}, "overwatch"},
    {{"set|put|place|keep|leave", "1@own", "to|into|on|in|onto", "over watch"},
      "%1 overwatch"},
    {{"~come off|go off|drop|leave|get off|stand down from|off", "over watch"},
      "cancel overwatch"},
    {{"@start", "?set|set up|put", "1over watch|dig in|hold|hold fire|fire at will",
      "for|on", "2@own", "=@end"}, "%2 %1"},
    {{"in|into|to|on", "over watch"}, "overwatch"},
    {{"~cover|watch|guard", "1@target", "?,", "?on|in|from|with", "over watch"},
      "overwatch covering %1"},
    {{"over watch", "?,", "and|to", "~cover|watch|observe|guard|keep an eye on",
      "=@target"}, "overwatch covering"},
    {{"~keep a look out|keep watch|over watch", "?,", "and", "@firing", "?at|on",
      "anything|anyone|anybody|whatever|whoever", "*@detail", "=@pause"}, "overwatch"},
    {{"@may-watch", "and", "~watch for|watch out for|look out for|keep a look out",
      "@aim"}, "and overwatch"},
    {{"opportunity fire|reaction fire|op fire"}, "overwatch"},
    {{("~request|pop|lay|lay down|put|put down|drop|fire|throw|make|deploy|place|"
      "shoot|lob|launch|use|create|give me|blow"), "?down", ("?" DETERMINER), "smoke|smoke screen", "?screen|shells|rounds|grenades|round|shell", "?down"},
      "smoke"},
    {{"@start", "1smoke|fire", "2+@detail", "from|by", "3@own", "=@end"}, "%3 %1 %2"},
    {{"?@length|a|a few", "round|rounds|shell|shells", "?of", "=smoke"}, ""},
    {{"smoke", "screen|shells|rounds|off|out|up|over"}, "smoke"},
    {{"~screen|blind|mask|cover|obscure", "1@target", "with|in|using", "smoke"},
      "smoke %1"},
    {{"~turn|rotate|swivel|pivot|wheel|swing|spin|come about|orient|reorient",
      "?round|around|about", ("?" THEM), "?to|and|so as to", "~face"}, "face"},
    {{"~turn|rotate|swivel|orient|reorient|point|angle", "?round|around", ("?" THEM),
      "to|toward|towards|at", "!@verb"}, "face"},
    {{"~turn|rotate|swivel|orient|reorient|point|look", "?round|around",
      "!left|right|back",
      "1@way", "=@pause"}, "face %1"},
    {{"1@own", "~look", "toward|towards", "=@target"}, "%1 face"},
    {{"so|so that", "theyre|they are|its|it is|they|it", "~face"}, "to face"},
    {{"turn|rotate|point|angle|orient|face", "1@own", "?round|around",
      "?to face|to|toward|towards|at|facing"}, "%1 face"},
    {{"?~keep|turn|present|point|angle|swing|show|with", ("?" DETERMINER),
      ("front|fronts|front armour|front armor|frontal armour|frontal armor|nose|noses|"
      "hulls|hull"), "to|toward|towards|at|facing|pointing at|pointed at"}, "face"},
    {{"~change|set", ("?" OWNING), "facing|front", "to"}, "face"},
    {{"~face", "?to|toward|towards", "the enemy|the front|front", "=@pause"},
      "face forward"},

    /* Which targets to prefer. */
    {{"~prefer|prioritise|prioritize|shoot|shoot at|fire at|target|engage|go for",
      "?the|enemy", "1@kind", "over|before|in preference to|ahead of", "?the|enemy",
      "@kind|anything else|everything else", "=@end"}, "prefer %1"},
    {{("~go for|go after|target|shoot|shoot at|fire at|fire on|hit|engage|pick|"
      "pick off|kill|take out|aim for|aim at"), "?the|any|his|their", "?enemy",
      "1@kind",
      ("first|as a priority|by preference|for preference|in preference|preferably|"
      "where possible"), "=@end"}, "prefer %1"},
    {{"?~give|set", ("?" OWNING),
      ("priority target|priority targets|target priority|priority|preference|"
      "preferred target|preferred targets|target preference"),
      "?is|are|to|for|on|:|-|=", "?the|any|his|their", "?enemy", "1@kind"},
      "prefer %1"},
    {{"~focus|concentrate", "on", "?enemy", "1@kind", "=@end"}, "prefer %1"},
    {{"1@named", ",|:|-", "?enemy", "2@kind", "is|are", (OWNING "|the"), "?top|first",
      "priority|priority target|priority targets"}, "%1 prefer %2"},
    {{"armoured|armored", "targets|vehicles|units"}, "tanks"},
    {{"~prefer|prioritise|prioritize|favour|favor",
      "?shooting|targeting|to target|to shoot|to engage|hitting", "?the|any|his|their",
      "?enemy", "1@kind", "?targets|as targets|as a target|first"}, "prefer %1"},

    /* Fire. */
    {{"~pick|choose|select|find", ("?" OWNING), "?own", "targets|target", "=@pause"},
      "fire at will"},
    {{("weapons hot|guns free|cleared hot|free to engage|free to fire|engage freely|"
      "open season")}, "fire at will"},
    {{"~let", "1@target", "have it"}, "fire at %1"},
    {{"~let", "1@target", "have", (DETERMINER), (SHOTS)}, "fire at %1"},
    {{"~pour|pump", "it", (UPON), "=@foe"}, "fire at"},
    {{"~give", "1@target", ("?" DETERMINER), "?@strange", (SHOTS
      "|both barrels|pasting|pounding|hosing|whiff of grapeshot")}, "fire at %1"},
    {{"~give", "1@foe", "hell|what for|the works|the lot|everything|all",
      "?youve got|theyve got|its got|you have|they have|it has|you got|weve got",
      "=@pause"}, "fire at %1"},
    {{(GIVING), "?all", ("?" DETERMINER "|a few|a bit of|a load of|2"),
      ("?suppressing|covering|suppressive|heavy|rapid|good|quick|direct|more|"
      "withering|rifle|mg|machine gun"), (SHOTS), "?down|off|to bear", (UPON)},
      "fire at"},
    {{"~fire|shoot|train|turn|use|bring|aim|point|unload|empty", "?with", "?all", ("?"
      DETERMINER), "?main|big|machine",
      "gun|guns|cannon|cannons|rifles|muskets|weapons|mgs|mg|everything|75s",
      "?to bear", (UPON), "=@target"}, "fire at"},
    {{("~neutralise|neutralize|eliminate|deal with|take care of|wipe out|smash|waste|"
      "wreck|finish|silence|clobber|whack|take down|polish off|see off|sort out"),
      "=@foe"}, "engage"},
    {{"~light|shoot|brew|blow|hose|brass|pin|knock|take|pick|finish|mow|gun|soften",
      "1@foe", "up|down|out|off|away|to bits|to pieces"}, "engage %1"},
    {{"~keep", "1@foe", "pinned|pinned down|suppressed|under fire|heads down"},
      "fire at %1"},
    {{"@firing", "?,", "target", "?=|:|is", "=@foe"}, "fire at"},
    {{"~switch|shift|change", "target|targets|aim", "to|onto"}, "fire at"},
    {{(GIVING), ("?" DETERMINER), "+@strange|harassing", "fire", (UPON)}, "fire at"},
    {{"1@own",
      ("!~expect|await|plan|prepare|fake|save|keep|dodge|survive|fear|need|want|"
      "deserve|miss|receive|suffer|draw|waste|withhold"), "@goes|try|chance|risk",
      "?off|out|down", "a|an|some|a few|another|2", "?@strange|quick|long", (SHOTS),
      "at|on|into", "=@target"}, "%1 fire at"},
    {{"~have a go|have a crack|have a bash|have a blast", "at", "=@foe"}, "engage"},
    {{"~bring|take|put|place|keep", "1@target", "under", "?@strange", "fire"},
      "fire at %1"},
    {{"~attack|engage|hit|harass|suppress|pin|pin down", "1@target", "with|by",
      "?@strange", "fire|shooting|gun fire|musketry"}, "fire at %1"},
    {{"~attack|engage|hit", "with|by", "fire", "=@target"}, "fire at"},
    {{"1@own", ",|:|-", "2@foe", "+,|-", "3@firing|assault|charge", "=@end"},
      "%1 %3 %2"},
    {{"1@own", "2@foe", "+,|-", "3@firing|assault|charge", "=@end"}, "%1 %3 %2"},
    {{"~take aim|aim|draw a bead|sight", "at|on", "1@target", "?,", "and|then",
      "@firing", "=@pause"}, "fire at %1"},
    /* Assaults. */
    {{"~throw|chuck|hurl|fling|launch|unleash", "1@own", "at|against|upon", "=@target"},
     "%1 assault"},
    {{(LIGHT), ("?" DETERMINER), "?@strange|close|bayonet|final|second",
      "assault|charge", "?home", ("?" UPON "|of"), "=@target"}, "assault"},
    {{(LIGHT), ("?" DETERMINER), "?@strange", "attack", ("?" UPON), "=@target"},
      "attack"},
    {{"~go in|get in|move in|close in|wade in|go|attack|pile in",
      "with the bayonet|with bayonets|with cold steel|hand to hand|for the kill", ("?"
      UPON "|with")}, "assault"},
    {{("~get stuck into|get stuck in to|get stuck in with|pile into|wade into|"
      "tear into|slam into|crash into|smash into|get to grips with|close and destroy|"
      "close in and assault|storm into|charge down|charge into|fall upon|overwhelm|"
      "ram|run over|run down"), "=@foe"}, "assault"},
    {{"?~go|get|move|enter|engage|fight|close", "?into|in|to",
      "close combat|hand to hand|hand to hand combat|melee|close quarters|cc|h2h",
      "with|against|vs"}, "assault"},
    {{"~attack|engage|fight|hit|take|clear|carry|go for", "1@target",
      ("in close combat|in melee|hand to hand|in hand to hand|with the bayonet|"
      "with bayonets|with bayonet|at bayonet point|at the point of the bayonet|by storm|by assault|"
      "with cold steel")}, "assault %1"},
    {{"@start", "send|throw|put|order", "1@own", "in", "to|and", "=@assaulting"}, "%1"},
    {{"1@assaulting", "?in", "and|to",
      "~take out|kill|destroy|finish off|wipe out|clear out|drive off|hit|attack",
      "=@target"}, "%1"},
    {{"@moving", "?in|up", "and|to", "=@assaulting"}, ""},
    {{"?~make", "?an", "~attack", "in close combat|in melee|hand to hand", ("?" UPON),
      "=@target"}, "assault"},
    {{"1@own", "?,", "cold steel|bayonets", "on|for|into|against", "=@foe"},
      "%1 assault"},
    {{"1@assaulting", "?straight", "up|down|along", "@road", "at|into|against",
      "=@foe"},
      "%1"},
    {{"1@assaulting", "2@target", ",|-", "@assaulting", "=@end"}, "%1 %2"},
    {{"close", "=@assaulting"}, ""},
    {{"~have a go|have another go|have a try|have a crack", "at", "=@ing"}, ""},
    {{"~go in", "against"}, "assault"},

    /* Staying, digging in, rallying and forming up. */
    {{"~dig", "?inn|im|un", "=@end"}, "dig in"},
    {{"~change|switch|alter", "the|their|its|your", "formation", "to|into", "?a",
      "1@formation"}, "form %1"},
    {{"change|switch|alter", "?the", "formation", "of", "1@own", "to|into", "?a",
      "2@formation"}, "%1 form %2"},
    {{"~keep", (OWNING), "powder dry|guns silent|guns quiet|weapons silent"},
      "hold fire"},
    {{"~go firm"}, "hold"},
    {{"@moving", "and", "~sit|stand|wait|stay|park|stop|halt", "=@place"}, "head"},
    {{"~sit|stand|stick|pop|plonk|set|place", "1@own", "=@place"}, "send %1"},
    {{("~rv|rendezvous|assemble|gather|muster|meet|meet up|form up|concentrate|regroup|"
      "take post|end up|finish up|arrive"), "=at|on|in", "!@formation", "1@place"},
      "head %1"},
    {{"~dig|make", "?a|some", "trenches|trench", "!@set-up"}, "dig in"},
    {{("~hunker down|get down|take cover|go to ground|settle in|settle down|rest|"
      "rest in place|stop"), "and", "=dig|digs|entrench"}, ""},
    {{"~press|push|keep up|carry on|carry on with|continue with|press on with", (OWNING
      "|the"), "advance|march|move|movement"}, "advance"},
    {{"~take|seize|secure|reach|get to|capture", "1@site", "by", "=@ing", "@moving",
      "?up|down|along|on", "@road"}, "move to %1 by road"},
    {{"~dig", "1@own", "in"}, "%1 dig in"},
    {{"~dig", ("?" THEM), "in", "?deep|deeper|hard"}, "dig in"},
    {{"~dig|prepare|build|make|scrape|construct", ("?" THEM), ("?" DETERMINER),
      "?defensive",
      ("fox holes|fox hole|shell scrapes|slit trenches|holes|defences|defenses|"
      "entrenchments"), "!@set-up"}, "dig in"},
    {{"~entrench", (THEM "|" OWNING), ("?" POSITION)}, "dig in"},
    {{"~fortify|improve", (OWNING "|the"), "?current", (POSITION)}, "dig in"},
    {{"get dug in|gets dug in|digging"}, "dig in"},
    {{"~maintain|keep|hold|stand|retain|defend|remain|stay|wait|rest", "?in|at|on", ("?"
      OWNING "|the|this|that"), "?current|present|same|existing|original", (POSITION),
      "!of|@site"}, "hold"},
    {{"?~stay|remain|keep|stand|hold|sit|be|is|are",
      "stationary|stopped|static|motionless|immobile|idle|halted"}, "hold"},
    {{"1@verb", "?right|exactly|just", "?at|in|on", ("?" OWNING "|the|this"),
      "current|present|same|existing", (POSITION)}, "%1"},
    {{"1dig in|digs in|entrench|entrenches", "at|in|on", (OWNING "|this"), (POSITION)},
      "%1"},
    {{"right|exactly|just", "=where|there|here"}, ""},
    {{"where", (THEY), "?currently|now", "are|is|stand|stands|r", "?now|at|standing"},
      "where they are"},
    {{("~stay down|keep down|keep low|stay low|lie down|lie flat|lie still|"
      "stay under cover|stay concealed|remain concealed|stay out of sight|"
      "keep out of sight"),
      "=and stay quiet|and keep quiet|and hold fire|and dont fire|and dont shoot"},
      "hold"},
    {{"~break off|disengage|pull out|withdraw|fall back|get out|break away|back out",
      "?of|from", "the|this|that", "attack|assault|melee|fight|combat|engagement"},
      "break off"},
    {{(LIGHT), ("?" DETERMINER), "rally", "?test|check|roll|attempt"}, "rally"},
    {{"~rally|pull", ("the men|the troops|" THEM), "?together"}, "rally"},
    {{("~get|go|move|deploy|form|form up|reform|re form|shake out|spread out|extend|"
      "change|switch|shift|draw up|close up|fall in|fall|adopt|assume|make|take|stay|"
      "remain|be"), ("?formation|" THEM), "?into|in|to|as", "?a|an",
      ("?attack|march|marching|assault|firing|battle|hollow|skirmish|single|extended|"
      "tight|defensive"), "1@formation", "?of march|of attack|abreast|of battle",
      "=@pause"}, "form %1"},
    {{"?in|into", "?a|an", "attack|march|marching|assault|firing|battle|hollow",
      "1@formation"}, "in %1"},
    {{"1@formation", "of march|of attack|of battle|abreast|of companies|of divisions"},
      "%1"},
    {{"form|put|get|deploy|draw up", "1@own", "?up", "into|in", "?a", "2@formation"},
      "%1 form %2"},
    {{"1@own", "?back", "into|in|to", "?a", "2@formation"}, "%1 form %2"},
    {{"~form", "?up", "?a", "1@formation", "against|to receive|to meet|to repel",
      "@aim"}, "form %1"},

    /* Transport. */
    {{"~climb|jump|hop|get|load|pile|clamber|go|ride|mount up|load up|embark",
      "?back|up", "aboard|on board|onto|into|in|on", "1@own"}, "mount %1"},
    {{"~climb|jump|hop|get|pile|bail|unload|come|step|dismount", "?down",
      "out of|off|off of|from|out from", "@own"}, "dismount"},
    {{"~get|bail|climb|hop", "out|down", "of|from", ("?" DETERMINER),
      "trucks|truck|vehicles|transport|transports|lorries|half tracks"}, "dismount"},
    {{"1@own",
      ("~pick up|collect|load|load up|carry|take on|hitch up|hook up|limber up|limber|"
      "hitch"), "2@own"}, "%1 tow %2"},
    {{"load|put|get|embark|hitch|hook|limber", "?up", "1@own", "?up",
      "onto|into|in|on|aboard|to|behind", "2@own", "=@pause"}, "%2 tow %1"},
    {{"@own", "~drop off|drop|unload|unhitch|unhook|unlimber|let out|set down",
      "1@own"}, "%1 dismount"},
    {{"@start", "unload|drop off|unhook", "1@own"}, "%1 dismount"},
    {{"~pick up|grab|collect|get|loot|seize|secure|lift|snatch|retrieve|recover|take",
      ("?" DETERMINER), "treasure|loot|gold|chest"}, "take treasure"},
    {{"cancel|scrap|drop|delete|remove|clear|forget|scratch|undo",
      "?the|my|all|all the|any", "?previous|last|earlier", "order|orders", "for|to|of",
      "1@own"}, "%1 cancel"},
    {{"cancel|scrap|undo", "1@own", "order|orders"}, "%1 cancel"},

    /* Set-up. */
    {{"@edge", "?i|we|ill|well|id", "?will|would",
      ("~choose|pick|take|want|like|prefer|select|have|go for|go with|opt for|"
      "come on from|come in from|enter from|start on|start from|deploy on|set up on|"
      "defend|attack from|give me|use"), "?the", "1@compass", "?table",
      "?edge|side|end", "?of the table|of the board|of the map"}, "edge %1"},
    {{"@edge", "@start", "?my|our", "?table", "edge|side", "will be|is|:|-", "?the",
      "1@compass", "?one"}, "edge %1"},
    {{"@edge", "@start", "?the", "1@compass", "?table", "?edge|side",
      "?of the table|of the board", "?for me|it is|is mine|please", "=@end"},
      "edge %1"},
    {{"@set-up", "@clause",
      ("run|stick|plonk|string|stretch|erect|construct|site|position|put up|put down|"
      "lay down|install|place|lay|dig|build|put|add"), "?a|the|my|some|our|another",
      "?line of|belt of|stretch of|length of|row of|wall of",
      "1wire|barbed wire|trench|sand bags|bunker"}, "place %1"},
    {{"1wire|trench|sand bags|bunker", "@set-up",
      "~line|belt|go|run|stretch|will go|should go|will be|is|are|to go"}, "%1"},
    {{"1@pair", "?,", "running|going|stretching|across|through|over", "to", "2@pair",
      "@set-up"}, "%1 to %2"},
    {{"@set-up", "?the|my", "first|1st", "objective|obj"}, "objective 1"},
    {{"@set-up", "?the|my", "second|2nd", "objective|obj"}, "objective 2"},
    {{"@set-up", "1objective|obj", "2@any", "~go|will go|should go|is|will be|to go"},
      "%1 %2"},
    {{"1wire|trench|sand bags", "?:|from", "2@pair", "-", "3@pair"}, "%1 %2 to %3"},
    {{"1wire|trench|sand bags", "between", "2@pair", "and|&", "3@pair"}, "%1 %2 to %3"},
    {{"@set-up", "~hold|keep|leave|put|place", "1@own", "?back",
      ("in reserve|as a reserve|as reserve|as reserves|in reserves|off table|"
      "off the table|off board|off the board")}, "%1 reserve"},
    {{"@set-up", "?~stay|remain|wait|start|be|is|are|go|hold|held|kept|keep", "?back",
      ("in reserve|as a reserve|as reserve|in reserves|to reserve|off table|"
      "off the table|off board|off the board")}, "reserve"},
    {{"@set-up", "1@own", "~arrive|come on|come in", "?later|from reserve|as reserves",
      "by|via|on|along|down|up", "=@road"}, "%1 reserve by"},
    {{"reserve", "?,|and", "~arrive|come on|come in|enter|come",
      "by|via|on|along|down|up"}, "reserve by"},
    {{"@set-up", "1@own",
      ("~start|begin|wait|lie|lurk|sit|stand|is|are|be|set up|deploy|hide|"
      "lie in wait|take up position|take post"), "?off|out|the game|the battle",
      "?hidden|concealed|in ambush|in hiding|dug in up", "=@place"}, "%1 deploy"},
    {{"@set-up", "1@own", "hidden|concealed|in ambush", "=@place"}, "%1 deploy"},
    {{"@set-up", "@start", "place|conceal|site|post|set|start|drop|stick|plonk",
      "1@own"}, "%1 deploy"},
    {{"@set-up", "?,", "hidden|concealed|in ambush", "=@pause"}, ""},

    /* Moving. Haste is asked about, unless the verb says if it is a run or a march. */
    {{"1@own", "?go|goes|@moving", "2*@detail", "?,", "with|by|in|at|using|on", "?a",
      "forced march|force march"}, "%1 force march %2"},
    {{"@moving", "1@own", "2*@detail", "?,", "with|by|in|at|using|on", "?a",
      "forced march|force march"}, "%1 force march %2"},
    {{"~get off|move off|come off|back off|leave", "@site|the road", "?,|and",
      "?@moving", "1@length", "?to the", "2@way"}, "move %1 %2"},
    {{"@clause", "bring|get|pull|move|take", "1@own", "out of", "=@site"}, "%1 leave"},
    {{"1@own", "out of", "=@site"}, "%1 leave"},
    {{"@clause", "@moving", "1@own", ("*" PARTICLE), "to|and",
      "join|rejoin|link up with", "=@own"}, "%1 follow"},
    {{"~close on|close in on|close up on|approach", "=@foe"}, "move towards"},
    {{"1@length", "on|against|nearer to", "=@foe"}, "%1 towards"},
    {{"?~do|make|conduct", "?a", "forced march|force march"}, "force march"},
    {{"~make|begin|start|continue|resume|conduct", (DETERMINER),
      "?general|steady|cautious|slow", "1advance|move|march|push|retreat"}, "%1"},
    {{"~tuck in|fall in", "behind", "=@own"}, "follow"},
    {{("~take cover|take shelter|shelter|seek cover|find cover|get into cover|"
      "get in cover|go to ground|hole up|hunker down|take up residence|set up shop|"
      "barricade themselves|duck"), "=in|inside|into|within", "@any"}, "occupy"},
    {{("~take cover|take shelter|shelter|seek cover|find cover|get into cover|tuck in|"
      "tuck themselves in|duck|go hull down|get hull down"), "=behind|at|by|on"},
      "move"},
    {{"~take up|take|assume|occupy|find|establish|get into|move into|set up",
      "?a|an|their|new", "?firing|defensive|blocking|good|hull down|new|fire",
      "position|positions", "=@place"}, "move"},
    {{"~go|move|get|head|step|pile|duck", "inside|in side|indoors|within", "=@site"},
      "occupy"},
    {{("~line|reach|gain|man|go reach|arrive at|arrive to|go and get|get hold of|"
      "take control of|take possession of|retake|recapture|make|reinforce"), "=@site"},
      "move to"},
    {{"~relieve|replace|take over from|take the place of", "1@named"},
      "move to where %1 is"},
    {{"~take", "their|its|his", "place", "=at|in|on", "=@place"}, "move"},
    {{"@start", "1@named", "2+@detail", "?,", "?and", "3@own", "~take", "their|its|his",
      "place", "=@pause"}, "%1 %2, %3 move to where %1 is"},
    {{"@moving", ("*" PARTICLE), "to|and|in",
      "~support|support of|reinforce|help|assist|back up|join", "=@own"}, "follow"},
    {{"~go for|go after", "=@site"}, "take"},
    {{("~fall in|tuck in|keep|stay|stick|form up|come|follow on|follow up|"
      "follow along|follow close|follow closely"), "?close|right", "behind|after",
      "=@own"}, "follow"},
    {{("~link up with|join up with|meet up with|rejoin|shadow|tail|stick close to|"
      "keep close to|keep pace with|stay near|stay next to|advance with|"
      "tag along behind|stick to|close up on|close up to|close up with"), "=@own"}, "follow"},

    /* Any other verb that carries a unit along a path is a way of moving. */
    {{"1@own",
      ("!~glance|gaze|stare|squint|gesture|nod|feint|bluff|lean|tilt|swivel|call|"
      "radio|speak|yield|object|defer|stick|cling|attend|close|next|adjacent|near|"
      "nearer|look|aim|point|peer|listen|signal|talk|report|respond|react|surrender|"
      "adjust|traverse|wave|shout|spray|belong|rum|ran|went|came|fell|fled|drove|rode|"
      "got|gone|back|en route|prior|due|welcome|eyes|roads|hail|fier|fir|frie"),
      "@goes", "?it|their way|its way|out", "=@path"}, "%1 head"},
    {{"@clause",
      ("trundle|shove|shunt|nudge|throw|chuck|stick|ease|inch|edge|shift|"
      "steer|direct|dispatch|despatch|order|take|lead|slip|work|transfer|post|plonk|"
      "bump|wheel"), "1@own", "=@path"}, "send %1"},
    {{NULL}, NULL},
};
/* clang-format on */
