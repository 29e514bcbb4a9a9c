/* The function describe_hands of expert/features.py, in C for the sake of training's speed.
 * That file explains the features, and a test holds the two to the same numbers. */

#include <math.h>
#include <stdint.h>
#include <string.h>

typedef int64_t Mask;

#define SUIT 0x1fffLL
#define ACES 0x8004002001LL
#define COUNT(mask) __builtin_popcountll(mask)
#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))
#define EACH(card, mask) \
    for (Mask rest = (mask), card; rest && (card = __builtin_ctzll(rest), 1); rest &= rest - 1)

enum { DRAWN, OFFERED, SPARE, OBTAINABLE, WANTS, GOES_GIN, FITS, PLANES };

static const int DEADWOOD_STEPS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 16, 20, 25, 30, 40, 50};
static const int NEXT_DEADWOOD_STEPS[] = {0, 1, 2, 3, 5, 7, 10, 14, 20, 30};
static const int GAIN_STEPS[] = {-26, -20, -15, -11, -8, -5, -3, -1};
static const int LOOSE_STEPS[] = {0, 1, 2, 3, 4, 5, 6};
static const int LIMIT_STEPS[] = {0, 3};

/* The solver's tables, which batch/solver.py builds: for each holding in a suit, its cost and the
 * change in that from the best throw. */
static int16_t suit_cost[SUIT + 1], suit_throw[SUIT + 1];

void set_tables(const int64_t *cost, const int64_t *throw) {
    for (int i = 0; i <= SUIT; i++) suit_cost[i] = cost[i], suit_throw[i] = throw[i];
}

static int least(int a, int b) { return a < b ? a : b; }
static int points(int card) { return least(card % 13 + 1, 10); }
static Mask above(Mask m) { return (m & ~(ACES << 12)) << 1; }
static Mask below(Mask m) { return (m & ~ACES) >> 1; }
static Mask ranks(Mask m) { return (m | m >> 13 | m >> 26 | m >> 39) & SUIT; }

static Mask ranks_held_thrice(Mask m) {
    Mask c = m, d = m >> 13, h = m >> 26, s = m >> 39;
    return ((c & d & (h | s)) | (h & s & (c | d))) & SUIT;
}

static Mask in_runs(Mask m) {
    Mask middles = m & above(m) & below(m);
    return middles | above(middles) | below(middles);
}

static Mask completions(Mask m) {
    Mask c = m, d = m >> 13, h = m >> 26, s = m >> 39, up = above(m), down = below(m);
    Mask pairs = ((c & d) | (h & s) | ((c | d) & (h | s))) & SUIT;
    return (above(up & m) | (up & down) | below(down & m) | pairs * ACES) & ~m;
}

static Mask partners(Mask m) {
    return (ranks(m) * ACES | above(m) | above(above(m)) | below(m) | below(below(m))) & ~m;
}

/* `best` is the cost, shifted above the mask of the cards outside sets. */
typedef struct { int64_t best; int after_throw; } Solved;

static void try_sets(Mask hand, Mask undecided, Solved *found) {
    if (undecided) {
        Mask rank = undecided & -undecided, held = hand & rank * ACES;
        try_sets(hand, undecided ^ rank, found);
        try_sets(hand ^ held, undecided ^ rank, found);
        if (COUNT(held) == 4)
            EACH(card, held) try_sets(hand ^ held ^ 1LL << card, undecided ^ rank, found);
        return;
    }
    int cost = 0, throw = INT16_MAX;
    for (int shift = 0; shift < 52; shift += 13) {
        cost += suit_cost[hand >> shift & SUIT];
        throw = least(throw, suit_throw[hand >> shift & SUIT]);
    }
    int64_t packed = (int64_t)cost << 52 | hand;
    if (packed < found->best) found->best = packed;
    found->after_throw = least(found->after_throw, cost + throw);
}

static Solved solve(Mask hand) {
    Solved found = {INT64_MAX, INT16_MAX};
    try_sets(hand, ranks_held_thrice(hand), &found);
    return found;
}

static float sum(const float *weights, Mask cards) {
    float total = 0;
    EACH(card, cards) total += weights[card];
    return total;
}

static float sum_by_points(const float *weights, Mask cards) {
    float total = 0;
    EACH(card, cards) total += weights[card] * points(card) / 10;
    return total;
}

static float *within(float *out, const float (*weights)[52], int sources, const int *values,
                     const int *steps, int count, int rooted) {
    for (int source = 0; source < sources; source++)
        for (int step = 0; step < count; step++) {
            float total = 0;
            for (int card = 0; card < 48; card++)
                total += weights[source][card] * (values[card] <= steps[step]);
            for (int card = 48; card < 52; card++)
                total += weights[source][card] * (values[card] <= steps[step]);
            *out++ = rooted ? 2 * sqrtf(total) : 3 * total;
        }
    return out;
}

