#include "parser/orders/frame/deeds.h"

/* Beyond the verbs of words.c. The first word of each may end in -s or -ing. A verb
 * after "?" is only suggested. */
static const struct {
    enum deed_kind kind;
    const char *verb;
    const char *words;
} deeds[] = {
    {DEED_LIGHT, "move",
     "go|get|make|come|keep|start|begin|continue|carry on|go on|keep on|try|attempt|"
     "proceed|commence|resume|use|order|tell|ask|send|bring|put|give|set|go ahead|"
     "instruct|direct|get on with|set about|see to it that|make sure|be sure"},
    {DEED_GOING, "head",
     "scoot|trundle|rumble|clank|motor|amble|stroll|saunter|wander|mosey|toddle|pootle|"
     "plod|"
     "trudge|tramp|slog|yomp|tab|hike|trek|troop|file|traipse|schlep|stride|step|pad|"
     "slip|steal|skulk|slink|sidle|tiptoe|infiltrate|filter|ease|nudge|nose|probe|ride|"
     "trot|scramble|clamber|shift|displace|manoeuvre|maneuver|sally|"
     "sally forth|sortie|venture|strike out|set out|set forth|crack on|plough on|"
     "soldier on|march on|lead on|make tracks|make a beeline|head out|head over|"
     "head up|head down|move off|move along|move over|move across|move down|go up|"
     "go over|go down|come up|come down|come over|roll out|roll up|drive on|drive up|"
     "pop over|nip over|nip|report|repair|converge|movement|en route|off you go|"
     "off they go|off we go|on your way|get yourselves|get themselves|get over|"
     "get down to|get across|bound|leapfrog|edge|inch|hop up|hop along|work|get a move "
     "on|lead the way|take the lead|take point|lead off|get going|"
     "get cracking|get rolling|get itself|make a move|make its way|make his way|pick "
     "their way|find their way|wend their way|step off|change position|move "
     "position|shift position|transfer|be off|is off|are off"},
    {DEED_GOING, "advance",
     "en avant|avanti|forge ahead|push ahead|press ahead|move ahead|go ahead|step up|"
     "keep pushing|keep pressing|close the distance|close the range|gain ground|"
     "advance to contact|move to contact|take ground|forward march|onward march"},
    {DEED_GOING, "fall back",
     "back out|step back|edge back|creep back|double back|give ground|give way|back "
     "away|draw back|pull away|head back|scarper|bug out|"
     "beat a retreat|backpedal|back pedal|fall backward"},
    {DEED_RUSHING, "run",
     "dash|race|rush|hurry|hurry up|hasten|hustle|double|double up|bolt|dart|scurry|"
     "scamper|scuttle|zoom|zip|whizz|speed|tear|belt|pelt|barrel|bomb it|hare|"
     "hoof it|hotfoot it|hot foot it|hightail it|peg it|book it|floor it|gun it|"
     "step on it|haul ass|make haste|make a dash|make a run|make a break|jog|canter|"
     "run for it|run like hell|run fast|break into a "
     "run|surge|stampede|hurtle|thunder|get their skates on|get your skates on|"
     "put their foot down|put your foot down"},
    {DEED_AIMING, "fire",
     "blaze away|blast away|bang away|fire away|let fly|let loose|cut loose|loose off|"
     "snipe|plink|spray|rake|strafe|pepper|pummel|batter|stonk|malleate|mallet|mortar|"
     "bomb|lob|shellack|zap|riddle|drill|perforate|hose down|gun down|mow down|"
     "pick off|brew up|soften up|harass|enfilade|fusillade|salvo|broadside|barrage|"
     "bombardment|a shot|a pop|a crack|a few shots|pot shot|musketry|gunfire|gun "
     "fire|suppression|stomp|feuer|feu|"
     "unload|pop away|aim|zero in|draw a bead|concentrate|focus|lay into|machine "
     "gun|blow away|nail|shoot down|shoot back|fire back|fire off|suppressing "
     "fire|covering fire|suppressive fire|rapid fire|direct fire|volley fire|"
     "tirez|give it to|unload on|unload into|rain death|rain fire|rain hell|dakka"},
    {DEED_AIMING, "assault",
     "cold steel|get stuck in|pile in|wade in|close combat|hand to hand|over the top|"
     "pounce|fall upon|set upon|ride down|run down|rush in|storm in|banzai|"
     "give them the bayonet|put the bayonet"},
    {DEED_AIMING, "attack",
     "clear|clear out|dislodge|evict|oust|eject|winkle out|flush out|root out|"
     "drive out|drive off|kick out|throw out|turf out|strike|tackle|crush|have at|"
     "get at|set about the|mop up"},
    {DEED_AIMING, "face",
     "point|orient|orientate|swivel|rotate|traverse|turn|turn round|turn around|"
     "swing round|swing around|swing their turrets|turn their turrets|traverse their "
     "turrets|swing their guns|turn their guns|point their guns"},
    {DEED_AIMING, "smoke", "smokescreen|pop smoke|smoke off|smoke out|smoke round"},
    {DEED_STANDING, "hide",
     "wait in ambush|lie in ambush|lie doggo|stay concealed|remain concealed"},
    {DEED_STANDING, "?hide",
     "go prone|hit the dirt|hit the deck|lie down|lie flat|stay out of sight|keep out "
     "of sight"},
    {DEED_STANDING, "stay",
     "stand fast|stand firm|stand pat|stand still|stand easy|stand their ground|"
     "stand your ground|hold fast|hold firm|hold tight|hold steady|hold station|"
     "stay still|stay there|stay here|sit still|hang tight|hang about|hang around|"
     "loiter|linger|idle|rest|relax|pause|chill|freeze|take five|take a breather|"
     "have a breather|have a rest|take a break|catch their breath|"
     "twiddle their thumbs|cool their heels|mark time|bide their time|go nowhere|"
     "hang back|sit this out|sit it out|pass|hold up|bide its time|take no "
     "action|await orders|await further orders|stand to|wait and see|stay home|stay at "
     "home|have the turn off|has the turn off|take the turn off|sit this one out|"
     "go firm|stationary|static|not move|not budge|dont budge|do not budge"},
    {DEED_STANDING, "dig in",
     "dig|digging in|fox hole|entrenchment|spades out|shovels out|get digging|"
     "burrow|burrow in|dig deep|dig down|shell scrape|slit trench"},
    {DEED_STANDING, "hold fire",
     "not fire|not shoot|not open fire|not a shot|no shots|weapons tight|check fire|"
     "save ammo|save ammunition|save their ammo|save your ammo|conserve ammo|"
     "weapons cold|weapons safe|guns silent|hold off firing|keep silent|remain "
     "silent|remain quiet|hold all fire|hold the fire|hold his fire|hold there "
     "fire|withhold fire|"
     "conserve ammunition|fingers off triggers|reserve their fire|reserve your fire"},
    {DEED_STANDING, "fire at will",
     "fire at will|shoot at will|fire freely|independent fire|fire independently|"
     "targets of opportunity|engage at will|fire as they bear|fire as you bear"},
    {DEED_STANDING, "rally",
     "pull themselves together|pull itself together|get a grip|unpin|shake it off|"
     "steady the ranks|sort themselves out|sort yourselves out"},
    {DEED_STANDING, "dismount",
     "get out|climb out|hop out|hop off|jump off|climb down|alight|unmount|detruck"},
    {DEED_WATCHING, "overwatch",
     "cover|watch|watch over|keep an eye on|keep eyes on|keep watch on|keep watch over|"
     "stand watch|stand guard|observe|overlook|keep a look out"},
    {DEED_NOTHING, "hold",
     "no orders|no order|no new orders|nothing|nothing new|no change|no changes|"
     "unchanged|no action|nothing to do|as you were|as they were"},
    {DEED_GOING, "cross",
     "ford|wade|wade across|wade through|hop over|climb over|jump over|scramble "
     "over|clamber over|vault"},
    {DEED_GOING, "move",
     "check out|scout|scout out|recce|reconnoitre|reconnoiter|investigate|explore"},
    {DEED_GOING, "?move", "sweep|look at"},
    {DEED_JOINING, "follow", "reinforce|bolster"},
    {DEED_JOINING, "?follow", "support|in support of"},
    {DEED_AIMING, "?assault", "grenade|jump|bum rush"},
    {DEED_STANDING, "face back", "about face|about turn|face about|face the rear"},
    {DEED_UNKNOWN, "",
     "blow|blow up|demolish|destroy the bridge|mine|lay mines|booby trap|sabotage|burn|"
     "torch|set fire|build|construct|barricade|camouflage|search|loot|swim|"
     "surrender|split|merge|swap|resupply|reload|call in|patrol|outflank|encircle|"
     "surround|feint|pursue|chase"},
};

