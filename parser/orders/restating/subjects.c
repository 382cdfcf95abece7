/* Rewrites of all that comes before the verb: who is meant, and in what voice. */
#include "parser/orders/frame/classes.h"
#include "parser/orders/restating/rewrite.h"

#define BE                                                                             \
    "is|are|be|to be|is to be|are to be|will be|shall be|should be|must be|can be|"    \
    "get|gets"
#define SAME                                                                           \
    "too|as well|also|likewise|ditto|same|the same|do the same|does the same|"         \
    "do likewise|does likewise|does too|do too|do so too|same thing|"                  \
    "do the same thing"

#define OBLIGED                                                                        \
    "be grateful if|be most grateful if|be obliged if|be much obliged if|be glad "     \
    "if|appreciate it if|appreciate if|like it if|love it if|prefer it if"

/* clang-format off */
const struct rewrite rewrites_of_subjects[] = {
    /* Asking for the chances. */
    {{"@start",
      ("?what are|whats|what is|what would be|give me|can i have|can i get|show me|"
      "tell me"), "?the|my|our", "odds|chances|chance", "?of|for|if|on|that|when",
      "?i|we", "!like", "=@any"}, "odds"},

    /* Calls on the radio. */
    {{"all|every",
      ("stations|call signs|elements|sub units|teams|hands|ranks|my men|my guys|"
      "my forces|of them|of my stuff")}, "everyone"},
    {{"=the lot of you|whole|entire|the whole|the entire|my whole|my entire|our whole|our entire",
      "@whole"}, "everyone"},
    {{"@start", "@whole", "?,|:|-", "=@verb|will|shall|to|is to|are to|forward"},
      "everyone"},
    {{"@start", "1@moving|halt|have|let", "@whole"}, "%1 everyone"},
    {{"1@own", "?,", "this is", "!not|for", "@any", "?@detail", ",|.|:"}, "%1,"},
    {{"@start", "1@own", "?, listen up", "+.|!"}, "%1,"},
    {{"@start", "@strange|@number", "?actual", "to", "1@own", ",|:"}, "%1,"},
    {{("contact front|contact|be advised|listen up|orders follow|new orders|"
      "fire mission|fire order|your orders are to|your orders are|msn|mission :|your mission is to|"
      "your task is to"), "?,|:"}, ""},

    /* Clauses that tell why, or what else is done in the same turn. */
    {{"1@foe", "2+@detail", ",", "5?so", "3@own", "?will|can|should|must", "4@verb",
      "?at|on", "them|em"}, "%1 %2, %5 %3 %4 %1"},
    {{"@start",
      ("to|in order to|so as to|hoping to|since|because|as|seeing as|given that|"
      "now that"), "!@site", "!@own", "!soon|long|far|for|the turn|they|he|you", "@aim",
      ",", "=@own"}, ""},
    {{"@start", "while|whilst|as|meanwhile", "1@own", "2@verb", "3*@detail", ",",
      "=@own"}, "%1 %2 %3,"},
    {{"@start", "?after|while", "=@ing", "1@moving|staying|holding|remaining|standing",
      "2*@detail", "?,", "3@own", "?will|then", "4@verb"}, "%3 %1 %2 and %4"},
    {{"@start", "1@own", "2@firing|assault|assaults|charge|charges", "3+@detail",
      "after|having", "4@moving", "5+@detail", "=@end"}, "%1 %4 %5 and %2 %3"},
    {{"before", "=@ing", "1@firing|assaulting|charging"}, "then %1"},

    /* Openings. */
    {{"@start", "as for|for", "1@own", "?,|:|-", "?i|ill|i will|we|well|im", "2@verb",
      "them|it"}, "%2 %1"},
    {{"@start", ",|-|:"}, ""},
    {{"@start", "1@request"}, "%1"},
    {{"@start", "1@own", "?need to|needs to|must|have to|has to", "get to|be at",
      "2@site", ",", "so|so please", "?have them|let them", "3@moving", "?them|it",
      "?there", "=@end"}, "%1 %3 to %2"},
    {{"@start", "it would be|itd be|it is|its", "?probably|really|very",
      "good|great|nice|best|better|safest|wise|wisest|lovely|grand|helpful|ideal",
      "if|for|that", "1@own", "?could|would|were to|to"}, "%1"},
    {{"@start", "i|we", "do not|dont", "want", "1@own", "to|doing", "?do", "anything",
      "=@pause|this turn"}, "%1 hold"},
    {{"@start", "for|on|as", "my|our", "first|opening", "move|turn|go", "?,",
      "=i|id|ill|we|lets"}, ""},
    {{"@start", "i|id|we|wed|i would|we would", "?quite|really|rather|very much",
      "like to see|want to see|love to see|like|wish that", "=@own"}, ""},
    {{"@start", "i|we", "think|feel", "that", "1@own", "=should|must|had better"}, "%1"},
    {{"@start", "1get|send|move|bring|have", "those|these", "=@kind"}, "%1 the"},
    {{"@start", "we|i", "should|had better|ought to", "?probably|really|now",
      "=get|send|move|have|bring|put", "1@any", "=@own"}, "%1"},
    {{"@start", "lets|let us|ill|i will", "try", "having|getting", "=@own"}, ""},
    {{"@start", "can|could|would|will|may|might", "1@own", "!reach|see|hit|get",
      "2*@any", "please|pls|plz|kindly"},
      "%1 %2"},
    {{"@start", "can|could|may|might", "i|we", "=@verb", "1+@any", "please|pls|plz"},
      "%1"},
    {{"!@start", "?,", "would you|will you|could you|can you|wont you", "=@end"}, ""},
    {{"@start", "fix bayonets|load up|start engines|saddle up", ",|-|:", "=@own"}, ""},
    {{"!@start", "@length", ")", "=@own"}, ","},
    {{"@start", "please", "can|could|may", "=@own"}, ""},
    {{"@start",
      ("nothing for it|nothing fancy|nothing clever|nothing special|no messing about|"
      "here goes|please|pls|plz|kindly|ok|okay|k|so|and|then|also|now|next ,|finally|"
      "meanwhile|right ,|righto|right o|right then|alright|all right|well|well then|"
      "very well|oh|ah|hmm|um|anyway|yeah|yes|yep|sure|fine|cool|hello|hi|hey|"
      "attention|roger|copy|wilco|firstly|first off|first of all|first up|secondly|"
      "thirdly|last but not least|lastly|plus|naturally|obviously|of course|for now|"
      "this turn|for this turn|for my turn|for my move|on my turn|as usual|as always|"
      "as planned|in the meantime|at the same time|sir|btw|ps|orders|my orders|"
      "my orders are|my move is|if you would|if you please|if you dont mind|if i may|"
      "if possible|if its ok|if you could"), "!@end"}, ""},
    {{"@start", "could|can|would|will", "you|u", "?please|kindly",
      "?be so kind as to|be so good as to|mind|be able to", "=@verb"}, ""},
    {{"@start", "could|can|would|will", "you|u|we", "?please|kindly", "have|let"}, ""},
    {{"@start", "id|i would",
      (OBLIGED), "1@own",
      "?could|would"}, "%1"},
    {{"@start", "id|i would",
      (OBLIGED),
      "you could|you would"}, ""},
    {{"@start", "i|we", "fancy|shall be|will be|am|are", "=@ing"}, ""},
    {{"@start", "i|we", "make|have|let", "1@verb", "2@own"}, "%2 %1"},
    {{"@start", "1@own", "is|are", "free|cleared|clear", "to",
      "fire|engage|open fire|shoot", "=@pause"}, "%1 fire at will"},
    {{"@clause", "no|not a|not 1|not one|not a single",
      "firing|fire|shooting|shot|shots",
      "from|for|by|with|out of", "1@own"}, "%1 hold fire"},
    {{"@clause", "no", "firing|fire|shooting|shots", "from|by", "anybody|anyone"},
     "everyone hold fire"},
    {{"@clause", "no", "movement|move|moves|moving", "from|for|by|with", "1@own"},
      "%1 hold"},
    {{"@clause", "i think|i reckon|i guess|i suppose|methinks",
      "=ill|i will|well|we will|im going to"}, ""},
    {{"@start", "its time|it is time|time", "for|to"}, ""},
    {{"@start", "i|id|we|wed|im|were|well|ive",
      "?would|should|will|shall|am|are|have|do",
      "?now|also|just|then",
      ("want|wish|need|like|decide|decided|choose to|intend|would like|going|gonna|"
      "wanna|command|order"), "?that|for|to"}, ""},
    {{"@clause",
      "i|we|ill|well|im|were|lets|let us|gonna|going to|want to|need to|wanna|to",
      "?will|shall|am|are|must", "?now|also|just|then", "=@verb", "!@pause"}, ""},
    {{"@clause", "?i|we|ill|well|lets|i will|we will", "~have|let", "=@own"}, ""},
    {{"@clause", "ill|well|lets|i will|we will|i|we|im", "=@word", "!@verb", "1@word",
      "=@own"}, "%1"},
    {{"@start",
      ("as for|for|orders for|order for|orders to|regarding|re|with|about|to|as to|"
      "as regards"), "?:", "1@own", "?,|:|-", ("?i|we|ill|i will|" THEY), "=@verb"},
      "%1"},
    {{"@start", "as for|for|orders for|regarding", "1@own", ",|:|-"}, "%1"},
    {{"@start",
      ("1move|movement|moving|moves|fire|firing|shooting|assault|assaults|deploy|"
      "deployment|set up"), "?phase|orders|step", ":|-", "2@own", "=@verb"}, "%2"},
    {{"@start", "move|movement|moving|moves|deploy|deployment|set up",
      "?phase|orders|step", ":|-", "1@own"}, "%1"},
    {{"@start", "fire|firing|shooting", "?phase|orders|step", ":|-", "1@own",
      "?>|vs|v"}, "%1 fire"},
    {{"@start", "assault|assaults", "?phase|orders|step", ":|-", "1@own", "?>|vs|v"},
      "%1 assault"},

    {{"@start", "can|could|may|might", "i|we", "?please",
      "have|get|ask you to|ask that|ask|trouble you to|request that"}, ""},
    {{"@start", "?my|the", "plan|job|task|mission|order|orders|intention", "for",
      "1@own", "?this turn", "is|are|:", "?to"}, "%1"},
    {{"@start", "1@own", "?platoons|plts", "job|task|mission|order|orders|role",
      "?this turn", "is|are|:", "?to"}, "%1"},
    {{"@clause", "?its|it is|it will be", "1@site", "for", "2@own", "=@pause"}, "%2 to %1"},
    {{"@start", "unit|who", ":", "1@own", "?,|-", "order|orders|action|task|what", ":"},
      "%1"},
    {{"@start", "?a", "general", "1advance|retreat|halt", "?,|of"}, "everyone %1"},
    {{"@clause", "set|instruct|direct|command|require|want|need|allow|task", "1@own",
      "to", "=@verb"}, "%1"},

    {{"@start", "?i|ill|i will|im going to|lets|well|we will", "be|play it|play",
      "@word", "and", "=@verb|have|let"}, ""},
    {{"@start", "?i|ill|i will|im going to|lets|well|we will",
      ("take a gamble|take a risk|take a chance|take the plunge|risk it|chance it|"
      "chance my arm|bite the bullet|go ahead|keep it simple|try my luck"), "and",
      "=@verb|have|let"}, ""},
    {{"@start", ("if its not too much trouble|if it is not too much trouble|"
      "when you have a moment|when you get a chance"), "?,"}, ""},
    {{"@start", "1go|goes|move|moves|@moving", "with", "2@own", "=@place"}, "%2 %1"},
    {{"@start", "take|grab|get|pick|steady|gather|rouse", "1@own", "and",
      "2@verb", "them|it"}, "%2 %1"},
    {{"@start", "get|have|want", "1@own", "2@done", "!by"}, "%1 %2"},
    {{"@start", "nothing", "for", "1@own", "to do but|but to"}, "%1"},
    {{"@start", "id|i would", "appreciate it if|be grateful if|like it if", "you",
      "1@done"}, "%1"},
    /* Who. */
    {{"@clause", "nobody|no one|no unit", "?is to|will|should", "~fire|shoot|open fire",
      "=@pause"}, "everyone hold fire"},
    {{"@clause", "nobody|no one|no unit", "?is to|will|should", "~move", "=@pause"},
      "everyone hold"},
    {{"@clause", "nobody else|no one else", "~move", "=@pause"}, "everyone else hold"},
    {{"?the|my|our", "?@strange", (FELLOWS), "of|in|from", "=@own"}, ""},
    {{"all", "?of", "?the|my|our", "?@length", "=@named"}, ""},
    {{"my|our|the|those|these",
      ("brave|gallant|trusty|plucky|valiant|poor|poor old|good old|old|little|lovely|"
      "faithful|glorious|heroic|fearless|battered|surviving|remaining|beloved|own|"
      "mighty|doughty|big"), "=@own"}, "the"},
    {{("what is left of|whats left of|what remains of|the remains of|the remnants of|"
      "the survivors of"), "=@own"}, ""},
    {{"those|these", "=@named"}, "the"},
    {{"1@own", ",|-|(",
      ("bless them|bless em|poor things|poor devils|as ever|as usual|as always|"
      "meanwhile|however|of course|for their part|in the meantime|for once"), ",|-|)"},
      "%1"},
    {{"1@own", "(", "?at", "@pair", ")"}, "%1"},
    {{"1@own", "(", "?@length", "!@verb", "!to|into|>", "@aim", ")"}, "%1"},
    {{"@start", "1@own", "that can|who can|which can|that is able|in range|with a shot",
      "?,"}, "%1"},
    {{"1@own", "?currently|now", "at|from|on|in|by|near", "@site", "?,", "=@verb",
      "!@holding"}, "%1"},
    {{"1@own", "?,", "who are|which is|which are", "at|on|in|by|near", "@site", "?,"},
      "%1"},
    {{"1@own", "!@verb", "@kind", ("*" UNIT_NOUN)}, "%1"},
    {{"platoons|plts|battalions|squads", "1@number", "?,", "and|&", "2@number"},
      "platoon %1 and platoon %2"},
    {{"@start",
      "?that leaves|which leaves|leaving|over to|on to|next up|next is|last is",
      "1@own", "?,", "who|which", "=@verb|will"}, "%1"},
    {{"1@own", "(", "x", "@length", ")"}, "%1"},
    {{"1@own", "(", "@length", "@word", ")"}, "%1"},
    {{"1@own", ",", "sunray|zero|actual|six", ","}, "%1,"},
    {{"dummy|decoy|real", "?marker", "=@named"}, ""},
    {{"1@own", (UNIT_NOUN "|actual|" FELLOWS)}, "%1"},
    {{"1@own", ",", "?my|you", "?@strange", (FELLOWS), "?,"}, "%1"},
    {{"@clause", "1@own", "?,",
      "along with|together with|as well as|with|accompanied by|and also", "2@own",
      "?,"}, "%1 and %2"},
    {{"1@own", "?,|:|-", (THEY), "=@verb|must|will|should"}, "%1"},
    {{"1@own", "?,|:|-",
      ("theyll|youll|itll|they will|it will|they can|they should|they must|you are to|"
      "youre to|you need to|you must|you should|i want you to|i want them to|"
      "i need you to|have them|get them to|theyre|youre|you are")}, "%1"},
    {{"1@own", ",|:|-", "2@verb", "them|it|em"}, "%2 %1"},
    {{"@start", "?from there", "?,", "1@last", "they|it|theyll|itll|them",
      "!are|is|were|have|had|can|could|do|did"}, "%1"},
    {{"@start", "1@last", "have|let|get", "them|it"}, "%1"},
    {{"@start", "1@last", "2@moving", "them|it"}, "%2 %1"},

    {{"1,|and", (THEY), "?will|shall|should|must|can|are to|is to", "=@verb"}, "%1"},
    /* A verb that is said once for two units. */
    {{"1@firing", "2?at|on", "3@foe", "?,", "?and", "4@own", "5at|on", "=@foe"},
      "%1 %2 %3, %4 %1 %5"},
    {{"@start", "1@own", "2+@detail", "3to|into", "4@site", "?,", "?and", "5@own",
      "likewise|ditto|the same", "to|into", "=@site"}, "%1 %2 %3 %4, %5 %2 %3"},
    {{"1@own", "who can see|that can see|in sight of", "2@foe", "?should|will|is to",
      "@firing", "?at|on", "them|it"}, "%1 fire at %2"},
    /* A verb that is split round its units: "back the tanks up". */
    {{"@clause",
      "1back|swing|turn|wheel|spin|pivot|line|close|form|open|spread|fall|drop",
      "2@own", "3up|off|out|round|around|about|back"}, "%2 %1 %3"},
    {{"@clause", "back", "1@own", "?away", "=@length"}, "%1 back up"},
    {{"1~face|turn|point|dig|rally", "them|it", "=@way|to|toward|towards|in"}, "%1"},
    /* The same order for another unit. */
    {{"@start", "1@own", "2+@detail", "?,", "?and", "3@own", "?,", (SAME), "=@end"},
      "%1 and %3 %2"},
    {{"@start", "1@own", "2+@detail", "?,", "?and",
      ("same for|same with|the same for|same goes for|likewise|ditto|ditto for|"
      "so does|so do|so will|as does|as do|as will|along with|together with"), "3@own",
      "=@end"}, "%1 and %3 %2"},
    {{"@start", "1@own", "=@moving|to|into", "2+@detail", "?,", "with", "3@own",
      "=@end"}, "%1 and %3 %2"},
    {{"@start", "1@predicate", "2@own", "?,|:|-", "?will|to|can|should", (SAME),
      "=@end"}, "%2 %1"},
    {{"@start", "1@predicate", "?the",
      "same|likewise|ditto|same goes|same thing|same order|same orders", "?for|with",
      "2@own", "=@end"}, "%2 %1"},
    {{"@start", "1@own", "2+@detail", "?,", "followed by", "3@own"},
      "%1 %2, %3 follow %1"},
    {{"@start", "1@own", "2+@detail", "?,", "?with|and|keep", "3@own", "?will|to",
      ("~follow|trail|tag along|come along|go with|go along with|go too|in tow|"
      "behind|close behind|right behind|in support|bring up the rear"), "?behind|along|on", "?them|it",
      "=@pause"}, "%1 %2, %3 follow %1"},
    {{"@start", "1@last", "2@own", "?will|to", "~follow|trail|tag along|go with",
      "?behind|along|on", "?them|it", "=@pause"}, "%2 follow %1"},

    /* The passive voice, and an object that is put first. */
    {{"1@own", (BE),
      ("ordered|instructed|told|directed|requested|tasked|cleared|free|authorised|"
      "authorized|required|asked"), "to"}, "%1"},
    {{"@clause", "1@own", "to be|is to be|are to be|will be|shall be|should be|must be",
      "2@done", "!by"}, "%2 %1"},
    {{"@clause", "1@own", "?is|are|get|gets",
      "moved|sent|ordered|placed|positioned|deployed|stationed|brought|pulled|pushed",
      "=@place", "@set-up"}, "%1 move"},
    {{"@clause", "1@own", "is|are|get|gets", "moved|sent|ordered|brought|pushed",
      "=@place"}, "%1 move"},
    {{"@clause", "1@own", "is|are", "2@done", "=in reserve|back in reserve"}, "%2 %1"},
    {{"@clause", "1@target",
      "to be|is to be|are to be|will be|shall be|should be|must be", "2@done",
      "3?at|on|upon", "by", "4@own"}, "%4 %2 %3 %1"},
    {{"@start", "1@site", "@set-up", "?to be|is|should be|is to be",
      "~moved|shifted|placed|go|move"}, "move %1"},
    {{"1@foe", "is|are", "the target", "for|of", "2@own"}, "%2 fire at %1"},
    {{"target for", "1@own", "is|:|-", "2@foe"}, "%1 fire at %2"},
    {{"1@own", "?,|:|-", ("?" OWNING), "objective|destination|goal", "is|:|-|will be",
      "=@site"}, "%1 move to"},
    {{"1@own", "?,|:|-", ("?" OWNING), "?primary", "target", "is|:|-|will be", "=@foe"},
      "%1 fire at"},

    {{"@start", "smoke", "to be|is to be|will be|should be|must be",
      "laid|dropped|put|placed|fired", "?down", "1@place", "by", "2@own"},
      "%2 smoke %1"},
    {{"?,|:|-", "move|movement", ":|-|=", "none|no|nil|stay|hold"}, "hold"},
    {{"?,|:|-", "fire|firing|shooting", ":|-|=", "none|no|nil|hold"}, ", hold fire"},
    {{"1@own", "?,|:|-", "movement", ":|-|="}, "%1 move"},
    {{"fire", "is to be|will be|should be|must be", "held", "by", "1@own"},
      "%1 hold fire"},
    /* Helping verbs. */
    {{"1@own", "may", "?now", "=fire|open fire|engage|shoot"}, "%1"},
    {{"1should|must|will|is to|are to", "always"}, "%1"},
    {{"1@own", "of", "=@length"}, "%1"},
    {{"1@own", "?,|:|-",
      ("will|shall|should|must|can|is to|are to|is going to|are going to|gonna|"
      "is gonna|are gonna|had better|had best|better|has to|have to|has got to|"
      "have got to|gotta|need to|needs to|ought to|get to work and|might as well|"
      "may as well|has orders to|have orders to|has permission to|have permission to|"
      "would do well to|you|pls|please"), "?to|want to", "!not|wait"}, "%1"},
    {{"1@own", "is|are|be", "=@ing|on over watch"}, "%1"},
    {{("~try|attempt|proceed|continue|begin|start|go ahead|go on|go off|be sure|"
      "make sure|remember"), "to|and", "=@verb"}, ""},
    {{"~continue|begin|start|commence|keep|keep on|carry on|resume|get", "=@ing"}, ""},
    {{"1@own", "+,|:|-|="}, "%1"},
    {{"let|have", "1@own", "=@word"}, "%1"},

    /* Not to move, and not to fire, are the only denials that are orders. */
    {{("doesnt|does not|dont|do not|wont|will not|shall not|should not|shouldnt|"
      "must not|mustnt|is not to|are not to|not to|isnt|arent|is not|are not|not|no"),
      "?going to|be", "~move|budge|go anywhere|advance", "?anywhere|at all", "=@pause"},
      "hold"},
    {{("doesnt|does not|dont|do not|wont|will not|shall not|should not|shouldnt|"
      "must not|mustnt|is not to|are not to|not to|isnt|arent|is not|are not|not|no"),
      "?going to|be", "~fire|shoot|open fire|engage",
      "?at all|at anything|at anyone", "?yet", "=@pause"}, "hold fire"},
    {{"@start", "?i|we|im|were", "do not|dont|wont|will not|not", "?let|want|have",
      "1@own", "?to", "~fire|shoot|open fire", "=@end"}, "%1 hold fire"},
    {{"@start", "?i|we|im|were", "do not|dont|wont|will not|not", "?let|want|have",
      "1@own", "?to", "~move", "=@end"}, "%1 hold"},
    {{"@start", "?i|we|im|were|i am|we are", "do not|dont|wont|will not|not",
      "?be|going to|bother|bother to", "~move", "?with", "1@own", "=@end"}, "%1 hold"},
    {{"@start", "?i|we|im|were|i am|we are", "do not|dont|wont|will not|not",
      "?be|going to", "~fire|shoot", "with", "1@own", "=@end"}, "%1 hold fire"},
    {{"1@own", "~support|cover|help|assist|back up|protect|contribute", "?@own",
      "?the advance|the attack|the assault|them", "by", "=@ing"}, "%1"},
    {{"without moving"}, "and hold"},

    /* What a unit does when it is assaulted. */
    {{"@start", "if|when|should", "1@own", "is|are|get|gets|be",
      "assaulted|attacked|charged", "?,", "?then", ("?" THEY),
      "?should|will|must|is to|are to"}, "%1 when assaulted"},
    {{"@start", "if|when", "1@own", "win|wins",
      "?the assault|the fight|the melee|its assault|their assault", "?,", "?then", ("?"
      THEY), "?should|will|must"}, "%1 after winning"},
    {{"if|when", "they are|it is|you are|theyre|its|youre|they get|it gets|you get",
      "assaulted|attacked|charged"}, "when assaulted"},
    {{"1~break through|consolidate", "if|when|after", ("?" THEY),
      "win|wins|winning|successful|victorious"}, "after winning %1"},
    {{"1@own",
      ("2~counter|counter attack|counter assault|break off|fall back|pull back|"
      "retreat|stand and fight|fight back"), "if|when", "assaulted|attacked|charged"},
      "%1 when assaulted %2"},
    {{NULL}, NULL},
};
/* clang-format on */