/* Fills five rows of ten, by the points of each loose card. Returns the room to grow. */
static float prospects(float *out, const float (*by_card)[52], Mask loose) {
    const float *obtainable = by_card[OBTAINABLE];
    float room = 0;
    memset(out, 0, 50 * sizeof *out);
    EACH(card, loose) {
        int rank = card % 13, count = 0;
        Mask melds[6], ends[6], four = ACES << rank;
        for (int low = rank < 2 ? 0 : rank - 2; low <= least(rank, 10); low++, count++) {
            melds[count] = 7LL << (card - rank + low);
            ends[count] = (above(melds[count]) | below(melds[count])) & ~melds[count];
        }
        EACH(other, four ^ 1LL << card) ends[count] = 1LL << other, melds[count++] = four ^ 1LL << other;

        float one_away = 0, two_away = 0;
        for (int i = 0; i < count; i++) {
            Mask missing = melds[i] & ~loose;
            float odds = 1;
            EACH(other, missing) odds *= obtainable[other];
            if (COUNT(missing) == 2) two_away += odds;
            /* Such a meld is met twice, once from each of its loose cards. */
            if (COUNT(missing) == 1) one_away += odds, room += odds * sum(obtainable, ends[i]) / 2;
        }
        float *column = out + points(card) - 1;
        column[0] += 1;
        column[10] += fminf(one_away, 2);
        column[20] += one_away < 0.05f;
        column[30] += two_away / 2;
        column[40] += 2 * by_card[WANTS][card];
    }
    return room;
}

static float *describe(float *out, const float (*by_card)[52], const float *their_deadwood,
                       Mask shown, Mask hidden, int limit, Mask kept, int thrown) {
    Solved solved = solve(kept);
    int cost = solved.best >> 52, deadwood = cost >> 4;
    Mask outside_sets = solved.best & ((1LL << 52) - 1), runs = in_runs(outside_sets);
    Mask loose = outside_sets & ~runs, sets = kept & ~outside_sets, outs = 0;

    int after[52], next_deadwood[52], over_limit[52], next_loose[52], change[52];
    float mean_change = 0;
    for (int card = 0; card < 52; card++)
        after[card] = least(cost, solved.after_throw + 16 * points(card) + 1);
    EACH(card, completions(kept) & hidden) after[card] = solve(kept | 1LL << card).after_throw;
    for (int card = 0; card < 52; card++) {
        next_deadwood[card] = after[card] >> 4, next_loose[card] = after[card] & 15;
        over_limit[card] = next_deadwood[card] - limit, change[card] = next_deadwood[card] - deadwood;
        mean_change += change[card] * by_card[DRAWN][card];
        outs |= (Mask)(next_loose[card] < (cost & 15)) << card;
    }

    for (int i = 0; i < LENGTH(DEADWOOD_STEPS); i++) *out++ = deadwood <= DEADWOOD_STEPS[i];
    for (int i = 0; i < LENGTH(LOOSE_STEPS); i++) *out++ = (cost & 15) <= LOOSE_STEPS[i];
    out = within(out, by_card, 2, next_deadwood, NEXT_DEADWOOD_STEPS, LENGTH(NEXT_DEADWOOD_STEPS), 1);
    out = within(out, by_card, 2, over_limit, LIMIT_STEPS, LENGTH(LIMIT_STEPS), 1);
    out = within(out, by_card, 3, next_loose, LOOSE_STEPS, LENGTH(LOOSE_STEPS), 1);
    out = within(out, by_card, 3, change, GAIN_STEPS, LENGTH(GAIN_STEPS), 0);
    float room_to_grow = prospects(out, by_card, loose);
    out += 50;

    const float *obtainable = by_card[OBTAINABLE], *wants = by_card[WANTS];
    Mask on_runs = (above(runs) | below(runs)) & ~runs;
    Mask ends = on_runs | (ranks_held_thrice(sets) * ACES & ~sets);
    Mask throw = thrown < 0 ? 0 : 1LL << thrown, same_rank = ranks(throw) * ACES;
    float contested = 0, safest = 1;
    EACH(card, outs) contested += obtainable[card] * wants[card];
    EACH(card, loose) safest = fminf(safest, wants[card]);
    float singles[] = {
        deadwood / 25.f,
        (solved.after_throw >> 4) / 25.f,
        deadwood <= limit,
        tanhf((deadwood - limit) / 8.f),
        deadwood <= 10 ? 2 * their_deadwood[deadwood] : 0,
        mean_change / 3,
        sum(by_card[DRAWN], ends) * 8,
        sum(by_card[OFFERED], ends) * 8,
        sum(by_card[SPARE], ends) * 2,
        sum_by_points(by_card[SPARE], ends) * 4,
        sum(obtainable, (above(on_runs) | below(on_runs)) & ~on_runs) / 2,
        room_to_grow / 3,
        contested,
        sum(obtainable, outs & partners(shown & kept)) / 2,
        sum(obtainable, outs & same_rank),
        sum(obtainable, outs & partners(throw) & ~same_rank),
        sum_by_points(by_card[FITS], loose) * 5,
        sum(by_card[FITS], loose) * 2,
        sum(by_card[GOES_GIN], loose) * 5,
        safest * 3,
        sum(wants, kept),
        COUNT(shown & kept) / 2.f,
        COUNT(shown & loose),
        COUNT(runs) / 4.f,
        throw != 0,
        4 * sum(wants, throw),
        4 * sum_by_points(wants, throw),
        10 * sum(by_card[GOES_GIN], throw),
        4 * sum(by_card[FITS], throw),
        throw ? 1.f / points(thrown) : 0,
    };
    memcpy(out, singles, sizeof singles);
    return out + LENGTH(singles);
}

void describe_hands(int count, int situation_count, float *out, const float *situation,
                    const float (*by_card)[PLANES][52], const float (*their_deadwood)[11],
                    const Mask *shown, const Mask *hidden, const int64_t *limit,
                    const int64_t *owner, const Mask *kept, const int64_t *thrown) {
    for (int row = 0; row < count; row++) {
        int64_t seat = owner[row];
        memcpy(out, situation + seat * situation_count, situation_count * sizeof *out);
        out = describe(out + situation_count, by_card[seat], their_deadwood[seat], shown[seat],
                       hidden[seat], limit[seat], kept[row], thrown[row]);
    }
}