static enum deed_kind kind_of(const struct typed_verb *verb)
{
    if (verb->sense == SENSE_VAGUE || verb->sense == SENSE_CANCEL) {
        return DEED_UNKNOWN;
    }
    if (verb->sense == SENSE_FOLLOWING || verb->kind == ORDER_MOUNT) {
        return DEED_JOINING;
    }
    if (order_travels(verb->kind) || verb->kind == ORDER_ENTER ||
        verb->kind == ORDER_DEPLOY || verb->kind == ORDER_WITHDRAW ||
        verb->kind == ORDER_LEAVE) {
        return DEED_GOING;
    }
    if (verb->kind == ORDER_FIRE_AT || verb->kind == ORDER_SMOKE ||
        verb->kind == ORDER_FACE || order_slot(verb->kind) == SLOT_ASSAULT) {
        return DEED_AIMING;
    }
    const enum slot slot = order_slot(verb->kind);
    return slot == SLOT_MOVE || slot == SLOT_FIRE || slot == SLOT_TRANSPORT ||
                   slot == SLOT_TREASURE
               ? DEED_STANDING
               : DEED_UNKNOWN;
}

bool deed_take(struct reading *reading, struct deed *deed)
{
    const struct words *words = &reading->lexicon->words;
    const struct verb_match known = words_verb(words, here(reading));
    int32_t longest = 0;
    for (size_t i = 0; i < COUNT_OF(deeds); i++) {
        const int32_t length = words_match_inflected(here(reading), deeds[i].words);
        if (length > longest) {
            longest = length;
            *deed = (struct deed){.kind = deeds[i].kind,
                                  .verb = deeds[i].verb + (*deeds[i].verb == '?'),
                                  .is_guess = *deeds[i].verb == '?'};
        }
    }
    const struct typed_verb *verb = known.verb;
    if (known.length > longest) {
        longest = known.length;
        *deed = (struct deed){
            .kind = kind_of(verb),
            .verb = reading_typed(
                reading, (struct token_span){reading->at, reading->at + longest})};
    } else if (longest > 0) {
        verb = words_verb(words, tokens_read(reading->arena, deed->verb)).verb;
    }
    if (verb) {
        deed->order = verb->kind;
        deed->sense = verb->sense;
    } else {
        deed->kind = DEED_UNKNOWN; /* to a game of an earlier revision, perhaps */
    }
    reading->at += longest;
    return longest > 0;
}
