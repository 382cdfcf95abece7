/* Small closed classes of words that several tables of rewrites share. */
#ifndef PARSER_ORDERS_FRAME_CLASSES_H
#define PARSER_ORDERS_FRAME_CLASSES_H

#define OWNING "their|its|his|her|your|my|our|ur|there"
#define DETERMINER "a|an|the|some|another|that|those|these|this|" OWNING
#define THEY "they|it|you|he|we"
#define THEM "them|em|it|themselves|itself|himself|yourselves|yourself"
#define UNIT_NOUN                                                                      \
    "platoon|plt|lot|company|battalion|squad|section|troop|team|unit|regiment|"        \
    "battery|crew|crews"
#define FELLOWS                                                                        \
    "lads|boys|men|guys|chaps|fellows|fellas|blokes|soldiers|troopers|gentlemen|gents"
#define ONWARD "to|into|onto|toward|towards|up to|over to|down to|for|>"
#define UPON "at|on|upon|into|onto|against|to|toward|towards|over|in"
#define POSITION                                                                       \
    "position|positions|location|place|spot|ground|pos|posn|post|posts|loc|station"
#define PARTICLE                                                                       \
    "up|down|over|on|off|out|along|across|round|around|forward|forwards|ahead|back"

#define MARCHING_PACE "double time|in double time|at double time|double march"

#endif
